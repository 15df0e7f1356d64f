#include "lessons/shared/id_picture.h"

#include "core/text.h"
#include "lessons/shared/heatmap.h"
#include "view/heat.h"
#include "view/palette.h"

namespace wg {
namespace {

using State = PixelOwner::State;

constexpr int most_helpers = 3;
constexpr Color unshaded_color = rgb(0x3A404C);

Color helper_color(int helpers) {
    return helpers == 0 ? rgb(0x6B7384) : ramp_color(0.25F + 0.25F * std::min(helpers, most_helpers));
}

bool can_tell(ColorBy color, const Warps& warps) {
    return needs_sm_ids(color) ? warps.has_sm_ids
                               : warps.are_known() || color == ColorBy::helper || color == ColorBy::order;
}

Color color_of(const IdColoring& coloring, const PixelOwner& owner) {
    const Warps& warps = coloring.stage.warps;
    if (!can_tell(coloring.color, warps)) return neutral_color;
    switch (coloring.color) {
        case ColorBy::sm: return coloring.sm_colors.of(owner.thread.sm);
        case ColorBy::warp: return distinct_color(owner.thread.warp);
        case ColorBy::slot: return distinct_color(owner.thread.slot);
        case ColorBy::lane: return lane_color(owner.thread.lane, warps.width);
        case ColorBy::helper: return helper_color(owner.helpers);
        case ColorBy::fullness:
        case ColorBy::order: break;  // paint_warps() paints a heatmap over these
    }
    return neutral_color;
}

Grid<uint16_t> lane_numbers(const PixelMap& map) {
    return Grid<uint16_t>::of(map.size, [&](size_t i) -> uint16_t {
        return map.values[i].state == State::shaded ? map.values[i].thread.lane : Picture::no_number;
    });
}

Legend slot_legend(const PixelMap& map) {
    std::array<bool, 256> seen{};
    for (const PixelOwner& owner : map.values) seen[owner.thread.slot] |= owner.state != State::empty;
    Legend legend{.title = "Slot", .is_numbered = true};
    for (size_t slot = 0; slot < seen.size(); ++slot) {
        if (seen[slot]) legend.swatches.push_back({distinct_color(slot), std::to_string(slot)});
    }
    return legend;
}

}  // namespace

void SmColors::add(const StageSummary& stage) {
    const bool are_few = stage.warps_per_sm.size() <= clear_color_count;
    for (const auto& [sm, warps] : stage.warps_per_sm) {
        if (sm >= std::ssize(colors_)) colors_.resize(sm + 1);
        if (!colors_[sm]) colors_[sm] = are_few ? area_color(count_++) : distinct_color(count_++);
    }
}

Color SmColors::of(int sm) const {
    return sm < std::ssize(colors_) ? colors_[sm].value_or(neutral_color) : neutral_color;
}

Image IdColoring::image_of(const PixelMap& map) const {
    const bool isolating = isolated_sm && stage.warps.has_sm_ids;
    return Image::of(map.size, [&](size_t i) {
        const PixelOwner& owner = map.values[i];
        const bool shows_helpers = color == ColorBy::helper && owner.helpers > 0;
        // Helpers run outside the silhouette too.
        if (owner.state == State::empty)
            return shows_helpers && !isolating ? helper_color(owner.helpers) : empty_pixel;
        const bool shown = owner.state == State::shaded && (!isolating || owner.thread.sm == isolated_sm);
        const Color base = shown ? color_of(*this, owner) : unshaded_color;
        if (!is_lit) return base;
        const Color lit = under_light(base, owner.light());
        // Lightness encodes the helper count, so shade those pixels only lightly.
        return shown && shows_helpers ? mix(base, lit, 0.6F) : lit;
    });
}

Legend IdColoring::paint_warps(Picture& picture, const PixelMap& map, Heat heat) const {
    heat.values = per_pixel(map, [&](const PixelOwner& owner) {
        if (isolated_sm && stage.warps.has_sm_ids && owner.thread.sm != isolated_sm) return NAN;
        return color == ColorBy::order ? static_cast<float>(owner.thread.warp) : fullness[owner.thread.warp];
    });
    if (is_lit) heat.light = light_of(map);
    return paint_heat(picture, std::move(heat));
}

Legend IdColoring::paint(Picture& picture, const PixelMap& map) const {
    picture.image = std::make_shared<const Image>(image_of(map));
    if (is_lit) picture.light = light_of(map);
    if (stage.warps.are_known()) picture.numbers = lane_numbers(map);
    Legend legend{.is_numbered = true};
    if (!can_tell(color, stage.warps)) return legend;
    switch (color) {
        case ColorBy::sm:
            legend.title = "SM";
            for (const auto& [sm, warps] : stage.warps_per_sm) {
                legend.swatches.push_back({sm_colors.of(sm), std::to_string(sm),
                                           isolate_click(sm, isolated_sm), isolated_sm && sm != isolated_sm});
            }
            break;
        case ColorBy::warp:
            legend.title = "One colour for each warp. Colours repeat, far apart in launch order.";
            break;
        case ColorBy::slot: return slot_legend(map);
        case ColorBy::lane:
            legend.title = "Lane";
            for (int lane = 0; lane < stage.warps.width; ++lane) {
                legend.swatches.push_back({lane_color(lane, stage.warps.width), std::to_string(lane)});
            }
            break;
        case ColorBy::helper:
            legend.title = "Helper lanes on a pixel, in all layers";
            for (int count = 0; count <= most_helpers; ++count) {
                legend.swatches.push_back(
                    {helper_color(count), std::to_string(count) + (count == most_helpers ? "+" : "")});
            }
            break;
        case ColorBy::fullness:
            picture.numbers = {};  // lane numbers would be read as percentages
            return paint_warps(picture, map, {.title = "How full the warp is", .high = 100, .suffix = "%"});
        case ColorBy::order:
            return paint_warps(picture, map,
                               {.title = stage.warps.are_known() ? "Warp launched" : "Quad shaded",
                                .high = static_cast<float>(std::max(stage.warps.count, 2U) - 1)});
    }
    return legend;
}

Assignments isolate_click(int sm, std::optional<int> isolated_sm) {
    return {{"isolate", sm == isolated_sm ? "none" : std::to_string(sm)}};
}

int light_up(Picture& picture, const WarpDetail& warp, const PixelMap& map) {
    int covered = 0;
    for (const Lane& lane : warp.lanes) {
        const bool is_seen = !lane.is_helper && map[lane.at].thread.warp == warp.id.warp;
        (is_seen ? picture.lit : picture.hollow).push_back(lane.at);
        covered += !is_seen && !lane.is_helper ? 1 : 0;
    }
    return covered;
}

}  // namespace wg
