#include "scene/image_file.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <csetjmp>
#include <memory>
#include <span>
#include <string>

#include "core/error.h"
#include "core/files.h"

namespace wg {
namespace {

// With `header`, the result has a size and no values.
enum class ImagePart { header, whole };

[[noreturn]] void refuse_image(std::string_view name, std::string_view cause) {
    throw InputError("The image '{}' is damaged or cut short: {}.", name, cause);
}

Image blank_image(int64_t width, int64_t height, std::string_view name, ImagePart part) {
    if (width > largest_texture_side || height > largest_texture_side)
        throw InputError("The image '{}' has {}×{} pixels, and the limit is {} on each side.", name, width,
                         height, largest_texture_side);
    Image image;
    image.size = {static_cast<int>(width), static_cast<int>(height)};
    return part == ImagePart::whole ? Image::unset(image.size) : image;
}

// libpng's simplified API would convert the samples from the file's gamma to sRGB, which glTF forbids.
class PngReader {
public:
    PngReader(std::span<const uint8_t> bytes, std::string_view name) : rest_(bytes), name_(name) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image read(ImagePart part) {
        int passes = 1;
        attempt([&] {
            png_set_read_fn(png_, this, take);
            png_read_info(png_, info_);
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
            passes = png_set_interlace_handling(png_);
        });
        Image image =
            blank_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_), name_, part);
        if (part == ImagePart::header) return image;
        attempt([&] {
            png_read_update_info(png_, info_);
            for (int row = 0; row < passes * image.size.height; ++row)
                png_read_row(png_, reinterpret_cast<png_bytep>(&image[{0, row % image.size.height}]),
                             nullptr);
        });
        return image;
    }

private:
    // libpng reports an error by a long jump, so `calls` must create nothing that has a destructor.
    template <class Calls>
    void attempt(const Calls& calls) {
        if (info_ == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png_)) != 0)
            refuse_image(name_, fault_);  // NOLINT(*-setjmp-longjmp,cert-err52-cpp)
        calls();
    }

    static void take(png_structp png, png_bytep into, size_t size) {
        std::span<const uint8_t>& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) png_error(png, "it ends too early");
        std::copy_n(rest.begin(), size, into);
        rest = rest.subspan(size);
    }

    static void fail(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
        png_longjmp(png, 1);
    }

    std::span<const uint8_t> rest_;
    std::string_view name_;
    std::string fault_;
    png_structp png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

Image from_jpeg(std::span<const uint8_t> bytes, std::string_view name, ImagePart part) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int color_space = 0;
    if (tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &width, &height, &subsampling,
                            &color_space) != 0)
        refuse_image(name, tjGetErrorStr2(decoder.get()));
    Image image = blank_image(width, height, name, part);
    if (part == ImagePart::header) return image;
    if (tjDecompress2(decoder.get(), bytes.data(), bytes.size(),
                      reinterpret_cast<uint8_t*>(image.values.data()), width, 0, height, TJPF_RGBA,
                      TJFLAG_LIMITSCANS) != 0)
        refuse_image(name, tjGetErrorStr2(decoder.get()));
    return image;
}

Image from_webp(std::span<const uint8_t> bytes, std::string_view name, ImagePart part) {
    int width = 0;
    int height = 0;
    if (WebPGetInfo(bytes.data(), bytes.size(), &width, &height) == 0)
        refuse_image(name, "its header cannot be read");
    Image image = blank_image(width, height, name, part);
    if (part == ImagePart::header) return image;
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), reinterpret_cast<uint8_t*>(image.values.data()),
                           image.values.size() * sizeof(Color), width * int{sizeof(Color)}) == nullptr)
        refuse_image(name, "its pixels cannot be read");
    return image;
}

Image from_any(std::string_view bytes, std::string_view name, ImagePart part) {
    const std::span data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    if (bytes.starts_with("\x89PNG")) return PngReader(data, name).read(part);
    if (bytes.starts_with("\xFF\xD8")) return from_jpeg(data, name, part);
    if (bytes.starts_with("RIFF")) return from_webp(data, name, part);
    if (bytes.starts_with("\xABKTX"))
        throw InputError("The image '{}' is a KTX file, and Warpglass reads {}.", name, image_formats);
    throw InputError("The image '{}' is not a {} file.", name, image_formats);
}

}  // namespace

Image decode_image(std::string_view bytes, std::string_view name) {
    return from_any(bytes, name, ImagePart::whole);
}

Extent image_size(std::string_view bytes, std::string_view name) {
    return from_any(bytes, name, ImagePart::header).size;
}

Image read_image(const std::filesystem::path& path) {
    return decode_image(read_file(path, "image", most_image_megabytes), path.string());
}

}  // namespace wg
