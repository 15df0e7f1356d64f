#pragma once

#include <filesystem>

#include "core/fields.h"
#include "documents/state.h"

namespace wg {

// A state's fields. File names in them are relative to `folder`, the document's own.
const std::vector<std::string>& state_keys();
State read_state(std::span<const Field> fields, const std::filesystem::path& folder);
enum class Listed { changes, all };
std::string state_fields(const State& state, const std::filesystem::path& folder, Listed listed);

}  // namespace wg
