# The programs for Windows. Only warpglass.com is a console program: for any other, Windows would open a console.
file(GLOB worker CONFIGURE_DEPENDS backends/d3d12/*.cpp)
list(FILTER worker EXCLUDE REGEX "_vkd3d\\.cpp$")
add_executable(warpglass-d3d12 WIN32 ${worker})
target_link_libraries(warpglass-d3d12 PRIVATE wg_backends_worker)
compile_by_folder(warpglass-d3d12)
# It defines the interfaces' GUIDs, so it must be the first to include their headers.
set_source_files_properties(backends/d3d12/runtime_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(launcher cli/windows/main.cpp)
target_include_directories(launcher PRIVATE .)
set_target_properties(launcher PROPERTIES OUTPUT_NAME warpglass SUFFIX .com)

set_target_properties(warpglass PROPERTIES WIN32_EXECUTABLE ON)
add_dependencies(warpglass warpglass-d3d12 launcher)

# The icon, the version and the manifest.
enable_language(RC)
configure_file(cli/windows/warpglass.rc.in warpglass.rc)
add_library(windows_resources OBJECT "${CMAKE_CURRENT_BINARY_DIR}/warpglass.rc")
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/warpglass.rc" PROPERTIES OBJECT_DEPENDS
                            "${CMAKE_CURRENT_LIST_DIR}/warpglass.manifest;${PROJECT_SOURCE_DIR}/assets/desktop/warpglass.ico")
set_target_properties(windows_resources PROPERTIES COMPILE_OPTIONS "")
foreach(program warpglass warpglass-d3d12 launcher)
    target_link_libraries(${program} PRIVATE windows_resources)
endforeach()
