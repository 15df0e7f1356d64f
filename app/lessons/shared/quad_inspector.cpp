#include "lessons/shared/quad_inspector.h"

#include <fmt/format.h>

#include <cmath>

#include "analysis/overdraw.h"
#include "core/text.h"
#include "lessons/shared/warp_inspector.h"
#include "view/palette.h"

namespace wg {
namespace {

Blocks inspect_quads(const Trace& trace, const PixelOwner& owner, std::optional<Pixel> at, Picture& picture,
                     const QuadInspectorOptions& options) {
    const std::vector<QuadRecord> quads = at ? quads_at(trace, *at) : std::vector<QuadRecord>();
    if (!at || quads.empty())
        return {Heading{"No quad ran here", options.detail.value_or("Click a pixel of the scene.")}};
    const int lane = at->x % 2 + at->y % 2 * 2;
    for (int each = 0; each < quad_lanes; ++each) picture.lit.push_back(quads.front().pixel(each));

    // Add columns as the count grows, so that the diagram stays about the same size.
    const int count = static_cast<int>(quads.size());
    const int columns = std::max(6, static_cast<int>(std::ceil(std::sqrt(count * 3.0))));
    const float pitch = card_width / columns;
    const float cell = pitch * 0.42F;
    const int rows = (count + columns - 1) / columns;
    Diagram diagram{"quads", {card_width, rows * pitch}};
    int fragments = 0;
    int discarded = 0;
    for (int i = 0; i < count; ++i) {
        const QuadRecord& quad = quads[i];
        const bool is_seen =
            owner.state == PixelOwner::State::shaded && quad.triangle == owner.triangle && quad.is_live(lane);
        const Color color = is_seen              ? clear_color(2)
                            : quad.writes(lane)  ? clear_color(1)
                            : quad.is_live(lane) ? discarded_color
                                                 : clear_color(0);
        const int row = i / columns;
        const Point corner{i % columns * pitch, row * pitch};
        fragments += quad.is_live(lane) ? 1 : 0;
        discarded += quad.is_live(lane) && quad.is_discarded(lane) ? 1 : 0;
        for (int each = 0; each < quad_lanes; ++each) {
            const Pixel place{each % 2, each / 2};
            diagram.add(
                {.box = {corner.x + place.x * cell, corner.y + place.y * cell, cell * 0.94F, cell * 0.94F},
                 .fill = quad.is_live(each) ? Paint(color) : Ink::well,
                 .stroke = color,
                 .text = each == lane ? "•" : "",
                 .text_paint = quad.is_live(each) ? Paint(picture_background) : Ink::text,
                 .text_size = cell * 1.3F,
                 .tooltip =
                     fmt::format("Triangle {}{}: {} of 4 lanes live", quad.triangle,
                                 trace.warps.are_known() ? ", in warp " + with_commas(quad.first.warp) : "",
                                 quad.live_count())});
        }
    }
    const int hidden = fragments - discarded - (owner.state == PixelOwner::State::shaded ? 1 : 0);
    std::vector<std::string> parts;
    if (fragments > discarded + hidden) parts.emplace_back("1 is visible (green)");
    if (hidden > 0)
        parts.push_back(fmt::format("{} {} (orange)", hidden, options.has_blending ? "under it" : "hidden"));
    if (discarded > 0) parts.push_back(fmt::format("{} discarded (violet)", discarded));
    if (count > fragments)
        parts.push_back(fmt::format("{} with only a helper here (blue)", count - fragments));
    Blocks blocks{Heading{fmt::format("{} on pixel {}, {}", count_of(count, "quad"), at->x, at->y),
                          options.detail.value_or("")},
                  std::move(diagram)};
    if (options.explains_colors) blocks.emplace_back(Text{join(parts, ", ") + "."});
    return blocks;
}

}  // namespace

Blocks quad_inspector(const Trace& trace, const PixelMap& seen, std::optional<Pixel> at, Picture& picture,
                      const QuadInspectorOptions& options) {
    if (at && !seen.contains(*at)) at.reset();
    return inspect_quads(trace, at ? seen[*at] : PixelOwner(), at, picture, options);
}

Blocks quad_inspector(const Trace& trace, std::optional<Pixel> at, Picture& picture,
                      const QuadInspectorOptions& options) {
    return inspect_quads(trace, at ? owner_of_pixel(trace, *at) : PixelOwner(), at, picture, options);
}

}  // namespace wg
