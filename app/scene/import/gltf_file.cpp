#include "scene/import/gltf_file.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ranges>
#include <utility>
#include <vector>

#include "core/files.h"
#include "core/lookup.h"
#include "core/text.h"
#include "scene/import/base64.h"
#include "scene/import/import.h"
#include "scene/import/meshopt_decoder.h"
#include "scene/import/model_text.h"
#include "scene/import/named_files.h"

namespace wg::importing {
namespace {
namespace fs = std::filesystem;

void require_shallow(std::string_view json) {
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < json.size(); ++i) {
        const char letter = json[i];
        if (letter == '\\') ++i;
        if (letter == '"') in_string = !in_string;
        if (in_string) continue;
        if (letter == ']' || letter == '}') --depth;
        if ((letter == '[' || letter == '{') && ++depth > deepest_model_nesting)
            throw InputError("its JSON is nested more than {} deep", deepest_model_nesting);
    }
}

GltfJson parsed(std::string_view json, bool has_lines) {
    json = json.substr(0, json.find('\0'));
    require_shallow(json);
    try {
        return GltfJson::parse(json);
    } catch (const GltfJson::parse_error& error) {
        // The message repeats the text that was read last, which can be megabytes.
        std::string_view message = error.what();
        message = message.substr(0, message.find("; last read"));
        const std::string cause = fmt::format("the JSON is broken{}", message.substr(message.find(':')));
        if (!has_lines) throw InputError("{}", cause);
        const size_t before = std::min(error.byte, json.size());
        throw ModelLineError(1 + std::ranges::count(json.substr(0, before > 0 ? before - 1 : 0), '\n'),
                             cause);
    }
}

// Removes the next GLB chunk from the front of `rest` and returns its data.
std::string_view take_chunk(std::string_view& rest) {
    constexpr size_t chunk_header = 8;
    if (rest.size() < chunk_header) return {};
    const size_t size = number_at<uint32_t>(&rest.front());
    if (size > rest.size() - chunk_header) throw InputError("it is cut short in the middle of a chunk");
    const std::string_view chunk = rest.substr(chunk_header, size);
    rest.remove_prefix(std::min(rest.size(), chunk_header + (size + 3) / 4 * 4));
    return chunk;
}

fs::path buffer_beside(const fs::path& folder, const std::string& uri) {
    if (is_network_address(unescaped_uri(uri)))
        throw InputError("its buffer {} is an address, and Warpglass reads only files", quoted_word(uri));
    // Not every exporter escapes the name.
    for (const std::string& name : {replaced(unescaped_uri(uri), "\\", "/"), uri}) {
        std::error_code missing;
        if (fs::path file = folder / path_of_bytes(name); fs::is_regular_file(file, missing)) return file;
    }
    throw InputError("its buffer {} is not a file beside it", quoted_word(uri));
}

void require_size(const GltfAccessor& accessor, const GltfJson& index, size_t least) {
    if (accessor.size() < least)
        throw InputError("accessors[{}] has {}, and needs {}", index.dump(),
                         count_of(accessor.size(), "element"), with_commas(least));
}

Scalar type_of(const GltfJson& object) {
    switch (const size_t code = whole_number(object, "componentType", 0)) {
        case 5120: return Scalar::int8;
        case 5121: return Scalar::uint8;
        case 5122: return Scalar::int16;
        case 5123: return Scalar::uint16;
        case 5125: return Scalar::uint32;
        case 5126: return Scalar::float32;
        default: throw InputError("{} is not one of glTF's component types", code);
    }
}

}  // namespace

size_t whole_number(const GltfJson& value, std::string_view name) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > UINT32_MAX || number != std::floor(number))
        throw InputError("it has {} where '{}' needs a whole number from 0", quoted_word(value.dump()), name);
    return static_cast<size_t>(number);
}

size_t whole_number(const GltfJson& object, const char* name, size_t fallback) {
    const GltfJson& value = property(object, name);
    return value.is_null() ? fallback : whole_number(value, name);
}

const GltfJson& property(const GltfJson& object, const char* name) {
    static const GltfJson none;
    const auto found = object.find(name);
    return found != object.end() ? *found : none;
}

const GltfJson& required_property(const GltfJson& object, const char* name) {
    const GltfJson& value = property(object, name);
    if (value.is_null()) throw InputError("one of its objects lacks the property '{}'", name);
    return value;
}

const GltfJson& gltf_extension(const GltfJson& object, const char* name) {
    return property(property(object, "extensions"), name);
}

std::string gltf_name(const GltfJson& object) {
    const GltfJson& name = property(object, "name");
    return name.is_string() ? name.get<std::string>() : "";
}

double number_or(const GltfJson& object, const char* name, double fallback) {
    const GltfJson& value = property(object, name);
    return value.is_number() ? value.get<double>() : fallback;
}

std::string embedded_bytes(std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const size_t start = uri.find(marker);
    if (start == std::string_view::npos) throw InputError("its embedded data is not in base64");
    std::string text(uri.substr(start + marker.size()));
    std::erase_if(text, [](char letter) { return letter == '=' || letter == '\r' || letter == '\n'; });
    if (text.size() % 4 == 1 ||
        text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") !=
            std::string::npos)
        throw InputError("the base64 text of its embedded data is damaged");
    text.resize((text.size() + 3) / 4 * 4, '=');
    return from_base64(text);
}

std::string unescaped_uri(std::string_view uri) {
    std::string name;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
        name += is_escape ? static_cast<char>(byte) : uri[i];
        if (is_escape) i += 2;
    }
    return name;
}

const char* GltfAccessor::bytes_of(size_t element) const {
    if (replaced_ > 0) {
        const auto index_at = [&](size_t i) {
            return scalar_at(indices_ + i * size_of(index_type_), index_type_);
        };
        const auto all = std::views::iota(uint32_t{0}, static_cast<uint32_t>(replaced_));
        const auto wanted = static_cast<double>(element);
        const auto found = std::ranges::lower_bound(all, wanted, {}, index_at);
        if (found != all.end() && index_at(*found) == wanted)
            return replacements_ + *found * components_ * size_of(type_);
    }
    return data_ != nullptr ? data_ + element * stride_ : nullptr;
}

double GltfAccessor::decoded(const char* bytes, size_t component) const {
    if (bytes == nullptr || component >= components_) return 0;
    const double value = scalar_at(bytes + component * size_of(type_), type_);
    if (!is_normalized_) return value;
    constexpr std::array<double, 8> largest{INT8_MAX,  UINT8_MAX,  INT16_MAX, UINT16_MAX,
                                            INT32_MAX, UINT32_MAX, 1,         1};
    return std::max(value / largest[static_cast<size_t>(type_)], -1.0);
}

double GltfAccessor::number(size_t element, size_t component) const {
    return decoded(bytes_of(element), component);
}

glm::dvec4 GltfAccessor::vector(size_t element, size_t column) const {
    const char* bytes = bytes_of(element);
    return {decoded(bytes, 4 * column), decoded(bytes, 4 * column + 1), decoded(bytes, 4 * column + 2),
            decoded(bytes, 4 * column + 3)};
}

GltfFile::GltfFile(std::string bytes, fs::path folder)
    : bytes_(std::move(bytes)), folder_(std::move(folder)) {
    if (!bytes_.starts_with("glTF")) {
        document_ = parsed(normalized_text(std::exchange(bytes_, {})), true);
    } else {
        constexpr size_t header = 12;
        const size_t size = bytes_.size() < header ? header : number_at<uint32_t>(&bytes_[8]);
        if (bytes_.size() < size) throw InputError("it is cut short, at {} of {} bytes", bytes_.size(), size);
        if (const auto version = number_at<uint32_t>(&bytes_[4]); version != 2)
            throw InputError("it is GLB version {}, and Warpglass reads version 2", version);
        std::string_view rest = std::string_view(bytes_).substr(header);
        document_ = parsed(take_chunk(rest), false);
        binary_chunk_ = take_chunk(rest);
    }
    const GltfJson& version = property((*this)["asset"], "version");
    const std::string name = version.is_string() ? version.get<std::string>() : version.dump();
    if (!version.is_null() && !name.starts_with('2'))
        throw InputError("it is glTF version {}, and Warpglass reads version 2", quoted_word(name));
}

const GltfJson& GltfFile::item(const char* list, const GltfJson& index) const {
    const GltfJson& items = (*this)[list];
    const size_t number = whole_number(index, list);
    if (!items.is_array() || number >= items.size())
        throw InputError("it refers to {}[{}], which does not exist", list, number);
    return items[number];
}

std::string_view GltfFile::buffer(const GltfJson& index) {
    const GltfJson& uri = property(item("buffers", index), "uri");
    if (uri.is_null()) return binary_chunk_;
    const size_t number = whole_number(index, "buffer");
    if (!buffers_.contains(number)) {
        const auto& text = uri.get_ref<const std::string&>();
        buffers_[number] = text.starts_with("data:")
                               ? embedded_bytes(text)
                               : read_file(buffer_files_.emplace_back(buffer_beside(folder_, text)).path,
                                           "buffer", most_model_megabytes);
    }
    return buffers_[number];
}

std::string_view GltfFile::bytes_in(const GltfJson& range, size_t view) {
    const std::string_view bytes = buffer(required_property(range, "buffer"));
    const uint64_t start = whole_number(range, "byteOffset", 0);
    const uint64_t length = whole_number(required_property(range, "byteLength"), "byteLength");
    if (start + length > bytes.size())
        throw InputError("its data is cut short: bufferViews[{}] ends at byte {} of {}", view, start + length,
                         bytes.size());
    return bytes.substr(start, length);
}

std::string_view GltfFile::view(const GltfJson& index) {
    const GltfJson& json = item("bufferViews", index);
    const size_t number = whole_number(index, "bufferView");
    const GltfJson& newer = gltf_extension(json, "KHR_meshopt_compression");
    const GltfJson& packed = newer.is_null() ? gltf_extension(json, "EXT_meshopt_compression") : newer;
    if (packed.is_null()) return bytes_in(json, number);
    if (!decoded_views_.contains(number)) {
        const MeshoptView view{bytes_in(packed, number), whole_number(packed, "count", 0),
                               whole_number(packed, "byteStride", 0), packed.value("mode", ""),
                               packed.value("filter", "NONE")};
        const uint64_t size = uint64_t{view.count} * view.stride;
        if (size > most_model_megabytes * 1'000'000 - decoded_bytes_)
            throw InputError("its meshopt data would be over {} MB when decoded",
                             with_commas(most_model_megabytes));
        decoded_bytes_ += size;
        decoded_views_[number] = decode_meshopt(view);
    }
    return decoded_views_[number];
}

const char* GltfFile::data_of(const GltfJson& user, size_t count, size_t size, size_t stride) {
    const GltfJson& number = required_property(user, "bufferView");
    const std::string_view bytes = view(number);
    const uint64_t offset = whole_number(user, "byteOffset", 0);
    if (count > 0 && offset + uint64_t{count - 1} * stride + size > bytes.size())
        throw InputError("an accessor reaches past the end of bufferViews[{}]", number.dump());
    return count > 0 ? bytes.data() + offset : nullptr;
}

GltfAccessor GltfFile::without_data(const GltfJson& index, std::string_view type) const {
    const GltfJson& json = item("accessors", index);
    if (property(json, "type") != std::string(type))
        throw InputError("accessors[{}] needs the type {}", index.dump(), type);
    GltfAccessor accessor;
    accessor.size_ = whole_number(required_property(json, "count"), "count");
    accessor.components_ = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    accessor.type_ = type_of(json);
    accessor.is_normalized_ = property(json, "normalized") == true && accessor.type_ != Scalar::float32;
    return accessor;
}

GltfAccessor GltfFile::accessor(const GltfJson& index, std::string_view type, size_t least_size,
                                const DecodedArray& array) const {
    GltfAccessor accessor = index.is_null() ? GltfAccessor() : without_data(index, type);
    if (array.components != accessor.components_)
        throw InputError("its Draco data does not have the type of accessors[{}]", index.dump());
    accessor.type_ = array.type;
    accessor.stride_ = array.components * size_of(array.type);
    accessor.size_ = array.bytes.size() / accessor.stride_;
    accessor.data_ = array.bytes.data();
    require_size(accessor, index, least_size);
    return accessor;
}

GltfAccessor GltfFile::accessor(const GltfJson& index, std::string_view type, size_t least_size) {
    const GltfJson& json = item("accessors", index);
    GltfAccessor accessor = without_data(index, type);
    require_size(accessor, index, least_size);
    const size_t size = accessor.components_ * size_of(accessor.type_);
    if (const GltfJson& view = property(json, "bufferView"); !view.is_null()) {
        constexpr size_t longest_stride = 1 << 16;
        const size_t stride = whole_number(item("bufferViews", view), "byteStride", 0);
        if (stride != 0 && (stride < size || stride > longest_stride))
            throw InputError("the byteStride of bufferViews[{}] does not fit its elements", view.dump());
        accessor.stride_ = std::max(stride, size);
        accessor.data_ = data_of(json, accessor.size_, size, accessor.stride_);
    }
    if (const GltfJson& sparse = property(json, "sparse"); !sparse.is_null()) {
        const GltfJson& indices = required_property(sparse, "indices");
        accessor.replaced_ = whole_number(sparse, "count", 0);
        accessor.index_type_ = type_of(indices);
        const size_t index_size = size_of(accessor.index_type_);
        accessor.indices_ = data_of(indices, accessor.replaced_, index_size, index_size);
        accessor.replacements_ = data_of(required_property(sparse, "values"), accessor.replaced_, size, size);
    }
    return accessor;
}

}  // namespace wg::importing
