# Every PTX instruction, compared with what a Hopper GPU computed.
file(GLOB cases CONFIGURE_DEPENDS *_families.cpp)
add_library(wg_instruction_cases STATIC ${cases} cases.cpp operands.cpp results_file.cpp)
target_include_directories(wg_instruction_cases PUBLIC ../..)
target_link_libraries(wg_instruction_cases PUBLIC wg_requests)
target_compile_options(wg_instruction_cases PRIVATE -O0)
compile_by_folder(wg_instruction_cases)

add_tests(warpglass_instruction_tests instructions_test.cpp rounding_test.cpp tolerance.cpp)
target_link_libraries(warpglass_instruction_tests PRIVATE wg_instruction_cases wg_ptx GTest::gmock_main)
gtest_discover_tests(warpglass_instruction_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

if(WIN32)
    return()
endif()
add_tests(record_instructions record/main.cpp)
target_link_libraries(record_instructions PRIVATE wg_instruction_cases wg_backends_cuda)
