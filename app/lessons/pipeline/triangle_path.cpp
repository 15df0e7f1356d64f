#include "lessons/pipeline/triangle_path.h"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "analysis/wireframe.h"
#include "core/text.h"
#include "lessons/shared/quad_inspector.h"
#include "model/raster/model_draw.h"
#include "model/raster/raster.h"
#include "view/palette.h"

namespace wg {
namespace {

int64_t live_lanes(const UninitVector<QuadRecord>& quads) {
    int64_t lanes = 0;
    for (const QuadRecord& quad : quads) lanes += quad.live_count();
    return lanes;
}

std::set<uint32_t> warps_in(const UninitVector<QuadRecord>& quads) {
    std::set<uint32_t> warps;
    for (const QuadRecord& quad : quads) warps.insert(quad.first.warp);
    return warps;
}

// Says why the triangle is dropped. Empty if it is rasterised and covers a pixel.
std::string early_end(const TriangleCounts& fate) {
    if (fate.outside > 0) return "It lies outside the view, so it is culled.";
    if (fate.facing_away > 0) return "It faces away from the camera, so it is culled.";
    return fate.between_pixels > 0 ? "It covers no pixel's centre, so it makes no fragments." : "";
}

// A magnified square of pixels.
struct Window {
    Diagram& diagram;
    Box box;
    Pixel first;
    int side;

    float cell() const { return box.width / side; }
    Point place(Point at) const {
        return {box.x + (at.x - first.x) * cell(), box.y + (at.y - first.y) * cell()};
    }
    bool contains(Pixel at) const {
        return at.x >= first.x && at.y >= first.y && at.x < first.x + side && at.y < first.y + side;
    }

    void add_cell(Pixel at, Shape shape) const {
        if (!contains(at)) return;
        const Point corner = place({static_cast<float>(at.x), static_cast<float>(at.y)});
        shape.box = {corner.x + 1, corner.y + 1, cell() - 1, cell() - 1};
        shape.text_size = 0.8F * cell();
        shape.text_is_optional = true;
        if (cell() < 16) shape.text.clear();
        diagram.add(std::move(shape));
    }

    void add_rules(int every, Paint paint, float width) const {
        for (int i = 0; i <= side; ++i) {
            if ((first.x + i) % every == 0)
                diagram.add_line({box.x + cell() * i, box.y}, {box.x + cell() * i, box.y + box.height}, paint,
                                 width);
            if ((first.y + i) % every == 0)
                diagram.add_line({box.x, box.y + cell() * i}, {box.x + box.width, box.y + cell() * i}, paint,
                                 width);
        }
    }

    // Draws the edge, clipped to the box.
    void add_edge(Point from, Point to) const {
        from = place(from);
        to = place(to);
        float start = 0;
        float end = 1;
        for (const auto& [inside, change] : {std::pair(from.x - box.x, to.x - from.x),
                                             {box.x + box.width - from.x, from.x - to.x},
                                             {from.y - box.y, to.y - from.y},
                                             {box.y + box.height - from.y, from.y - to.y}}) {
            if (change > 0) start = std::max(start, -inside / change);
            if (change < 0) end = std::min(end, -inside / change);
            if (change == 0 && inside < 0) return;
        }
        const auto along = [&](float share) {
            return Point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
        };
        if (start < end) diagram.add_line(along(start), along(end), Ink::text, 2);
    }
};

Window window_on(Diagram& diagram, Box box, const TrianglePath& path, Extent size,
                 std::optional<Pixel> near) {
    constexpr float widest = 32;
    Point low{size.width / 2.0F, size.height / 2.0F};
    Point high = low;
    if (path.corners.size() == 3) {
        const auto [left, right] = std::ranges::minmax(path.corners, {}, &Point::x);
        const auto [top, bottom] = std::ranges::minmax(path.corners, {}, &Point::y);
        low = {left.x, top.y};
        high = {right.x, bottom.y};
    }
    const float extent = std::max(high.x - low.x, high.y - low.y) + 4;
    Point middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
    if (!(extent <= widest) || path.corners.size() < 3) {
        const Pixel at = near.value_or(path.covered.empty() ? Pixel() : path.covered.front().pixel(0));
        middle = {static_cast<float>(at.x), static_cast<float>(at.y)};
    }
    const int side = 2 * static_cast<int>(std::ceil(std::clamp(std::fmin(extent, widest), 8.0F, widest) / 2));
    const auto first = [&](float centre) {
        return 2 * static_cast<int>(std::lround((std::clamp(centre, -1e6F, 1e6F) - side / 2.0F) / 2));
    };
    return {diagram, box, {first(middle.x), first(middle.y)}, side};
}

void add_lanes(const Window& window, const TrianglePath& path, PipelineStage stage, const PixelMap& map) {
    const std::set<uint32_t> warps = warps_in(path.shaded);
    for (const QuadRecord& quad : path.shaded) {
        if (!window.contains(quad.pixel(0))) continue;
        const bool by_warp = stage == PipelineStage::pixel && path.warps.are_known();
        const Color color = by_warp
                                ? distinct_color(std::distance(warps.begin(), warps.find(quad.first.warp)))
                                : clear_color(2);
        for (int lane = 0; lane < quad_lanes; ++lane) {
            const Pixel at = quad.pixel(lane);
            const std::string number = by_warp ? std::to_string(quad.thread(lane).lane) : "";
            if (!quad.is_live(lane)) {
                if (stage == PipelineStage::quads || stage == PipelineStage::pixel)
                    window.add_cell(
                        at, {.fill = Ink::well, .stroke = color, .text = number, .tooltip = "A helper lane"});
            } else if (stage == PipelineStage::merge && quad.is_discarded(lane)) {
                window.add_cell(at, {.fill = discarded_color, .tooltip = "Discarded by the shader"});
            } else if (stage == PipelineStage::merge && map[at].triangle != path.triangle) {
                window.add_cell(at, {.fill = Ink::bad, .tooltip = "Written, and then overwritten"});
            } else {
                window.add_cell(at, {.fill = color, .text = number, .text_paint = text_color_on(color)});
            }
        }
    }
}

}  // namespace

TrianglePath::TrianglePath(const DrawRequest& request, const DrawResult& result, const PixelMap& map,
                           uint32_t index)
    : triangle(index), vertices(request.mesh->triangles.at(index)), warps(result.trace->warps) {
    Mesh alone{.triangles = {{0, 1, 2}}, .materials = request.mesh->materials};
    for (const uint32_t vertex : vertices) {
        alone.vertices.push_back(request.mesh->vertices[vertex]);
        if (const std::optional<Point> corner = project(request, vertex)) corners.push_back(*corner);
    }
    DrawResult modelled =
        model_draw(chips().front(), {.mesh = std::make_shared<const Mesh>(std::move(alone)),
                                     .camera = request.camera,
                                     .size = request.size,
                                     .state = {.cull_back = request.state.cull_back,
                                               .depth_test = false,
                                               .spares_double_sided = request.state.spares_double_sided},
                                     .wanted = {.trace = true}});
    fate = modelled.bounds->triangles;
    if (modelled.trace) covered = std::move(modelled.trace.value->quads);
    for (const QuadRecord& quad : result.trace->quads) {
        if (quad.triangle != index) continue;
        shaded.push_back(quad);
        for (int lane = 0; lane < quad_lanes; ++lane) {
            discarded += quad.is_live(lane) && quad.is_discarded(lane) ? 1 : 0;
            if (quad.writes(lane) && map[quad.pixel(lane)].triangle == index)
                seen.push_back(quad.pixel(lane));
        }
    }
    if (result.vertices && index < result.vertices->record_of_triangle.size()) {
        const uint32_t record = result.vertices->record_of_triangle[index];
        if (record < result.vertices->records.size()) vertex_thread = result.vertices->records[record].thread;
    }
}

std::string TrianglePath::words(PipelineStage stage) const {
    if (stage >= PipelineStage::cull && !early_end(fate).empty()) return early_end(fate);
    if (stage >= PipelineStage::early_z && shaded.empty())
        return "All of it is behind what was drawn before, so Early-Z drops it.";
    const int64_t fragments = live_lanes(shaded);
    switch (stage) {
        case PipelineStage::draw:
            return fmt::format("So far it is only three vertex indices: {}.", fmt::join(vertices, ", "));
        case PipelineStage::fetch:
            return fmt::format("Each index fetches {} bytes: a position, a normal and surface data.",
                               sizeof(Vertex));
        case PipelineStage::vertex:
            if (!vertex_thread)
                return "Its corners are shaded, but this device does not report by which warp.";
            return fmt::format("Its first corner is lane {} of vertex warp {}{}.", vertex_thread->lane,
                               with_commas(vertex_thread->warp),
                               warps.has_sm_ids ? fmt::format(", on SM {}", vertex_thread->sm) : "");
        case PipelineStage::cull:
            return fate.clipped > 0 ? "It crosses the near or far plane, and the part beyond is cut off."
                                    : "It is in view, so it is neither clipped nor culled.";
        case PipelineStage::tiles:
            return fmt::format("It touches {} of {}×{} pixels.",
                               count_of(static_cast<int64_t>(fate.tile_visits), "tile"), tile_size,
                               tile_size);
        case PipelineStage::raster:
            return fmt::format("It covers the centres of {}.", count_of(live_lanes(covered), "pixel"));
        case PipelineStage::early_z:
            return fmt::format(
                "{} of its {} pass.{}", with_commas(fragments), count_of(live_lanes(covered), "fragment"),
                fragments < live_lanes(covered) ? " The rest are behind what was drawn before." : "");
        case PipelineStage::quads:
            return fmt::format("It takes {}, with {} (hollow).", count_of(std::ssize(shaded), "quad"),
                               count_of(quad_lanes * std::ssize(shaded) - fragments, "helper lane"));
        case PipelineStage::pixel:
            if (!warps.are_known()) return warps.why_unknown;
            return fmt::format("Its quads are in {}, each with its own colour.",
                               count_of(std::ssize(warps_in(shaded)), "warp"));
        case PipelineStage::merge: break;
    }
    return fmt::format(
        "It {}writes {}. Still visible at the end of the frame: {}.",
        discarded > 0 ? fmt::format("discards {} (violet), and ", count_of(discarded, "fragment")) : "",
        count_of(fragments - discarded, "pixel"), with_commas(std::ssize(seen)));
}

std::optional<std::set<int>> TrianglePath::sms(PipelineStage stage) const {
    const PipelineStage last = !early_end(fate).empty() && fate.between_pixels == 0 ? PipelineStage::cull
                               : covered.empty()                                    ? PipelineStage::raster
                               : shaded.empty()                                     ? PipelineStage::early_z
                                                                                    : PipelineStage::merge;
    std::set<int> all;
    if (stage > last) return all;
    if (stage <= PipelineStage::cull && vertex_thread) all.insert(vertex_thread->sm);
    for (size_t i = 0; stage > PipelineStage::cull && i < shaded.size(); ++i) all.insert(shaded[i].first.sm);
    return warps.has_sm_ids && !all.empty() ? std::optional(all) : std::nullopt;
}

uint32_t triangle_worth_following(const DrawRequest& request, const Trace& trace, const PixelMap& map) {
    struct Tally {
        int quads = 0;
        int shaded = 0;
        int seen = 0;
    };
    std::vector<Tally> tallies(request.mesh->triangles.size());
    const std::vector<float> areas = triangle_areas(request);
    for (const QuadRecord& quad : trace.quads) {
        Tally& tally = tallies[quad.triangle];
        ++tally.quads;
        tally.shaded += quad.live_count();
        for (int lane = 0; lane < quad_lanes; ++lane)
            tally.seen += quad.writes(lane) && map[quad.pixel(lane)].triangle == quad.triangle;
    }
    const auto merit = [&](const Tally& tally) {
        constexpr double handy_quads = 12;
        if (tally.seen == 0) return -1e9;
        const bool is_partly_rejected = areas[&tally - tallies.data()] > 1.2 * tally.shaded + 3;
        return static_cast<double>(tally.seen) / tally.quads + (is_partly_rejected ? 1.5 : 0) +
               (tally.seen < tally.shaded ? 0.5 : 0) - std::abs(std::log2(tally.quads / handy_quads));
    };
    return std::ranges::max_element(tallies, {}, merit) - tallies.begin();
}

void add_close_up(Diagram& diagram, Box box, const TrianglePath& path, PipelineStage stage,
                  const PixelMap& map, std::optional<Pixel> near) {
    const Window window = window_on(diagram, box, path, map.size, near);
    diagram.add({.box = box, .fill = Ink::well, .stroke = Ink::faint});
    if (stage >= PipelineStage::raster) window.add_rules(1, Ink::faint, 1);
    for (size_t i = 0;
         (stage == PipelineStage::raster || stage == PipelineStage::early_z) && i < path.covered.size();
         ++i) {
        for (int lane = 0; lane < quad_lanes; ++lane) {
            if (path.covered[i].is_live(lane))
                window.add_cell(path.covered[i].pixel(lane),
                                {.fill = stage == PipelineStage::raster ? Ink::accent : Ink::bad});
        }
    }
    if (stage >= PipelineStage::early_z) add_lanes(window, path, stage, map);
    if (stage == PipelineStage::tiles) window.add_rules(tile_size, Ink::warning, 3);
    if (stage == PipelineStage::quads) window.add_rules(2, Ink::muted, 2);
    if (stage < PipelineStage::vertex) {
        // The triangle has no screen position yet.
        for (int i = 0; i < 3; ++i)
            diagram.add({.box = {box.x + 20, box.y + box.height * (0.14F + 0.26F * i), box.width - 40,
                                 box.height * 0.2F},
                         .fill = Ink::faint,
                         .rounding = 4,
                         .text = fmt::format("{} {}", stage == PipelineStage::draw ? "Index" : "Vertex",
                                             path.vertices[i]),
                         .text_size = 25});
        return;
    }
    for (size_t i = 0; i < path.corners.size(); ++i) {
        const Point corner = path.corners[i];
        if (stage > PipelineStage::vertex && path.corners.size() == 3)
            window.add_edge(corner, path.corners[(i + 1) % 3]);
        const Point at = window.place(corner);
        if (stage <= PipelineStage::cull && at.x > box.x && at.y > box.y && at.x < box.x + box.width &&
            at.y < box.y + box.height)
            diagram.add({.box = {at.x - 7, at.y - 7, 14, 14},
                         .fill = Ink::warning,
                         .rounding = 7,
                         .tooltip = fmt::format("Vertex {} lands at {:.2f}, {:.2f}", path.vertices[i],
                                                corner.x, corner.y)});
    }
}

}  // namespace wg
