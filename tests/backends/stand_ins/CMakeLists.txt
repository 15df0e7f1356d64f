# Stand-ins for NVIDIA's libraries, and the tests that load them. A process keeps the libraries that it has
# loaded, so these tests are a program of their own.
function(add_stand_in target posix_name windows_name)
    add_library(${target} SHARED ${ARGN})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/app" "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${target} PRIVATE third_party::cuda)
    set(folder "${PROJECT_BINARY_DIR}/stand_ins/bin")
    set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" LIBRARY_OUTPUT_DIRECTORY "${folder}" RUNTIME_OUTPUT_DIRECTORY "${folder}"
                          OUTPUT_NAME "$<IF:$<BOOL:${WIN32}>,${windows_name},${posix_name}>")
    add_dependencies(warpglass_stand_in_tests ${target})
endfunction()

add_tests(warpglass_stand_in_tests display_gpu_test.cpp ../../support/support.cpp)
if(WIN32)
    target_sources(warpglass_stand_in_tests PRIVATE windows/toolkit_test.cpp)
endif()
target_link_libraries(warpglass_stand_in_tests PRIVATE wg_backends wg_documents wg_system_support GTest::gmock_main)
gtest_discover_tests(warpglass_stand_in_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

add_stand_in(stand_in_driver libcuda.so.1 nvcuda.dll driver.cpp)
add_stand_in(stand_in_nvrtc libnvrtc.so.12 nvrtc64_120_0.dll nvrtc.cpp)
if(WIN32)
    add_stand_in(stand_in_leaf "" cublasLt64_12.dll windows/leaf.cpp)
    add_stand_in(stand_in_builtins "" nvrtc-builtins64_129.dll windows/leaf.cpp)
    add_stand_in(stand_in_dependent "" cublas64_12.dll windows/dependent.cpp)
    target_link_libraries(stand_in_dependent PRIVATE stand_in_leaf)
endif()
