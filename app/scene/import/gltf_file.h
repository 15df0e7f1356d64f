#pragma once

#include <nlohmann/json.hpp>

#include <glm/vec4.hpp>

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.h"
#include "scene/import/bytes.h"
#include "scene/import/draco_decoder.h"

// The JSON and the binary data of a glTF or GLB file. Everything here throws InputError with the cause.
namespace wg::importing {

using GltfJson = nlohmann::json;

// Reads an index, count or offset. `name` appears in the error message.
size_t whole_number(const GltfJson& value, std::string_view name);
size_t whole_number(const GltfJson& object, const char* name, size_t fallback);

// Returns JSON null if the object has no such property. A loop over null has no iterations.
const GltfJson& property(const GltfJson& object, const char* name);
const GltfJson& required_property(const GltfJson& object, const char* name);
const GltfJson& gltf_extension(const GltfJson& object, const char* name);
// These ignore a value of the wrong type.
std::string gltf_name(const GltfJson& object);
double number_or(const GltfJson& object, const char* name, double fallback);

// Decodes a data URI.
std::string embedded_bytes(std::string_view uri);
// Decodes percent escapes: "a%20b" becomes "a b".
std::string unescaped_uri(std::string_view uri);

// An array in a buffer, whose elements are decoded when they are asked for.
class GltfAccessor {
public:
    size_t size() const { return size_; }
    double number(size_t element, size_t component = 0) const;
    // Missing components are 0. For a matrix, `column` selects one of its four columns.
    glm::dvec4 vector(size_t element, size_t column = 0) const;

private:
    friend class GltfFile;

    // Returns null if the element has no stored data, which means that it is all zeros.
    const char* bytes_of(size_t element) const;
    double decoded(const char* bytes, size_t component) const;

    size_t size_ = 0;
    size_t components_ = 1;
    Scalar type_ = Scalar::float32;
    bool is_normalized_ = false;
    const char* data_ = nullptr;
    size_t stride_ = 0;
    // The elements that a sparse accessor replaces.
    size_t replaced_ = 0;
    Scalar index_type_ = Scalar::uint32;
    const char* indices_ = nullptr;
    const char* replacements_ = nullptr;
};

class GltfFile {
public:
    GltfFile(std::string bytes, std::filesystem::path folder);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    // One of the document's top-level properties, such as "nodes".
    const GltfJson& operator[](const char* name) const { return property(document_, name); }
    const GltfJson& item(const char* list, const GltfJson& index) const;

    // `type` is the type that the caller requires, such as "VEC3". The result is valid while this file lives.
    GltfAccessor accessor(const GltfJson& index, std::string_view type, size_t least_size = 0);
    // For an accessor whose data was decoded from Draco. The result is valid while `array` lives.
    GltfAccessor accessor(const GltfJson& index, std::string_view type, size_t least_size,
                          const DecodedArray& array) const;
    // The bytes of a buffer view, decompressed if need be.
    std::string_view view(const GltfJson& index);

    const std::filesystem::path& folder() const { return folder_; }
    const std::vector<WatchedFile>& buffer_files() const { return buffer_files_; }

private:
    std::string_view buffer(const GltfJson& index);
    // `range` is a JSON object with a buffer, a byteOffset and a byteLength, in bufferViews[view].
    std::string_view bytes_in(const GltfJson& range, size_t view);
    GltfAccessor without_data(const GltfJson& index, std::string_view type) const;
    // Checks that `count` elements of `size` bytes fit in the buffer view, and returns the first. `user` is a
    // JSON object with a bufferView and a byteOffset.
    const char* data_of(const GltfJson& user, size_t count, size_t size, size_t stride);

    std::string bytes_;
    std::filesystem::path folder_;
    GltfJson document_;
    std::string_view binary_chunk_;
    std::map<size_t, std::string> buffers_;
    std::vector<WatchedFile> buffer_files_;
    std::map<size_t, std::string> decoded_views_;
    uint64_t decoded_bytes_ = 0;
};

}  // namespace wg::importing
