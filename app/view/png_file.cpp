#include "view/png_file.h"

#include <png.h>

#include "core/error.h"
#include "core/files.h"

namespace wg {

void write_png(const std::filesystem::path& path, const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.size.width),
                  .height = static_cast<png_uint_32>(image.size.height),
                  .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.values.data(), 0, nullptr) == 0) {
        throw DeviceError("Cannot encode '{}': {}.", path.string(), png.message);
    }
    write_file(path, {bytes.data(), size});
}

Image read_png(const std::filesystem::path& path) {
    const std::string bytes = read_file(path, "image");
    png_image png{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0) {
        png.format = PNG_FORMAT_RGBA;
        Image image({static_cast<int>(png.width), static_cast<int>(png.height)});
        if (png_image_finish_read(&png, nullptr, image.values.data(), 0, nullptr) != 0) return image;
    }
    throw InputError("Cannot read the image '{}': {}.", path.string(), png.message);
}

}  // namespace wg
