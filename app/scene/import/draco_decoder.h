#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "scene/import/bytes.h"

namespace wg::importing {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

// Tightly packed elements.
struct DecodedArray {
    Scalar type = Scalar::uint32;
    size_t components = 1;
    std::string bytes;
};

struct DracoMesh {
    DecodedArray indices;                       // three per triangle
    std::map<size_t, DecodedArray> attributes;  // by Draco's unique id
};

// Throws InputError if the data is damaged, or if the build defines WARPGLASS_WITHOUT_DRACO.
DracoMesh decode_draco(std::string_view bytes);

}  // namespace wg::importing
