#include "requests/wire/validate.h"

#include <algorithm>

#include "core/error.h"
#include "scene/image_file.h"
#include "scene/mesh_materials.h"

namespace wg {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) throw InputError("its data is damaged ({})", otherwise);
}

bool is_in(const Warps& warps, const ThreadId& thread) {
    return thread.warp < warps.count && thread.lane < warps.width_of(thread.warp);
}

// Limits the warp count by the number of records. The limit is loose, as a few warps may have no record.
void require_warps(const Warps& warps, size_t records) {
    constexpr int widest = 128;
    require(warps.width >= 0 && warps.width <= widest && warps.count <= 2 * records + widest,
            "impossible warps");
    require((warps.widths.empty() || warps.widths.size() == warps.count) &&
                std::ranges::all_of(warps.widths, [&](int width) { return width <= warps.width; }),
            "impossible warp widths");
}

}  // namespace

void require_shallow_cbor(std::string_view bytes) {
    constexpr size_t deepest = 64;
    enum Kind : uint8_t { binary = 2, text = 3, array = 4, map = 5, tag = 6 };
    constexpr unsigned first_long_form = 24;
    std::vector<uint64_t> items_left{1};  // at each depth
    for (size_t at = 0; !items_left.empty();) {
        if (items_left.back()-- == 0) {
            items_left.pop_back();
            continue;
        }
        require(at < bytes.size(), "cut short");
        const auto head = static_cast<uint8_t>(bytes[at++]);
        const unsigned kind = head >> 5;
        const unsigned form = head & 31U;
        require(kind != tag && form < first_long_form + 4, "an unknown kind of item");
        const size_t width = form < first_long_form ? 0 : size_t{1} << (form - first_long_form);
        uint64_t length = width == 0 ? form : 0;
        for (const char byte : bytes.substr(at, width)) length = length << 8 | static_cast<uint8_t>(byte);
        at += width;
        const bool has_length = kind >= binary && kind <= map;
        require(at <= bytes.size() && (!has_length || length <= bytes.size() - at), "cut short");
        if (kind == binary || kind == text) at += length;
        if (kind == array || kind == map) items_left.push_back(kind == map ? 2 * length : length);
        require(items_left.size() <= deepest, "nested too deeply");
    }
}

void validate(const Extent& size) {
    require(size.width >= 0 && size.height >= 0, "a negative size");
}

void validate(const Provenance& provenance) {
    require(provenance.source >= Source::measured && provenance.source <= Source::modelled,
            "an unknown source");
}

void require_filled(Extent size, size_t values) {
    require(size.area() == values, "an image of the wrong size");
}

void validate(const MeshMaterials& materials) {
    require(!materials.materials.empty(), "an empty list of materials");
    for (const SurfaceMaterial& each : materials.materials) {
        require(each.texture >= -1 && each.texture < std::ssize(materials.textures), "a missing texture");
        require(each.alpha_mode >= AlphaMode::opaque && each.alpha_mode <= AlphaMode::blend,
                "an unknown alpha mode");
    }
    for (const Texture& each : materials.textures) {
        const Extent size = each.image.size;
        require(size.area() > 0 && std::max(size.width, size.height) <= largest_texture_side,
                "a texture of an impossible size");
        for (const Wrap wrap : {each.wrap_u, each.wrap_v})
            require(wrap >= Wrap::repeat && wrap <= Wrap::mirror, "an unknown way to wrap a texture");
    }
}

void validate(const Mesh& mesh) {
    require(std::ranges::all_of(
                mesh.triangles,
                [&](const Triangle& corners) { return std::ranges::max(corners) < mesh.vertices.size(); }),
            "a triangle with no vertex");
    if (!mesh.materials) return;
    const auto count = static_cast<float>(mesh.materials->materials.size());
    require(std::ranges::all_of(
                mesh.vertices,
                [&](const Vertex& vertex) { return vertex.surface.z >= 0 && vertex.surface.z < count; }),
            "a vertex with no material");
}

void validate(const Trace& trace) {
    require(std::max(trace.size.width, trace.size.height) <= largest_image_side, "too large an image");
    const std::optional<TraceSummary>& summary = trace.summary;
    require(!summary || (summary->quads_by_live_lanes.size() == quad_lanes &&
                         summary->quads() <= trace_budget_quads &&
                         (summary->pixels.empty() || summary->pixels.size == trace.size)),
            "an impossible summary");
    require_warps(trace.warps, summary ? summary->quads() : trace.quads.size());
    require(std::ranges::all_of(trace.quads,
                                [&](const QuadRecord& quad) {
                                    return quad.live > 0 && quad.live <= 0xF &&
                                           is_in(trace.warps, quad.first);
                                }),
            "an impossible quad");
}

void validate(const VertexTrace& trace) {
    require_warps(trace.warps, trace.records.size());
    require(std::ranges::all_of(
                trace.records, [&](const VertexRecord& record) { return is_in(trace.warps, record.thread); }),
            "a vertex in no warp");
}

void validate(const ThreadTrace& trace) {
    require_warps(trace.warps, trace.threads.values.size());
    require(trace.block.area() > 0 &&
                std::ranges::all_of(trace.threads.values,
                                    [&](const ThreadId& thread) { return is_in(trace.warps, thread); }),
            "a thread in no warp");
}

void validate(const DrawResult& result) {
    require(std::max(result.size.width, result.size.height) <= largest_image_side, "too large an image");
    if (result.cost && result.cost->milliseconds) require(!result.cost->milliseconds->empty(), "no times");
}

void validate(const KernelResult& result) {
    require(!result.milliseconds || !result.milliseconds->empty(), "no times");
}

}  // namespace wg
