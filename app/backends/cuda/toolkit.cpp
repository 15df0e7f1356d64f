#include "backends/cuda/toolkit.h"

#include "backends/cuda/installation.h"
#include "backends/cuda/versions.h"

namespace wg::cuda {

std::vector<std::string> toolkit_library_places(const std::string& name, int driver_major, int architecture) {
    std::vector<std::string> candidates;
    for (const int major : toolkit_majors(driver_major, architecture)) {
        const std::vector<std::string> places = library_places(name, major);
        candidates.insert(candidates.end(), places.begin(), places.end());
    }
    return candidates;
}

std::optional<SharedLibrary> open_toolkit_library(const std::string& name, int driver_major,
                                                  int architecture) {
    std::optional<SharedLibrary> library =
        SharedLibrary::open(toolkit_library_places(name, driver_major, architecture));
    if (library) load_companions(name, *library);
    return library;
}

std::optional<std::filesystem::path> toolkit_program(const std::string& name) {
    const auto nvrtc = SharedLibrary::open(toolkit_library_places("nvrtc", 0, 0));
    for (const std::filesystem::path& place : program_places(name, nvrtc ? nvrtc->folder() : "")) {
        if (std::error_code ignored; std::filesystem::is_regular_file(place, ignored)) return place;
    }
    return std::nullopt;
}

}  // namespace wg::cuda
