# Most of a file's compile time goes into headers and the templates in them, so both are shared.

# A unity build with one batch for each folder. Names in anonymous namespaces must differ within a folder.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARPGLASS_UNITY} UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        # Clang's analyzer follows included .cpp files only if the batch has this word in its name.
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "UnifiedSource_${name}")
    endforeach()
endfunction()

# Clang's precompiled headers hold absolute paths, so ccache could not share them between checkouts.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON CACHE BOOL "")
endif()
set(WARPGLASS_COMMON_HEADERS <algorithm> <array> <chrono> <cmath> <condition_variable> <filesystem> <functional> <map> <memory>
    <optional> <ranges> <set> <span> <thread> <variant> <fmt/format.h> <fmt/ranges.h> <glm/glm.hpp> CACHE INTERNAL "")

# The first target compiles the header, and the others reuse it.
function(use_precompiled_header target)
    if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
        return()
    endif()
    get_property(owner GLOBAL PROPERTY WARPGLASS_HEADER_OWNER)
    if(owner)
        target_precompile_headers(${target} REUSE_FROM ${owner})
    else()
        target_precompile_headers(${target} PRIVATE ${WARPGLASS_COMMON_HEADERS})
        set_property(GLOBAL PROPERTY WARPGLASS_HEADER_OWNER ${target})
    endif()
endfunction()

# Instrumented code takes long to optimise, so that is kept for the folders with inner loops.
function(optimise_if_sanitized)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE -O1)
    endforeach()
endfunction()
