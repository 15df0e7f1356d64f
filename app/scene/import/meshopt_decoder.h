#pragma once

#include <string>
#include <string_view>

namespace wg::importing {

// A buffer view under EXT_meshopt_compression or KHR_meshopt_compression.
struct MeshoptView {
    std::string_view bytes;
    size_t count = 0;
    size_t stride = 0;
    std::string mode;
    std::string filter;
};

// Throws InputError if the data is damaged, or if the build defines WARPGLASS_WITHOUT_MESHOPT.
std::string decode_meshopt(const MeshoptView& view);

}  // namespace wg::importing
