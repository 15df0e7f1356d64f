#pragma once

#include "requests/wire/encoding.h"
#include "requests/wire/field_list.h"
#include "scene/mesh_materials.h"

// Each type's fields, listed once for encoding, decoding and cache keys. The field names of results are part
// of the recording format, and must not change.
namespace wg::wire {

// Common types.

inline auto fields(Extent& v) {
    return field_list(v, named("width", v.width), named("height", v.height));
}

inline auto fields(Shape3& v) {
    return field_list(v, named("x", v.x), named("y", v.y), named("z", v.z));
}

inline auto fields(Pixel& v) {
    return field_list(v, named("x", v.x), named("y", v.y));
}

template <class Value>
auto fields(OrReason<Value>& v) {
    return field_list(v, named("value", v.value), named("reason", v.reason));
}

template <class Value>
auto fields(Grid<Value>& v) {
    return field_list(v, named("size", v.size), named("values", v.values));
}

inline auto fields(Workload& v) {
    return field_list(v, named("name", v.name), named("settings", v.settings));
}

inline auto fields(Provenance& v) {
    return field_list(v, named("source", v.source), named("device", v.device), named("driver", v.driver),
                      named("date", v.date), named("on_cpu", v.on_cpu), named("api", v.api),
                      left_out(v.older_source));
}

inline auto fields(DeviceInfo& v) {
    return field_list(v, named("provenance", v.provenance), named("language", v.language),
                      named("sm_count", v.sm_count), named("l2_bytes", v.l2_bytes),
                      named("memory_bytes", v.memory_bytes), named("architecture", v.architecture));
}

// Graphics requests. A mesh is identified by its hash.

inline auto fields(DrawState& v) {
    return field_list(v, named("cull_back", v.cull_back), named("depth_test", v.depth_test),
                      named("depth_write", v.depth_write), named("prepass", v.prepass),
                      named("effect", v.effect), named("force_early", v.force_early), named("blend", v.blend),
                      named("alpha_to_coverage", v.alpha_to_coverage), named("samples", v.samples),
                      named("equal_test", v.equal_test), named("spares_double_sided", v.spares_double_sided),
                      named("alpha_test", v.alpha_test));
}

inline auto fields(Branching& v) {
    return field_list(v, named("pattern", v.pattern), named("cell", v.cell), named("sorted", v.sorted),
                      named("branchless", v.branchless), named("ends", v.ends));
}

inline auto fields(Material& v) {
    return field_list(v, named("steps", v.steps), named("mipmapped", v.mipmapped),
                      named("branching", v.branching));
}

inline auto fields(DrawOutputs& v) {
    return field_list(v, named("trace", v.trace), named("vertices", v.vertices), named("image", v.image),
                      named("cost", v.cost), named("clock", v.clock), named("tiles", v.tiles),
                      named("fates", v.fates), named("summary", v.summary), named("excerpt", v.excerpt));
}

inline auto fields(Texture& v) {
    return field_list(v, named("image", v.image), named("wrap_u", v.wrap_u), named("wrap_v", v.wrap_v),
                      named("is_nearest", v.is_nearest), left_out(v.mip_maps));
}

inline auto fields(SurfaceMaterial& v) {
    return field_list(v, named("color", v.color), named("texture", v.texture),
                      named("alpha_mode", v.alpha_mode), named("alpha_cutoff", v.alpha_cutoff),
                      named("is_double_sided", v.is_double_sided));
}

inline auto fields(MeshMaterials& v) {
    return field_list(v, named("materials", v.materials), named("textures", v.textures), left_out(v.hash));
}

inline auto fields(Mesh& v) {
    return field_list(v, named("vertices", v.vertices), named("triangles", v.triangles),
                      named("materials", v.materials), left_out(v.not_finite), left_out(v.without_area),
                      left_out(v.hash), left_out(v.center), left_out(v.radius));
}

inline auto fields(DrawRequest& v) {
    return field_list(v, named("camera", v.camera), named("workload", v.workload), named("size", v.size),
                      named("state", v.state), named("wanted", v.wanted), named("material", v.material),
                      named("sources", v.sources), left_out(v.mesh));
}

inline auto fields(DispatchRequest& v) {
    return field_list(v, named("workload", v.workload), named("size", v.size), named("block", v.block),
                      named("sources", v.sources));
}

inline auto fields(MediaFile& v) {
    return field_list(v, named("name", v.name), named("bytes", v.bytes));
}

inline auto fields(ShaderChannel& v) {
    return field_list(v, named("kind", v.kind), named("pass", v.pass), named("files", v.files),
                      named("black", v.black), named("filter", v.filter), named("repeats", v.repeats),
                      named("flips", v.flips), named("is_srgb", v.is_srgb));
}

inline auto fields(ShaderPass& v) {
    return field_list(v, named("name", v.name), named("files", v.files), named("channels", v.channels));
}

inline auto fields(ShaderInputs& v) {
    return field_list(v, named("seconds", v.seconds), named("mouse", v.mouse), named("line", v.line),
                      named("loop_budget", v.loop_budget), named("file", v.file), named("pass", v.pass),
                      named("passes", v.passes), named("language", v.language), named("entry", v.entry),
                      named("uniforms", v.uniforms));
}

inline auto fields(UserShaderRequest& v) {
    return field_list(v, named("workload", v.workload), named("size", v.size), named("sources", v.sources),
                      named("inputs", v.inputs));
}

// Graphics results.

inline auto fields(Warps& v) {
    return field_list(v, named("count", v.count), named("width", v.width), named("has_sm_ids", v.has_sm_ids),
                      named("why_unknown", v.why_unknown), named("widths", v.widths),
                      named("widths_are_inferred", v.widths_are_inferred));
}

inline auto fields(TraceSummary& v) {
    return field_list(v, named("warp_width", v.warp_width),
                      named("quads_by_live_lanes", v.quads_by_live_lanes), named("pixels", v.pixels));
}

inline auto fields(Trace& v) {
    return field_list(v, named("size", v.size), named("warps", v.warps), named("quads", v.quads),
                      named("has_clock", v.has_clock), named("summary", v.summary));
}

inline auto fields(VertexTrace& v) {
    return field_list(v, named("warps", v.warps), named("records", v.records),
                      named("record_of_triangle", v.record_of_triangle),
                      named("untraced_runs", v.untraced_runs));
}

inline auto fields(ThreadTrace& v) {
    return field_list(v, named("warps", v.warps), named("block", v.block), named("threads", v.threads));
}

inline auto fields(Cost& v) {
    return field_list(v, named("invocations", v.invocations), named("samples_passed", v.samples_passed),
                      named("milliseconds", v.milliseconds),
                      named("vertex_invocations", v.vertex_invocations));
}

inline auto fields(LaneUse& v) {
    return field_list(v, named("active", v.active), named("issued", v.issued));
}

inline auto fields(ShaderLine& v) {
    return field_list(v, named("line", v.line), named("kind", v.kind), named("lanes", v.lanes),
                      named("file", v.file));
}

inline auto fields(ShaderUniform& v) {
    return field_list(v, named("name", v.name), named("kind", v.kind), named("values", v.values),
                      named("is_unset", v.is_unset));
}

inline auto fields(ShaderTexture& v) {
    return field_list(v, named("pass", v.pass), named("name", v.name), named("channel", v.channel),
                      named("kind", v.kind), named("is_guess", v.is_guess));
}

inline auto fields(PassCounts& v) {
    return field_list(v, named("warps", v.warps), named("divergent_warps", v.divergent_warps),
                      named("lanes", v.lanes));
}

inline auto fields(ShaderProfile& v) {
    return field_list(v, named("warp_size", v.warp_widths), named("warps", v.warps),
                      named("divergent_warps", v.divergent_warps), named("lanes", v.lanes),
                      named("lines", v.lines), named("percent", v.percent),
                      named("changed_pixels", v.changed_pixels), named("passes", v.passes),
                      named("uniforms", v.uniforms), named("textures", v.textures), named("notes", v.notes),
                      named("has_feedback", v.has_feedback), named("is_compute", v.is_compute));
}

inline auto fields(DrawResult& v) {
    return field_list(v, named("device", v.device), named("trace", v.trace), named("vertices", v.vertices),
                      named("threads", v.threads), named("cost", v.cost), named("toy", v.profile),
                      named("size", v.size), named("tiles", v.tiles), named("image", v.image),
                      left_out(v.bounds));
}

// Compute requests.

inline auto fields(BufferSpec& v) {
    return field_list(v, named("bytes", v.bytes), named("fill", v.fill), named("read_back", v.read_back),
                      named("contents", v.contents), named("padding", v.padding));
}

inline auto fields(TensorMap& v) {
    return field_list(v, named("buffer", v.buffer), named("element_bytes", v.element_bytes),
                      named("matrix", v.matrix), named("box", v.box));
}

inline auto fields(Launch& v) {
    return field_list(v, named("kernel", v.kernel), named("defines", v.defines), named("grid", v.grid),
                      named("block", v.block), named("buffers", v.buffers), named("numbers", v.numbers),
                      named("grid_depth", v.grid_depth), named("block_depth", v.block_depth),
                      named("shared_bytes", v.shared_bytes), named("tensor_maps", v.tensor_maps));
}

inline auto fields(LibraryCall& v) {
    return field_list(v, named("kind", v.kind), named("matrix", v.matrix), named("buffers", v.buffers));
}

inline auto fields(RepeatedLaunch& v) {
    return field_list(v, named("launch", v.launch), named("count", v.count), named("as_graph", v.as_graph));
}

inline auto fields(LaunchSequence& v) {
    return field_list(v, named("launches", v.launches), named("shown", v.shown));
}

inline auto fields(HostTransfer& v) {
    return field_list(v, named("launch", v.launch), named("bytes", v.bytes), named("chunks", v.chunks),
                      named("pinned", v.pinned));
}

inline auto fields(HostTimedSum& v) {
    return field_list(v, named("launch", v.launch), named("method", v.method));
}

inline auto fields(Timing& v) {
    return field_list(v, named("batches", v.batches), named("launches", v.launches));
}

inline auto fields(KernelRequest& v) {
    return field_list(v, named("workload", v.workload), named("sources", v.sources),
                      named("buffers", v.buffers), named("prepare", v.prepare),
                      named("operation", v.operation), named("check", v.check), named("timing", v.timing),
                      named("sizes", v.sizes), named("counters", v.counters));
}

inline auto fields(CompileRequest& v) {
    return field_list(v, named("workload", v.workload), named("sources", v.sources),
                      named("kernel", v.kernel), named("defines", v.defines));
}

inline auto fields(OccupancyRequest& v) {
    return field_list(v, named("workload", v.workload), named("sources", v.sources),
                      named("launch", v.launch));
}

inline auto fields(UserLaunch& v) {
    return field_list(v, named("kernel", v.kernel), named("grid", v.grid), named("block", v.block),
                      named("shared_bytes", v.shared_bytes), named("values", v.values));
}

inline auto fields(LaunchData& v) {
    return field_list(v, named("bytes", v.bytes), named("hash", v.hash));
}

inline auto fields(UserKernelRequest& v) {
    return field_list(v, named("workload", v.workload), named("sources", v.sources),
                      named("launch", v.launch), named("data", v.data), named("code", v.code),
                      named("profile", v.profile));
}

inline auto fields(UserCountersRequest& v) {
    return field_list(v, named("workload", v.workload), named("sources", v.sources),
                      named("launch", v.launch), named("data", v.data), named("counters", v.counters));
}

inline auto fields(UserCompileRequest& v) {
    return field_list(v, named("workload", v.workload), named("sources", v.sources),
                      named("kernel", v.kernel), named("ptx", v.ptx));
}

inline auto fields(UserSourceRequest& v) {
    return field_list(v, named("workload", v.workload), named("sources", v.sources));
}

// Compute results.

inline auto fields(Span& v) {
    return field_list(v, named("chunk", v.chunk), named("stage", v.stage), named("start_ms", v.start_ms),
                      named("end_ms", v.end_ms));
}

inline auto fields(Residency& v) {
    return field_list(v, named("registers", v.registers), named("shared_bytes", v.shared_bytes),
                      named("blocks_per_sm", v.blocks_per_sm));
}

inline auto fields(CompilerOutput& v) {
    return field_list(v, named("compiler", v.compiler), named("architecture", v.architecture),
                      named("ptx", v.ptx), named("debug_ptx", v.debug_ptx), named("log", v.log),
                      left_out(v.cubin));
}

inline auto fields(CodeReport& v) {
    return field_list(v, named("registers", v.registers), named("stack_bytes", v.stack_bytes),
                      named("spill_store_bytes", v.spill_store_bytes),
                      named("spill_load_bytes", v.spill_load_bytes), named("shared_bytes", v.shared_bytes),
                      left_out(v.provenance), left_out(v.ptx), left_out(v.sass));
}

inline auto fields(MemoryUse& v) {
    return field_list(v, named("requests", v.requests), named("cost", v.cost),
                      named("least_cost", v.least_cost), named("offsets", v.offsets), named("bytes", v.bytes),
                      named("is_store", v.is_store));
}

inline auto fields(KernelLine& v) {
    return field_list(v, named("line", v.line), named("lanes", v.lanes), named("shared", v.shared),
                      named("global", v.global));
}

inline auto fields(KernelProfile& v) {
    return field_list(v, named("lines", v.lines), named("logged_blocks", v.logged_blocks),
                      named("is_complete", v.is_complete));
}

inline auto fields(KernelResult& v) {
    return field_list(v, named("device", v.device), named("sizes", v.sizes), named("warp_size", v.warp_size),
                      named("wrong_elements", v.wrong_elements), named("milliseconds", v.milliseconds),
                      named("counters", v.counters), named("ptx", v.ptx), named("sass", v.sass),
                      named("outputs", v.outputs), named("residency", v.residency),
                      named("timeline", v.timeline), named("code", v.code), named("profile", v.profile),
                      named("compiled", v.compiled), left_out(v.model));
}

// Messages and files.

inline auto fields(WorkerRequest& v) {
    return field_list(v, named("graphics", v.graphics), named("compute", v.compute),
                      named("kernel", v.kernel), named("draw", v.draw), named("mesh_hash", v.mesh_hash),
                      named("mesh", v.mesh), named("compile_ahead", v.compile_ahead));
}

inline auto fields(WorkerReply& v) {
    return field_list(v, named("device", v.device), named("result", v.result), named("draw", v.draw),
                      named("needs_mesh", v.needs_mesh), named("error", v.error),
                      named("is_bad_input", v.is_bad_input), named("is_miss", v.is_miss),
                      named("leaving", v.is_exiting), named("is_compile_error", v.is_compile_error));
}

inline auto fields(RecordedResult& v) {
    return field_list(v, named("lesson", v.lesson), named("workload", v.workload), named("device", v.device),
                      named("source_hash", v.source_hash), named("launch_hash", v.launch_hash),
                      named("geometry_sums", v.geometry_sums), named("is_draw", v.is_draw),
                      named("result", v.result));
}

inline auto fields(Recording& v) {
    return field_list(v, named("results", v.results));
}

}  // namespace wg::wire
