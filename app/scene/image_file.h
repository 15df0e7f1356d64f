#pragma once

#include <filesystem>
#include <string_view>

#include "core/image.h"

// Images for models' textures and shaders' channels.
namespace wg {

constexpr const char* image_formats = "PNG, JPEG or WebP";
constexpr int largest_texture_side = 16384;

// The result has 8 bits per channel and straight alpha. Throws InputError, naming the image by `name`.
Image decode_image(std::string_view bytes, std::string_view name);
Image read_image(const std::filesystem::path& path);

}  // namespace wg
