#include "scene/import/base64.h"

#include <assimp/Base64.hpp>

#include <cstdint>
#include <vector>

namespace wg::importing {

std::string from_base64(const std::string& text) {
    const std::vector<uint8_t> bytes = Assimp::Base64::Decode(text);
    return {bytes.begin(), bytes.end()};
}

}  // namespace wg::importing
