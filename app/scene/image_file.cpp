#include "scene/image_file.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>
#include <span>

#include "core/error.h"
#include "core/files.h"

namespace wg {
namespace {

constexpr size_t most_image_megabytes = 500;

[[noreturn]] void refuse_image(std::string_view name, std::string_view cause) {
    throw InputError("The image '{}' is damaged or cut short: {}.", name, cause);
}

Image blank_image(int64_t width, int64_t height, std::string_view name) {
    if (width > largest_texture_side || height > largest_texture_side)
        throw InputError("The image '{}' has {}×{} pixels, and the limit is {} on each side.", name, width,
                         height, largest_texture_side);
    return Image::unset({static_cast<int>(width), static_cast<int>(height)});
}

Image from_png(std::span<const uint8_t> bytes, std::string_view name) {
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, void (*)(png_image*)> owner(&png, png_image_free);
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0)
        refuse_image(name, png.message);
    png.format = PNG_FORMAT_RGBA;
    // Otherwise libpng would take 16-bit samples as linear, and brighten them.
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Image image = blank_image(png.width, png.height, name);
    if (png_image_finish_read(&png, nullptr, image.values.data(), 0, nullptr) == 0)
        refuse_image(name, png.message);
    return image;
}

Image from_jpeg(std::span<const uint8_t> bytes, std::string_view name) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int color_space = 0;
    if (tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &width, &height, &subsampling,
                            &color_space) != 0)
        refuse_image(name, tjGetErrorStr2(decoder.get()));
    Image image = blank_image(width, height, name);
    if (tjDecompress2(decoder.get(), bytes.data(), bytes.size(),
                      reinterpret_cast<uint8_t*>(image.values.data()), width, 0, height, TJPF_RGBA,
                      TJFLAG_LIMITSCANS) != 0)
        refuse_image(name, tjGetErrorStr2(decoder.get()));
    return image;
}

Image from_webp(std::span<const uint8_t> bytes, std::string_view name) {
    int width = 0;
    int height = 0;
    if (WebPGetInfo(bytes.data(), bytes.size(), &width, &height) == 0)
        refuse_image(name, "its header cannot be read");
    Image image = blank_image(width, height, name);
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), reinterpret_cast<uint8_t*>(image.values.data()),
                           image.values.size() * sizeof(Color), width * int{sizeof(Color)}) == nullptr)
        refuse_image(name, "its pixels cannot be read");
    return image;
}

}  // namespace

Image decode_image(std::string_view bytes, std::string_view name) {
    const std::span data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    if (bytes.starts_with("\x89PNG")) return from_png(data, name);
    if (bytes.starts_with("\xFF\xD8")) return from_jpeg(data, name);
    if (bytes.starts_with("RIFF")) return from_webp(data, name);
    throw InputError("The image '{}' is not a {} file.", name, image_formats);
}

Image read_image(const std::filesystem::path& path) {
    return decode_image(read_file(path, "image", most_image_megabytes), path.string());
}

}  // namespace wg
