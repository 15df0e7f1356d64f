#include "trace/encoding.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/hash.h"
#include "trace/planes.h"

namespace wg {
namespace {

using Json = nlohmann::json;

template <class Value>
Json to_document(const Value& value);
template <class Value>
void from_document(const Json& document, Value& value);

// Each type's fields, listed once for both directions. These names are the file format.
// clang-format off
void fields(Extent& v, auto&& field) { field("width", v.width); field("height", v.height); }
void fields(Workload& v, auto&& field) { field("name", v.name); field("settings", v.settings); }
template <class Value>
void fields(Maybe<Value>& v, auto&& field) { field("value", v.value); field("reason", v.reason); }
template <class Value>
void fields(Grid<Value>& v, auto&& field) { field("size", v.size); field("values", v.values); }
// clang-format on

void fields(Provenance& v, auto&& field) {
    field("source", v.source);
    field("device", v.device);
    field("driver", v.driver);
    field("date", v.date);
    field("on_cpu", v.on_cpu);
    field("api", v.api);
}

void fields(DeviceInfo& v, auto&& field) {
    field("provenance", v.provenance);
    field("language", v.language);
    field("sm_count", v.sm_count);
    field("l2_bytes", v.l2_bytes);
    field("memory_bytes", v.memory_bytes);
    field("architecture", v.architecture);
}

void fields(Warps& v, auto&& field) {
    field("count", v.count);
    field("width", v.width);
    field("has_sm_ids", v.has_sm_ids);
    field("why_unknown", v.why_unknown);
}

void fields(Trace& v, auto&& field) {
    field("size", v.size);
    field("warps", v.warps);
    field("quads", v.quads);
    field("has_clock", v.has_clock);
}

void fields(VertexTrace& v, auto&& field) {
    field("warps", v.warps);
    field("records", v.records);
    field("record_of_triangle", v.record_of_triangle);
}

void fields(ThreadTrace& v, auto&& field) {
    field("warps", v.warps);
    field("block", v.block);
    field("threads", v.threads);
}

void fields(Cost& v, auto&& field) {
    field("invocations", v.invocations);
    field("samples_passed", v.samples_passed);
    field("milliseconds", v.milliseconds);
}

void fields(DrawState& v, auto&& field) {
    field("cull_back", v.cull_back);
    field("depth_test", v.depth_test);
    field("depth_write", v.depth_write);
    field("prepass", v.prepass);
    field("effect", v.effect);
    field("force_early", v.force_early);
    field("blend", v.blend);
    field("alpha_to_coverage", v.alpha_to_coverage);
    field("samples", v.samples);
}

void fields(Branching& v, auto&& field) {
    field("pattern", v.pattern);
    field("cell", v.cell);
    field("sorted", v.sorted);
    field("branchless", v.branchless);
    field("ends", v.ends);
}

void fields(Material& v, auto&& field) {
    field("steps", v.steps);
    field("mipmapped", v.mipmapped);
    field("branching", v.branching);
}

void fields(DrawOutputs& v, auto&& field) {
    field("trace", v.trace);
    field("vertices", v.vertices);
    field("image", v.image);
    field("cost", v.cost);
    field("threads", v.threads);
    field("clock", v.clock);
    field("tiles", v.tiles);
}

void fields(Mesh& v, auto&& field) {
    field("vertices", v.vertices);
    field("triangles", v.triangles);
}

// All but the mesh, which goes by its hash.
void fields(DrawRequest& v, auto&& field) {
    field("camera", v.camera);
    field("workload", v.workload);
    field("size", v.size);
    field("state", v.state);
    field("wanted", v.wanted);
    field("material", v.material);
    field("asked", v.asked);
    field("sources", v.sources);
}

void fields(DrawResult& v, auto&& field) {
    field("device", v.device);
    field("trace", v.trace);
    field("vertices", v.vertices);
    field("threads", v.threads);
    field("cost", v.cost);
    field("size", v.size);
    field("tiles", v.tiles);
    field("image", v.image);
}

void fields(BufferSpec& v, auto&& field) {
    field("bytes", v.bytes);
    field("fill", v.fill);
    field("read_back", v.read_back);
    field("contents", v.contents);
}

void fields(Trip& v, auto&& field) {
    field("bytes", v.bytes);
    field("chunks", v.chunks);
    field("pinned", v.pinned);
}

void fields(Span& v, auto&& field) {
    field("chunk", v.chunk);
    field("stage", v.stage);
    field("start_ms", v.start_ms);
    field("end_ms", v.end_ms);
}

void fields(Residency& v, auto&& field) {
    field("registers", v.registers);
    field("shared_bytes", v.shared_bytes);
    field("blocks_per_sm", v.blocks_per_sm);
}

void fields(Launch& v, auto&& field) {
    field("kernel", v.kernel);
    field("defines", v.defines);
    field("grid", v.grid);
    field("block", v.block);
    field("buffers", v.buffers);
    field("numbers", v.numbers);
    field("kind", v.kind);
    field("repeats", v.repeats);
    field("as_graph", v.as_graph);
    field("trip", v.trip);
    field("grid_depth", v.grid_depth);
    field("block_depth", v.block_depth);
    field("host", v.host);
}

void fields(Timing& v, auto&& field) {
    field("batches", v.batches);
    field("launches", v.launches);
}

void fields(KernelRequest& v, auto&& field) {
    field("workload", v.workload);
    field("sources", v.sources);
    field("buffers", v.buffers);
    field("prepare", v.prepare);
    field("step", v.step);
    field("check", v.check);
    field("timing", v.timing);
    field("sizes", v.sizes);
    field("counters", v.counters);
    field("compile_ahead", v.compile_ahead);
    field("asks_hopper_recording", v.asks_hopper_recording);
}

void fields(KernelResult& v, auto&& field) {
    field("device", v.device);
    field("sizes", v.sizes);
    field("warp_size", v.warp_size);
    field("wrong_elements", v.wrong_elements);
    field("milliseconds", v.milliseconds);
    field("counters", v.counters);
    field("ptx", v.ptx);
    field("sass", v.sass);
    field("outputs", v.outputs);
    field("residency", v.residency);
    field("timeline", v.timeline);
}

void fields(WorkerRequest& v, auto&& field) {
    field("graphics", v.graphics);
    field("compute", v.compute);
    field("kernel", v.kernel);
    field("draw", v.draw);
    field("mesh_hash", v.mesh_hash);
    field("mesh", v.mesh);
}

void fields(WorkerReply& v, auto&& field) {
    field("device", v.device);
    field("result", v.result);
    field("draw", v.draw);
    field("needs_mesh", v.needs_mesh);
    field("error", v.error);
    field("is_bad_input", v.is_bad_input);
    field("is_miss", v.is_miss);
    field("leaving", v.leaving);
}

void fields(RecordedResult& v, auto&& field) {
    field("lesson", v.lesson);
    field("workload", v.workload);
    field("device", v.device);
    field("source_hash", v.source_hash);
    field("is_draw", v.is_draw);
    field("result", v.result);
}

void fields(Recording& v, auto&& field) {
    field("results", v.results);
}

template <class Value>
concept HasFields = requires(Value value) { fields(value, [](const char*, auto&) {}); };

template <class Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

template <class Value>
concept List = std::is_same_v<Value, std::vector<typename Value::value_type>>;

// Long lists of these are stored as byte planes.
template <class Value, class... Elements>
concept ListOfAny = (std::is_same_v<Value, std::vector<Elements>> || ...);
template <class Value>
concept RecordList = ListOfAny<Value, QuadRecord, VertexRecord, ThreadId, Color, uint32_t, Vertex, Triangle>;

using CameraNumbers = std::array<float, sizeof(Camera) / sizeof(float)>;

template <class Value>
Json to_document(const Value& value) {
    if constexpr (HasFields<Value>) {
        Json object = Json::object();
        fields(const_cast<Value&>(value),
               [&](const char* name, const auto& field) { object[name] = to_document(field); });
        return object;
    } else if constexpr (Optional<Value>) {
        return value ? to_document(*value) : Json();
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        return Json::binary(value);
    } else if constexpr (std::is_same_v<Value, Camera>) {
        return std::bit_cast<CameraNumbers>(value);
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
        fields(value, [&](const char* name, auto& field) {
            if (const auto found = document.find(name); found != document.end()) from_document(*found, field);
        });
    } else if constexpr (Optional<Value>) {
        if (!document.is_null()) from_document(document, value.emplace());
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        value = document.get_binary();
    } else if constexpr (std::is_same_v<Value, Camera>) {
        value = std::bit_cast<Camera>(document.get<CameraNumbers>());
    } else if constexpr (RecordList<Value>) {
        value = elements_of<typename Value::value_type>(from_planes(document.get_binary(), sizeof(value[0])));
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
    try {
        Value value;
        from_document(Json::from_cbor(bytes), value);
        return value;
    } catch (const Json::exception& error) {
        throw InputError("its data is damaged ({})", error.what());
    }
}

template std::string encode(const KernelRequest&);
template std::string encode(const KernelResult&);
template std::string encode(const DrawResult&);
template std::string encode(const WorkerRequest&);
template std::string encode(const WorkerReply&);
template std::string encode(const Recording&);
template KernelRequest decode(std::string_view);
template KernelResult decode(std::string_view);
template DrawResult decode(std::string_view);
template WorkerRequest decode(std::string_view);
template WorkerReply decode(std::string_view);
template Recording decode(std::string_view);

uint64_t fingerprint(const DrawRequest& request) {
    return hash_text(encode(request), request.mesh ? request.mesh->hash : 0);
}

uint64_t fingerprint(KernelRequest request) {
    request.compile_ahead.clear();
    return hash_text(encode(request));
}

}  // namespace wg
