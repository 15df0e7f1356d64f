if(WIN32)
    set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_SOURCE_DIR}/windows/wine_test")
    set(this_system windows)
    set(other_system posix)
else()
    set(this_system posix)
    set(other_system windows)
    find_package(GTest CONFIG REQUIRED)
    find_package(X11 REQUIRED)
endif()
include(GoogleTest)

function(add_tests target)
    add_executable(${target} ${ARGN})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    compile_by_folder(${target})
    # The tests' own code has no inner loops, and optimising it would take longer than running it.
    target_compile_options(${target} PRIVATE -O0)
endfunction()

# These link the lessons, the session, the model and recordings, and nothing else. They hold the tests of threads.
file(GLOB portable CONFIGURE_DEPENDS session/*.cpp prebuilt/*.cpp core/abandonable_test.cpp devices/caching_gpu_test.cpp scene/mesh_cache_test.cpp)
add_tests(warpglass_portable_tests ${portable})
target_link_libraries(warpglass_portable_tests PRIVATE wg_session wg_prebuilt_make GTest::gmock_main)
gtest_discover_tests(warpglass_portable_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
add_subdirectory(ptx)
if(WARPGLASS_SANITIZE STREQUAL thread)
    return()
endif()

# Files, threads and processes. These need no more of the program than `core` and `platform`.
file(GLOB system_support support/scratch.cpp support/${this_system}/system.cpp)
add_library(wg_system_support STATIC ${system_support})
target_include_directories(wg_system_support PUBLIC .)
target_link_libraries(wg_system_support PUBLIC wg_platform GTest::gmock)
target_compile_options(wg_system_support PRIVATE -O0)
add_executable(platform_probe probe/main.cpp)
target_link_libraries(platform_probe PRIVATE wg_platform)
file(GLOB system_tests CONFIGURE_DEPENDS platform/*.cpp core/files_test.cpp core/parallel_test.cpp core/paths_test.cpp)
add_tests(warpglass_system_tests ${system_tests})
target_link_libraries(warpglass_system_tests PRIVATE wg_system_support GTest::gmock_main)
add_dependencies(warpglass_system_tests platform_probe)
gtest_discover_tests(warpglass_system_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300 LABELS system)

# `warpglass cuda`, from the command line to the report. Most of these need nvcc and the runtime library.
# Windows runs no whole programs.
file(GLOB program_tests CONFIGURE_DEPENDS programs/*.cpp)
if(NOT WIN32)
    add_tests(warpglass_program_tests ${program_tests})
    target_link_libraries(warpglass_program_tests PRIVATE wg_programs GTest::gmock_main nlohmann_json::nlohmann_json)
    add_dependencies(warpglass_program_tests warpglass)
    set(program_filter "*")
    if(NOT TARGET warpglass-cuda)
        set(program_filter "CudaSummary.*:CudaDiagnostics.*:CudaProgress.*:CudaTimingGate.*")
    endif()
    gtest_discover_tests(warpglass_program_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER "${program_filter}"
                         PROPERTIES TIMEOUT 600)
endif()

if(TARGET warpglass-cuda)
    add_subdirectory(runtime)
endif()

add_subdirectory(ptx/hopper)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
list(FILTER sources EXCLUDE REGEX "/tests/ptx/")
list(FILTER sources EXCLUDE REGEX "/tests/runtime/")
list(FILTER sources EXCLUDE REGEX "/(probe|fuzz)/main\\.cpp$|/node_modules/|/${other_system}/[^/]*$")
list(REMOVE_ITEM sources ${program_tests} ${portable} ${system_support} ${system_tests})
list(FILTER sources EXCLUDE REGEX "/stand_ins/")
add_subdirectory(backends/stand_ins)
add_tests(warpglass_tests ${sources})
target_link_libraries(warpglass_tests PRIVATE wg_cli wg_system_support nlohmann_json::nlohmann_json assimp::assimp $<TARGET_NAME_IF_EXISTS:X11::X11>
                      ZLIB::ZLIB third_party::gif third_party::draco third_party::meshopt third_party::turbojpeg
                      third_party::shaderc third_party::spirv_tools ${CMAKE_DL_LIBS})
target_precompile_headers(warpglass_tests PRIVATE ${WARPGLASS_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
add_dependencies(warpglass_tests warpglass platform_probe)
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/data" "${PROJECT_BINARY_DIR}/share/warpglass/tests" SYMBOLIC)

# The pattern also catches messages from worker processes.
set(properties TIMEOUT 600 FAIL_REGULAR_EXPRESSION "vulkan-validation|imgui-error|wine: Unhandled")
gtest_discover_tests(warpglass_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER "-*Hopper.*"
                     PROPERTIES ${properties})
# Only one process at a time can read a GPU's counters.
gtest_discover_tests(warpglass_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER "*Hopper.*"
                     PROPERTIES ${properties} RUN_SERIAL ON)
if(WIN32)
    add_test(NAME Zip.RunsFromAnywhere COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/windows/zip_test.sh" "${CMAKE_CPACK_COMMAND}"
                                               "${PROJECT_BINARY_DIR}" "${CMAKE_OBJDUMP}")
    set(WARPGLASS_LINUX_PROGRAM "" CACHE FILEPATH "The build for Linux, whose results this one's must equal")
    add_test(NAME Linux.GivesTheSameResults COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/windows/same_figures" "${WARPGLASS_LINUX_PROGRAM}"
                                                    $<TARGET_FILE:warpglass>)
    return()
endif()

# Without the sanitizers it is only compiled, so that it is checked like the rest.
if(WARPGLASS_SANITIZE)
    add_executable(warpglass_fuzz fuzz/main.cpp fuzz/targets.cpp)
    target_link_options(warpglass_fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(warpglass_fuzz OBJECT fuzz/main.cpp)
endif()
target_include_directories(warpglass_fuzz PRIVATE .)
target_link_libraries(warpglass_fuzz PRIVATE wg_documents wg_scene_import wg_ptx)

add_test(NAME Portable.LinksNoGpuLibrary COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/portable_test.sh" $<TARGET_FILE:warpglass_portable_tests>)
add_test(NAME Installation.RunsFromAnywhere
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installation_test.sh" "${CMAKE_CPACK_COMMAND}" "${PROJECT_BINARY_DIR}")
add_test(NAME Handout.WorksInChromium COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/handout_test.sh" $<TARGET_FILE:warpglass>)
set_tests_properties(Handout.WorksInChromium PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
add_test(NAME RunScript.SaysHowToGetConda COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run_script_test.sh" "${PROJECT_SOURCE_DIR}")

# `cmake --install build --component tests` adds the tests to an installation, to take them to a GPU.
install(TARGETS warpglass_tests warpglass_program_tests platform_probe RUNTIME DESTINATION bin COMPONENT tests EXCLUDE_FROM_ALL)
install(IMPORTED_RUNTIME_ARTIFACTS GTest::gtest GTest::gmock GTest::gmock_main DESTINATION lib/warpglass COMPONENT tests EXCLUDE_FROM_ALL)
install(DIRECTORY data/ DESTINATION share/warpglass/tests COMPONENT tests EXCLUDE_FROM_ALL)
find_library(VALIDATION_LAYER VkLayer_khronos_validation)
find_file(VALIDATION_MANIFEST VkLayer_khronos_validation.json PATHS ${CMAKE_SYSTEM_PREFIX_PATH} ${CMAKE_PREFIX_PATH}
          PATH_SUFFIXES share/vulkan/explicit_layer.d)
if(VALIDATION_LAYER AND VALIDATION_MANIFEST)
    install(FILES "${VALIDATION_LAYER}" DESTINATION lib/warpglass COMPONENT tests EXCLUDE_FROM_ALL)
    install(FILES "${VALIDATION_MANIFEST}" DESTINATION share/warpglass/layers COMPONENT tests EXCLUDE_FROM_ALL)
endif()
