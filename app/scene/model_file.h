#pragma once

#include <string>
#include <string_view>

namespace wg {

// A model file's bytes in the form that assimp reads correctly. Throws InputError, with the cause as a
// clause, for what assimp would misread without a word.
std::string checked_model_bytes(std::string_view extension, std::string bytes);

}  // namespace wg
