# The program for the browser, and the page around it.
file(GLOB sources CONFIGURE_DEPENDS window/web/*.cpp)
add_executable(warpglass ${sources} window/type_ahead.cpp)
compile_by_folder(warpglass)
use_precompiled_header(warpglass)

target_sources(wg_core PRIVATE core/posix/lookup.cpp)
add_folder(scene/import EXCEPT "fbx|base64" PUBLIC wg_scene PRIVATE third_party::meshopt nlohmann_json::nlohmann_json)
target_compile_definitions(wg_scene_import PRIVATE WARPGLASS_WITHOUT_DRACO)
target_link_libraries(warpglass PRIVATE wg_ui wg_prebuilt wg_scene_import nlohmann_json::nlohmann_json from_chars embind)
foreach(name scene scene_import analysis view)
    target_compile_options(wg_${name} PRIVATE -O2)
endforeach()

# Above -O1 the linker runs Binaryen's optimiser, and the package's version of that is too old for its compiler.
set(imports "${CMAKE_CURRENT_LIST_DIR}/imports.js")
target_link_options(warpglass PRIVATE -O1 --js-library "${imports}" -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createProgram
                    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=2GB
                    -sSTACK_SIZE=2MB -sDYNAMIC_EXECUTION=0 -sINVOKE_RUN=0 -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain,wasmTable)
set_target_properties(warpglass PROPERTIES LINK_DEPENDS "${imports}")

set(WARPGLASS_WEB_FOLDER "${PROJECT_BINARY_DIR}/web" CACHE PATH "Where the page is written. It is emptied first")
set(data "")
set(inputs ${WARPGLASS_FONTS} "${CMAKE_CURRENT_LIST_DIR}/pack.mjs" "${PROJECT_SOURCE_DIR}/third_party/NOTICES.md")
foreach(folder IN LISTS WARPGLASS_DATA_FOLDERS)
    list(APPEND data "${folder}=${PROJECT_SOURCE_DIR}/${folder}")
    list(APPEND patterns "${PROJECT_SOURCE_DIR}/${folder}/*")
endforeach()
foreach(font IN LISTS WARPGLASS_FONTS)
    cmake_path(GET font FILENAME name)
    list(APPEND data "fonts/${name}=${font}")
endforeach()
if(WARPGLASS_PREBUILT)
    list(APPEND data "assets/recordings=${WARPGLASS_PREBUILT}/recordings" "prebuilt=${WARPGLASS_PREBUILT}/code")
    list(APPEND patterns "${WARPGLASS_PREBUILT}/*")
endif()
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns} "${CMAKE_CURRENT_LIST_DIR}/page/*")
find_program(NODE node REQUIRED)
add_custom_command(OUTPUT "${WARPGLASS_WEB_FOLDER}/index.html" DEPENDS warpglass ${inputs} ${files} VERBATIM
                   COMMAND "${NODE}" "${CMAKE_CURRENT_LIST_DIR}/pack.mjs" "${WARPGLASS_WEB_FOLDER}" $<TARGET_FILE:warpglass> ${data})
add_custom_target(page ALL DEPENDS "${WARPGLASS_WEB_FOLDER}/index.html")
