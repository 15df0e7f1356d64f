#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "platform/shared_library.h"

// What NVIDIA's files are called on this system, where they are installed, and how to get them.
namespace wg::cuda {

std::string driver_library_name();
// NVML, which comes with the driver.
std::string management_library_name();

// The folders that may hold a toolkit's libraries, in the order to try them. Some may not exist.
std::vector<std::filesystem::path> toolkit_library_folders();
// The names and paths to try for "nvrtc", "cublas" or "cupti" in one major version of the toolkit.
std::vector<std::string> library_places(const std::string& name, int major);
// Loads what that library will later ask for by name, and the system would not find beside it.
void load_companions(const std::string& name, const SharedLibrary& library);

// The folders that may hold the headers of the toolkit that has `nvrtc_folder`.
std::vector<std::filesystem::path> header_folders(const std::filesystem::path& nvrtc_folder);

// The paths to try for a toolkit's program. Those in the toolkit that has `nvrtc_folder` come first; it may
// be empty.
std::vector<std::filesystem::path> program_places(const std::string& name,
                                                  const std::filesystem::path& nvrtc_folder);

// A sentence that says how to get a library or a program. `toolkit` is such as "a newer CUDA Toolkit", and
// `package` is conda-forge's name for it.
std::string how_to_install(std::string_view toolkit, std::string_view package);
// Empty if nvcc can build a program for the model on this system.
std::string why_no_programs();
std::string how_to_allow_counters();
// What to do when CUDA gives only "unknown error".
std::string how_to_restart_driver();

}  // namespace wg::cuda
