#include "cli/system_report.h"

#include <algorithm>
#include <thread>

#include "backends/cuda/installation.h"
#include "backends/cuda/toolkit.h"
#include "backends/worker/shell.h"
#include "core/error.h"
#include "core/paths.h"
#include "core/text.h"
#include "platform/process.h"
#include "platform/system.h"
#include "platform/system_facts.h"

namespace wg {
namespace {
namespace fs = std::filesystem;

SystemFact file_fact(const char* key, const char* label, const std::optional<fs::path>& file) {
    if (!file) return {key, label};
    return {key, label, {normal_path(*file).make_preferred().string()}};
}

SystemFact library_fact(const char* key, const char* label, const std::optional<SharedLibrary>& library) {
    return file_fact(key, label, library ? std::optional(library->file()) : std::nullopt);
}

std::vector<std::string> direct3d_adapters() {
    try {
        const ChildProcess worker({program_path("warpglass-d3d12").string(), "adapters"});
        std::vector<std::string> lines = split(replaced(worker.channel().read_to_end(), "\r", ""), '\n');
        std::erase(lines, "");
        return lines;
    } catch (const DeviceError&) {
        return {};  // the list of what is missing gives the reason
    }
}

// Such as one for another processor, or one whose own libraries are missing.
std::vector<std::string> unloadable_libraries() {
    std::vector<std::string> files;
    for (const char* name : {"nvrtc", "cublas", "cupti"}) {
        for (const std::string& place : cuda::toolkit_library_places(name, 0, 0)) {
            if (SharedLibrary::open({place})) break;
            if (std::error_code ignored; fs::path(place).is_absolute() && fs::exists(place, ignored))
                files.push_back(place);
        }
    }
    return files;
}

std::vector<std::string> searched_folders() {
    std::vector<std::string> folders;
    for (const fs::path& folder : cuda::toolkit_library_folders()) {
        if (std::ranges::count(folders, folder.string()) == 0) folders.push_back(folder.string());
    }
    return folders;
}

}  // namespace

std::vector<SystemFact> system_report() {
    const fs::path prebuilt = data_path("prebuilt");
    std::vector<SystemFact> facts{
        {"system", "System", {operating_system()}},
        {"processor",
         "Processor",
         {fmt::format("{}, {}", processor_name(), count_of(std::thread::hardware_concurrency(), "thread"))}},
        file_fact("program_folder", "Program", program_folder()),
        file_fact("data_folder", "Data", data_path("").parent_path()),
        file_fact("config_folder", "Preferences", config_folder()),
        file_fact("prebuilt_code", "Prebuilt code",
                  fs::is_directory(prebuilt) ? std::optional(prebuilt) : std::nullopt),
        file_fact("ssh", "ssh", find_ssh())};
    if (const std::string limit = gpu_time_limit(); !limit.empty())
        facts.push_back({"gpu_time_limit", "GPU time limit", {limit}});
    facts.insert(
        facts.end(),
        {{"d3d12_adapters", "Direct3D GPUs", direct3d_adapters(), true},
         library_fact("cuda_driver", "CUDA driver", SharedLibrary::open({cuda::driver_library_name()})),
         library_fact("nvml", "NVML", SharedLibrary::open({cuda::management_library_name()})),
         library_fact("nvrtc", "NVRTC", cuda::open_toolkit_library("nvrtc", 0)),
         library_fact("cublas", "cuBLAS", cuda::open_toolkit_library("cublas", 0)),
         library_fact("cupti", "CUPTI", cuda::open_toolkit_library("cupti", 0)),
         file_fact("nvdisasm", "nvdisasm", cuda::toolkit_program("nvdisasm")),
         {"unloadable", "Does not load", unloadable_libraries(), true},
         {"cuda_folders", "Looked in", searched_folders(), true}});
    return facts;
}

}  // namespace wg
