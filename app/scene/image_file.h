#pragma once

#include <filesystem>
#include <string_view>

#include "core/image.h"

// Images for models' textures and shaders' channels.
namespace wg {

constexpr const char* image_formats = "PNG, JPEG or WebP";
constexpr int largest_texture_side = 16384;
constexpr size_t most_image_megabytes = 500;

// The result has 8 bits per channel and straight alpha. Its values are the file's, whatever gamma or colour
// profile that names. Throws InputError, naming the image by `name`.
Image decode_image(std::string_view bytes, std::string_view name);
Image read_image(const std::filesystem::path& path);
// Reads only the header.
Extent image_size(std::string_view bytes, std::string_view name);

}  // namespace wg
