#include "lessons/earlyz/fates.h"

#include <cmath>

#include "analysis/overdraw.h"
#include "analysis/pixel_walk.h"
#include "core/text.h"
#include "lessons/shared/quad_inspector.h"
#include "lessons/shared/warp_inspector.h"
#include "requests/run_state.h"
#include "view/palette.h"

namespace wg {
namespace {

int fragments_in(const PixelFates& fates) {
    return fates.failed + fates.discarded + fates.written + fates.blended;
}

// The blended triangles come last.
uint32_t first_blended(const DrawRequest& request) {
    const std::vector<MaterialRun> runs = material_runs(request);
    const auto found = std::ranges::find(runs, AlphaMode::blend, &MaterialRun::alpha_mode);
    return found != runs.end() ? found->first : UINT32_MAX;
}

}  // namespace

bool may_discard(const DrawRequest& request) {
    return request.state.has_discard_effect() || has_material(*request.mesh, AlphaMode::mask);
}

DrawResultPtr modelled_fates(Gpu& gpu, DrawRequest request) {
    request.wanted = {.fates = true};
    return gpu.draw(request, {DrawSource::model}).results.front();
}

uint64_t total_of(const Grid<PixelFates>& fates, uint16_t PixelFates::* fate) {
    uint64_t total = 0;
    for (const PixelFates& each : fates.values) total += each.*fate;
    return total;
}

Grid<float> heat_of_fate(const Grid<PixelFates>& fates, uint16_t PixelFates::* fate) {
    return Grid<float>::of(fates.size, [&](size_t i) {
        return fragments_in(fates.values[i]) > 0 ? static_cast<float>(fates.values[i].*fate) : NAN;
    });
}

Grid<float> wasted_runs(const DrawRequest& request, const Trace& counted, const Trace& early) {
    Grid<float> wasted = overdraw_of(counted, Lanes::shading);
    if (!request.mesh->materials) {
        for (float& count : wasted.values) count = count > 0 ? count - 1 : NAN;
        return wasted;
    }
    const Grid<PixelFates> shown = fold_quads(
        early, PixelFates(),
        [blended = first_blended(request)](const QuadRecord& quad, uint32_t lanes, const auto& fates_of) {
            for (int lane = 0; lane < quad_lanes; ++lane) {
                if ((lanes >> lane & 1) == 0 || !quad.writes(lane)) continue;
                if (quad.triangle >= blended) {
                    ++fates_of(lane).blended;
                } else {
                    fates_of(lane).written = 1;
                }
            }
        });
    for (size_t i = 0; i < wasted.values.size(); ++i) {
        float& count = wasted.values[i];
        count = count > 0 ? count - static_cast<float>(fragments_in(shown.values[i])) : NAN;
    }
    return wasted;
}

Blocks fates_inspector(const Grid<PixelFates>& fates, std::optional<Pixel> at, Picture& picture) {
    if (!at || !fates.contains(*at) || fragments_in(fates[*at]) == 0)
        return {Heading{"No fragment here", "Click a pixel of the scene."}};
    picture.lit.push_back(*at);
    const PixelFates& here = fates[*at];
    const int visible = std::min<int>(here.written, 1);
    const std::array<std::tuple<const char*, int, Color>, 4> rows{
        {{"failed the test", here.failed, clear_color(0)},
         {"discarded", here.discarded, discarded_color},
         {"overwritten", here.written - visible, clear_color(1)},
         {"in the image", visible + here.blended, clear_color(2)}}};
    int most = 8;
    for (const auto& row : rows) most = std::max(most, std::get<int>(row));
    constexpr float label_width = 170;
    constexpr float line = 26;
    const float pitch = (card_width - label_width) / static_cast<float>(most);
    Diagram diagram{"fates", {card_width, 0}};
    for (const auto& [label, count, color] : rows) {
        diagram.add_text({0, diagram.size.y, label_width - 4, line}, fmt::format("{} {}", count, label),
                         count > 0 ? Ink::text : Ink::muted, Align::left, 18);
        for (int i = 0; i < count; ++i)
            diagram.add({.box = {label_width + pitch * static_cast<float>(i), diagram.size.y + 4,
                                 0.8F * pitch, line - 8},
                         .fill = color});
        diagram.size.y += line;
    }
    return {Heading{fmt::format("{} on pixel {}, {}", count_of(fragments_in(here), "fragment"), at->x, at->y),
                    "modelled"},
            std::move(diagram)};
}

}  // namespace wg
