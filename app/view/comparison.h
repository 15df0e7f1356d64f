#pragma once

#include "view/view.h"

namespace wg {

// Puts pictures of the same quantity on one scale: heatmaps share their colours, and charts and timelines
// their axis. A view that must change is replaced by a copy. Null views are skipped.
void share_scales(const std::vector<ViewPtr*>& views);

// Returns both views' charts on one set of axes, if they can share them. Either view may be null.
std::optional<Plot> merged_plot(const View* pinned, const View* now);

// Names a merged chart's two curves (a) and (b), as a figure does.
Plot with_lettered_sides(Plot merged);

// Returns the legend that serves both pictures, or null if each needs its own. Either may be null.
const Legend* shared_legend(const Legend* first, const Legend* second);

// The parts of the captions, or of the warnings, that both views have. Either may be null.
std::vector<std::string> common_parts(const View* first, const View* second, Ink ink);
Text without(Text text, const std::vector<std::string>& parts);

// A metric that is shown large.
struct Headline {
    const Metric* metric = nullptr;
    const Metric* other = nullptr;   // the same metric from a second source
    const Metric* before = nullptr;  // the same metric in the pinned view
    const Unavailable* absent = nullptr;
};

// Returns a headline for each of the view's cards. Either view may be null.
std::vector<Headline> headlines_of(const View* view, const View* pinned);
// Returns the distinct provenances of the view and, if `with_cards`, of its cards.
std::vector<Provenance> sources_of(const View& view, bool with_cards);
// Finds a metric by name, preferring the one with the view's provenance. Returns null if there is none.
const Metric* leading_metric(const View* view, const std::string& name);

}  // namespace wg
