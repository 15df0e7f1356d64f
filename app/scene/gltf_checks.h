#pragma once

#include <string_view>

namespace wg {

// Throws InputError for a glTF document that the importer would misread, or refuse without a reason.
void check_gltf_json(std::string_view text);

}  // namespace wg
