#include "requests/wire/encoding.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/hash.h"
#include "core/overloaded.h"
#include "requests/wire/fields.h"
#include "requests/wire/planes.h"
#include "requests/wire/validate.h"

namespace wg {
namespace {

using Json = nlohmann::json;

template <class Value>
Json to_document(const Value& value);
template <class Value>
void from_document(const Json& document, Value& value);

template <class Value>
concept HasFields = requires(Value value) { wire::fields(value); };

template <class Value, class Visit>
void for_each_field(Value& value, const Visit& visit) {
    const Overloaded one{[](wire::LeftOut) {}, [&](auto field) { visit(field.name, field.value); }};
    std::apply([&](auto... field) { (one(field), ...); }, wire::fields(value));
}

template <class Value>
concept Variant = requires { std::variant_size<Value>::value; };

// A variant is encoded as [index, value].
template <size_t Index = 0, class Value>
void variant_from_document(const Json& document, Value& value) {
    if constexpr (Index == std::variant_size_v<Value>) {
        throw InputError("its data is damaged (an unknown kind of request)");
    } else if (document.at(0) == Index) {
        from_document(document.at(1), value.template emplace<Index>());
    } else {
        variant_from_document<Index + 1>(document, value);
    }
}

template <class Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

template <class Value>
concept List = std::is_same_v<Value, std::vector<typename Value::value_type>>;

// Long lists of these are stored as byte planes.
template <class Value, class... Elements>
concept ListOfAny =
    ((std::is_same_v<Value, std::vector<Elements>> || std::is_same_v<Value, UninitVector<Elements>>) || ...);
template <class Value>
concept RecordList = ListOfAny<Value, QuadRecord, VertexRecord, ThreadId, Color, uint32_t, Vertex, Triangle>;

using CameraNumbers = std::array<float, sizeof(Camera) / sizeof(float)>;

template <class Value>
Json to_document(const Value& value) {
    if constexpr (HasFields<Value>) {
        Json object = Json::object();
        for_each_field(const_cast<Value&>(value),
                       [&](const char* name, const auto& field) { object[name] = to_document(field); });
        return object;
    } else if constexpr (Optional<Value> || std::is_same_v<Value, std::shared_ptr<const MeshMaterials>>) {
        return value ? to_document(*value) : Json();
    } else if constexpr (Variant<Value>) {
        return Json::array(
            {value.index(), std::visit([](const auto& each) { return to_document(each); }, value)});
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        return Json::binary(value);
    } else if constexpr (std::is_same_v<Value, std::shared_ptr<const Bytes>>) {
        return value ? Json::binary(*value) : Json();
    } else if constexpr (std::is_same_v<Value, Camera>) {
        return std::bit_cast<CameraNumbers>(value);
    } else if constexpr (std::is_same_v<Value, glm::vec4>) {
        return std::bit_cast<std::array<float, 4>>(value);
    } else if constexpr (RecordList<Value>) {
        return Json::binary(to_planes(std::as_bytes(std::span(value)), sizeof(value[0])));
    } else if constexpr (List<Value>) {
        Json array = Json::array();
        for (const auto& element : value) array.push_back(to_document(element));
        return array;
    } else {
        return value;
    }
}

template <class Value>
void from_document(const Json& document, Value& value) {
    if constexpr (HasFields<Value>) {
        for_each_field(value, [&](const char* name, auto& field) {
            if (const auto found = document.find(name); found != document.end()) from_document(*found, field);
        });
        if constexpr (requires { validate(value); }) validate(value);
    } else if constexpr (Optional<Value>) {
        if (!document.is_null()) from_document(document, value.emplace());
    } else if constexpr (Variant<Value>) {
        variant_from_document(document, value);
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        value = document.get_binary();
    } else if constexpr (std::is_same_v<Value, std::shared_ptr<const Bytes>>) {
        if (!document.is_null()) value = std::make_shared<const Bytes>(document.get_binary());
    } else if constexpr (std::is_same_v<Value, Camera>) {
        value = std::bit_cast<Camera>(document.get<CameraNumbers>());
    } else if constexpr (std::is_same_v<Value, glm::vec4>) {
        value = std::bit_cast<glm::vec4>(document.get<std::array<float, 4>>());
    } else if constexpr (std::is_same_v<Value, std::shared_ptr<const MeshMaterials>>) {
        std::optional<MeshMaterials> materials;
        from_document(document, materials);
        if (materials) value = share(std::move(*materials));
    } else if constexpr (RecordList<Value>) {
        value.resize(document.get_binary().size() / sizeof(value[0]));
        from_planes(document.get_binary(), sizeof(value[0]), std::as_writable_bytes(std::span(value)));
    } else if constexpr (List<Value>) {
        for (const Json& element : document) from_document(element, value.emplace_back());
    } else {
        document.get_to(value);
    }
}

}  // namespace

template <class Value>
std::string encode(const Value& value) {
    std::string bytes;
    Json::to_cbor(to_document(value), bytes);
    return bytes;
}

template <class Value>
Value decode(std::string_view bytes) {
    require_shallow_cbor(bytes);
    try {
        Value value;
        from_document(Json::from_cbor(bytes), value);
        return value;
    } catch (const Json::exception& error) {
        throw InputError("its data is damaged ({})", error.what());
    }
}

template std::string encode(const KernelResult&);
template std::string encode(const DrawResult&);
template std::string encode(const WorkerRequest&);
template std::string encode(const WorkerReply&);
template std::string encode(const Recording&);
template KernelResult decode(std::string_view);
template DrawResult decode(std::string_view);
template WorkerRequest decode(std::string_view);
template WorkerReply decode(std::string_view);
template Recording decode(std::string_view);

uint64_t cache_key(const GraphicsRequest& request) {
    const auto* draw = std::get_if<DrawRequest>(&request);
    return hash_text(encode(request), draw != nullptr ? draw->mesh->hash : 0);
}

uint64_t cache_key(const ComputeRequest& request) {
    ComputeRequest light = request;
    std::visit(
        [](auto& each) {
            if constexpr (requires { each.data; }) each.data.bytes.reset();
        },
        light);
    return hash_text(encode(light));
}

}  // namespace wg
