#include "scene/import/draco_decoder.h"

#include "core/error.h"

#ifdef WARPGLASS_WITHOUT_DRACO

wg::importing::DracoMesh wg::importing::decode_draco(std::string_view /*bytes*/) {
    throw InputError("it is compressed with Draco, which this build of Warpglass cannot decode");
}

#else

#include <draco/compression/decode.h>

#include <cstring>
#include <memory>

#include "core/abandonable.h"
#include "core/text.h"
#include "scene/mesh.h"

namespace wg::importing {
namespace {

Scalar scalar_of(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8: return Scalar::int8;
        case draco::DT_UINT8: return Scalar::uint8;
        case draco::DT_INT16: return Scalar::int16;
        case draco::DT_UINT16: return Scalar::uint16;
        case draco::DT_INT32: return Scalar::int32;
        case draco::DT_UINT32: return Scalar::uint32;
        case draco::DT_FLOAT32: return Scalar::float32;
        default: throw InputError("its Draco data has an attribute of a type that glTF lacks");
    }
}

DecodedArray values_of(const draco::PointAttribute& attribute, uint32_t points) {
    DecodedArray array{scalar_of(attribute.data_type()), attribute.num_components()};
    const size_t size = array.components * size_of(array.type);
    array.bytes.resize(points * size);
    for (uint32_t point = 0; point < points; ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute.size()) throw InputError("its Draco data is damaged");
        std::memcpy(&array.bytes[point * size], attribute.GetAddress(value), size);
    }
    return array;
}

DracoMesh decoded_now(std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok())
        throw InputError("its Draco data is damaged: {}", printable(result.status().error_msg_string()));
    const draco::Mesh& mesh = *result.value();
    require_drawable(mesh.num_faces());
    DracoMesh decoded;
    decoded.indices.bytes.resize(mesh.num_faces() * sizeof(Triangle));
    for (uint32_t face = 0; face < mesh.num_faces(); ++face) {
        const auto [a, b, c] = mesh.face(draco::FaceIndex(face));
        const Triangle corners{a.value(), b.value(), c.value()};
        std::memcpy(&decoded.indices.bytes[face * sizeof(Triangle)], corners.data(), sizeof(Triangle));
    }
    for (int i = 0; i < mesh.num_attributes(); ++i)
        decoded.attributes[mesh.attribute(i)->unique_id()] = values_of(*mesh.attribute(i), mesh.num_points());
    return decoded;
}

}  // namespace

// Draco cannot be interrupted, and a large mesh keeps it busy for seconds.
DracoMesh decode_draco(std::string_view bytes) {
    constexpr size_t worth_a_thread = 100'000;
    if (bytes.size() < worth_a_thread) return decoded_now(bytes);
    const auto mesh = std::make_shared<DracoMesh>();
    run_abandonable([mesh, own = std::string(bytes)] { *mesh = decoded_now(own); });
    return std::move(*mesh);
}

}  // namespace wg::importing

#endif
