#pragma once

#include <span>

#include "analysis/summary.h"
#include "analysis/warp_detail.h"
#include "view/view.h"

namespace wg {

enum class ColorBy { sm, warp, slot, lane, helper, fullness, order };

inline bool needs_sm_ids(ColorBy color) {
    return color == ColorBy::sm || color == ColorBy::slot;
}

// Assigns colours to SMs in the order added. The first get the clearest, and keep them in every stage.
class SmColors {
public:
    void add(const StageSummary& stage);
    Color of(int sm) const;

private:
    std::vector<std::optional<Color>> colors_;  // indexed by SM ID
    size_t count_ = 0;
};

struct IdColoring {
    ColorBy color = ColorBy::sm;
    const StageSummary& stage;
    const SmColors& sm_colors;
    std::optional<int> isolated_sm;   // the others turn grey
    bool is_lit = false;              // the map's payload is the scene's brightness
    std::span<const float> fullness;  // of each warp, in percent; needed for ColorBy::fullness

    // Sets the picture's image and lane numbers, and returns the legend.
    Legend paint(Picture& picture, const PixelMap& map) const;

private:
    Image image_of(const PixelMap& map) const;
    // Paints a heatmap of a number that each warp has.
    Legend paint_warps(Picture& picture, const PixelMap& map, Heat heat) const;
};

// Returns the settings for a click on an SM, which toggles its isolation.
Assignments isolate_click(int sm, std::optional<int> isolated_sm);

// Outlines the warp's visible pixels, and marks its other lanes as hollow. Returns how many of its shaded
// pixels were drawn over.
int light_up(Picture& picture, const WarpDetail& warp, const PixelMap& map);

}  // namespace wg
