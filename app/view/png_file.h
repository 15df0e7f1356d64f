#pragma once

#include <filesystem>

#include "core/image.h"

namespace wg {

void write_png(const std::filesystem::path& path, const Image& image);
Image read_png(const std::filesystem::path& path);

}  // namespace wg
