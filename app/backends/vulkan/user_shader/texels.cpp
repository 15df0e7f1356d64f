#include "backends/vulkan/user_shader/texels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <random>

#include "core/error.h"
#include "scene/image_file.h"

namespace wg {
namespace {

constexpr int cube_faces = 6;

std::string_view contents_of(const MediaFile& file) {
    return {reinterpret_cast<const char*>(file.bytes.data()), file.bytes.size()};
}

bool is_volume_file(const MediaFile& file) {
    return contents_of(file).starts_with("BIN");
}

// Shadertoy's .bin file: this header, then the texels with x varying fastest.
Texels read_volume(const MediaFile& file) {
    struct Header {
        uint32_t signature, width, height, depth;
        uint8_t channels, layout;
        uint16_t format;  // 0 for a byte per channel
    } header{};
    constexpr uint32_t largest_side = 2048;
    if (file.bytes.size() >= sizeof header) std::memcpy(&header, file.bytes.data(), sizeof header);
    const size_t count = size_t{header.width} * header.height * header.depth;
    if (count == 0 || std::max({header.width, header.height, header.depth}) > largest_side ||
        header.channels < 1 || header.channels > 4 || header.format != 0 ||
        file.bytes.size() - sizeof header < count * header.channels)
        throw InputError("The volume '{}' is damaged, or does not have one byte for each channel.",
                         file.name);
    Texels texels{{static_cast<int>(header.width), static_cast<int>(header.height)},
                  static_cast<int>(header.depth),
                  std::vector<Color>(count)};
    for (size_t i = 0; i < count; ++i) {
        std::array<uint8_t, 4> parts{0, 0, 0, UINT8_MAX};
        std::copy_n(&file.bytes[sizeof header + i * header.channels], header.channels, parts.begin());
        texels.values[i] = std::bit_cast<Color>(parts);
    }
    return texels;
}

// The cells of an image that make up a texture, in order.
struct Cells {
    Extent size;
    std::vector<Pixel> places;
};

// A row or a column of squares.
std::optional<Cells> strip_cells(Extent size) {
    const auto [side, length] = std::minmax(size.width, size.height);
    if (length % side != 0) return std::nullopt;
    Cells cells{{side, side}};
    for (int i = 0; i < length / side; ++i)
        cells.places.push_back(size.width > side ? Pixel{i, 0} : Pixel{0, i});
    return cells;
}

// The faces are in the order +x, -x, +y, -y, +z, -z.
std::optional<Cells> cube_cells(Extent size) {
    if (const int side = size.width / 4; size == Extent{4 * side, 3 * side})
        return Cells{{side, side}, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};
    const std::optional<Cells> strip = strip_cells(size);
    return strip && strip->places.size() == cube_faces ? strip : std::nullopt;
}

Cells cells_of(Extent size, ShaderChannel::Kind kind, const std::string& name) {
    if (kind == ShaderChannel::Kind::flat) return {size, {{0, 0}}};
    const bool is_cube = kind == ShaderChannel::Kind::cube;
    if (const std::optional<Cells> cells = is_cube ? cube_cells(size) : strip_cells(size)) return *cells;
    throw InputError("The shader reads '{}' as {}, and this image is {}x{}.", name,
                     is_cube ? "a cube map, which is six squares in a row, a column or a cross"
                             : "a volume, which is a row or a column of square slices",
                     size.width, size.height);
}

void append_cells(Texels& texels, const Image& image, const Cells& cells, bool flips) {
    const auto [width, height] = texels.size = cells.size;
    for (const Pixel& place : cells.places) {
        for (int y = 0; y < height; ++y) {
            const Color* row = &image[{place.x * width, place.y * height + (flips ? height - 1 - y : y)}];
            texels.values.insert(texels.values.end(), row, row + width);
        }
    }
    texels.depth = static_cast<int>(texels.values.size() / cells.size.area());
}

Texels read_faces(const ShaderChannel& channel) {
    Texels texels;
    for (const MediaFile& file : channel.files) {
        const Image face = decode_image(contents_of(file), file.name);
        if (face.size.width != face.size.height || (!texels.values.empty() && face.size != texels.size))
            throw InputError("The faces of a cube map must be squares of one size, and '{}' is {}x{}.",
                             file.name, face.size.width, face.size.height);
        append_cells(texels, face, {face.size, {{0, 0}}}, false);
    }
    return texels;
}

Texels generated_texels(const ShaderChannel& channel, ShaderChannel::Kind kind, uint32_t seed) {
    Texels texels = kind == ShaderChannel::Kind::cube     ? Texels{{64, 64}, cube_faces}
                    : kind == ShaderChannel::Kind::volume ? Texels{{32, 32}, 32}
                                                          : Texels{channel.black.value_or(Extent{256, 256})};
    texels.values.resize(texels.size.area() * texels.depth);
    if (channel.black) return texels;
    std::mt19937 random(seed);
    for (Color& texel : texels.values) texel = std::bit_cast<Color>(static_cast<uint32_t>(random()));
    return texels;
}

}  // namespace

Texels texels_of(const ShaderChannel& channel, ShaderChannel::Kind kind, uint32_t seed) {
    if (channel.files.empty()) return generated_texels(channel, kind, seed);
    if (kind == ShaderChannel::Kind::cube && channel.files.size() == cube_faces) return read_faces(channel);
    const MediaFile& file = channel.files.front();
    if (is_volume_file(file)) {
        if (kind != ShaderChannel::Kind::volume)
            throw InputError("'{}' is a volume, but the shader does not read it as one.", file.name);
        return read_volume(file);
    }
    const Image image = decode_image(contents_of(file), file.name);
    Texels texels;
    append_cells(texels, image, cells_of(image.size, kind, file.name),
                 channel.flips && kind == ShaderChannel::Kind::flat);
    return texels;
}

ShaderChannel::Kind solid_kind_of(const ShaderChannel& channel) {
    if (channel.files.size() != 1) return ShaderChannel::Kind::cube;
    const MediaFile& file = channel.files.front();
    return !is_volume_file(file) && cube_cells(image_size(contents_of(file), file.name))
               ? ShaderChannel::Kind::cube
               : ShaderChannel::Kind::volume;
}

}  // namespace wg
