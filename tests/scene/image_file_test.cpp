#include "scene/image_file.h"

#include <zlib.h>

#include "core/files.h"
#include "support/model_files.h"
#include "support/support.h"

// The PNG files are put together here, by the format's specification.
namespace wg {
namespace {

using namespace std::string_literals;

std::string big_endian(uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, 0);
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             bytes.size());
    return packed.substr(0, size);
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string both = type + data;
    return big_endian(data.size()) + both +
           big_endian(crc32(0, reinterpret_cast<const Bytef*>(both.data()), both.size()));
}

// `rows` includes each row's filter byte.
std::string png_of(uint32_t width, char bits, char color_type, const std::string& rows,
                   const std::string& chunks = "", char interlace = 0) {
    return "\x89PNG\r\n\x1A\n" +
           png_chunk("IHDR",
                     big_endian(width) + big_endian(1) + std::string{bits, color_type, 0, 0, interlace}) +
           chunks + png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

std::vector<Color> texels_of(const std::string& file) {
    const Image image = decode_image(file, "a");
    EXPECT_EQ(image_size(file, "a"), image.size);
    return {image.values.begin(), image.values.end()};
}

TEST(ImageFile, EveryKindOfPngGivesStraightRgba) {
    EXPECT_THAT(texels_of(png_of(1, 8, 6, "\0\x10\x20\x30\0"s)), ElementsAre(Color{16, 32, 48, 0}));
    EXPECT_THAT(texels_of(png_of(1, 16, 2, "\0\x10\x10\x80\x80\xFF\xFF"s)),
                ElementsAre(Color{16, 128, 255, 255}));
    EXPECT_THAT(texels_of(png_of(1, 8, 4, "\0\x40\x80"s)), ElementsAre(Color{64, 64, 64, 128}));
    EXPECT_THAT(texels_of(png_of(2, 1, 0, "\0\x40"s)), ElementsAre(rgb(0), rgb(0xFFFFFF)));
    EXPECT_THAT(
        texels_of(png_of(2, 8, 3, "\0\0\1"s, png_chunk("PLTE", "\1\2\3\4\5\6") + png_chunk("tRNS", "\7"))),
        ElementsAre(Color{1, 2, 3, 7}, Color{4, 5, 6, 255}));
    // Interlaced: the two pixels are in the first and the sixth pass.
    EXPECT_THAT(texels_of(png_of(2, 8, 0, "\0\x11\0\x22"s, "", 1)),
                ElementsAre(rgb(0x111111), rgb(0x222222)));
}

TEST(ImageFile, APngsGammaAndProfileChangeNoTexel) {
    for (const std::string& chunk :
         {png_chunk("gAMA", big_endian(100'000)), png_chunk("gAMA", big_endian(20'000)),
          png_chunk("iCCP", "odd\0\0"s + deflated(std::string(200, 'x')))})
        EXPECT_THAT(texels_of(png_of(1, 8, 6, "\0\x10\x80\xC0\x40"s, chunk)),
                    ElementsAre(Color{16, 128, 192, 64}));
}

std::string orange_jpeg() {
    return read_file(test_file("models/orange.jpg"), "image");
}

// What libwebp's WebPEncodeLosslessRGBA gives for the two pixels below.
std::string lossless_webp() {
    return bytes_of<uint8_t>({82,  73,  70,  70,  44, 0,   0,   0,   87,  69,  66,  80, 86,
                              80,  56,  76,  31,  0,  0,   0,   47,  1,   0,   0,   16, 15,
                              112, 1,   255, 205, 87, 144, 182, 1,   139, 186, 75,  54, 64,
                              81,  248, 255, 97,  75, 144, 253, 163, 2,   17,  253, 15, 0});
}

TEST(ImageFile, JpegAndWebpAreRead) {
    const std::vector<Color> orange = texels_of(orange_jpeg());
    ASSERT_EQ(orange.size(), 64U * 32);
    EXPECT_NEAR(orange.back().r, 0xF0, 2);
    EXPECT_NEAR(orange.back().b, 0x20, 2);
    EXPECT_EQ(orange.back().a, 255);
    EXPECT_THAT(texels_of(lossless_webp()), ElementsAre(Color{1, 2, 3, 4}, Color{250, 0, 9, 255}));
}

TEST(ImageFile, ABadImageIsRefusedByNameAndCause) {
    const auto cut = [](const std::string& file, size_t lost) { return file.substr(0, file.size() - lost); };
    const std::vector<std::pair<std::string, std::string>> cases{
        {cut(png_of(1, 8, 0, "\0\0"s), 20), "cut short"},
        {cut(orange_jpeg(), 20), "cut short"},
        {cut(lossless_webp(), 12), "cut short"},
        {png_of(20'000, 8, 0, ""), "20000×1 pixels"},
        {"\xABKTX 20\xBB", "KTX"},
        {"", "not a PNG, JPEG or WebP"}};
    for (const auto& [file, cause] : cases)
        EXPECT_THAT(error_of([&] { decode_image(file, "bark"); }),
                    AllOf(HasSubstr("'bark'"), HasSubstr(cause)));
}

}  // namespace
}  // namespace wg
