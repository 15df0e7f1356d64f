#include "view/comparison.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/text.h"
#include "view/heat.h"

namespace wg {
namespace {

constexpr std::array curve_names{"Before", "After"};

struct Range {
    float low = 0;
    float high = 0;

    bool operator==(const Range&) const = default;
};

// Returns the quantity that a plot, heatmap or diagram's axis shows, and its current range.
std::optional<std::pair<std::string, Range>> scale_of(const Block& block) {
    if (const auto* plot = std::get_if<Plot>(&block))
        return {{plot->id + plot->y_label, {0, plot->highest()}}};
    if (const auto* diagram = std::get_if<Diagram>(&block); diagram != nullptr && diagram->axis)
        return {{diagram->id, {0, diagram->axis->end}}};
    const auto* picture = std::get_if<Picture>(&block);
    if (picture == nullptr || !picture->heat) return std::nullopt;
    return {{picture->heat->quantity, {picture->heat->low, picture->heat->high}}};
}

void rescale(Blocks& blocks, size_t index, Range range) {
    if (auto* plot = std::get_if<Plot>(&blocks[index])) {
        plot->least_top = range.high;
        return;
    }
    if (auto* diagram = std::get_if<Diagram>(&blocks[index])) {
        *diagram = diagram->axis.value().redrawn(range.high);
        return;
    }
    auto& picture = std::get<Picture>(blocks[index]);
    Heat heat = *picture.heat;
    heat.low = range.low;
    heat.high = range.high;
    const Legend repainted = paint_heat(picture, std::move(heat));
    for (Block& block : blocks) {
        if (auto* legend = std::get_if<Legend>(&block); legend != nullptr && legend->picture_id == picture.id)
            *legend = repainted;
    }
}

// Two live timings of one curve differ a little.
bool is_same_curve(const Series& first, const Series& second) {
    constexpr float noise = 0.05F;
    const auto is_near = [](float a, float b) { return std::abs(a - b) <= noise * std::abs(a); };
    return std::ranges::equal(first.points, second.points,
                              [&](Point a, Point b) { return is_near(a.x, b.x) && is_near(a.y, b.y); });
}

std::vector<std::string> caption_parts(const View* view, Ink ink) {
    std::vector<std::string> parts;
    for (size_t i = 0; view != nullptr && i < view->body.size(); ++i) {
        const auto* text = std::get_if<Text>(&view->body[i]);
        // A card stays whole, and a warning that stands in place of a result stays there.
        if (text != nullptr && text->ink == ink && (ink == Ink::muted || (text->title.empty() && i > 0)))
            std::ranges::move(parts_of(*text), std::back_inserter(parts));
    }
    return parts;
}

}  // namespace

std::vector<std::string> common_parts(const View* first, const View* second, Ink ink) {
    std::vector<std::string> common = caption_parts(first, ink);
    std::erase_if(common, [others = caption_parts(second, ink)](const std::string& each) {
        return each.empty() || std::ranges::count(others, each) == 0;
    });
    return common;
}

Text without(Text text, const std::vector<std::string>& parts) {
    std::vector<std::string> kept = parts_of(text);
    if (std::erase_if(kept, [&](const std::string& each) { return std::ranges::count(parts, each) > 0; }) > 0)
        text.text = join(kept, " ");
    return text;
}

std::optional<Plot> merged_plot(const View* pinned, const View* now) {
    const auto* before = find_block<Plot>(pinned);
    const auto* after = find_block<Plot>(now);
    const auto axes = [](const Plot& plot) {
        return std::tie(plot.id, plot.x_label, plot.y_label, plot.y_detail, plot.x_ticks, plot.y_decades);
    };
    if (before == nullptr || after == nullptr || axes(*before) != axes(*after)) return std::nullopt;
    Plot merged = *after;
    merged.pinned_marker = before->marker;
    for (const Series& curve : before->series) {
        const auto is_repeated = [&](const Series& other) { return is_same_curve(curve, other); };
        if (!curve.is_joined || std::ranges::any_of(after->series, is_repeated)) continue;
        // Several old curves in one grey could not be told apart.
        if (before->series.size() > 1 || after->series.size() != 1) return std::nullopt;
        merged.series[0].label = curve_names[1];
        merged.series.insert(merged.series.begin(),
                             {curve_names[0], Ink::muted, curve.points, curve.has_dots});
    }
    return merged;
}

Plot with_lettered_sides(Plot merged) {
    for (Series& curve : merged.series) {
        if (curve.label == curve_names[0]) curve.label = "(a)";
        if (curve.label == curve_names[1]) curve.label = "(b)";
    }
    return merged;
}

const Legend* shared_legend(const Legend* first, const Legend* second) {
    if (first == nullptr || second == nullptr) return nullptr;
    // The legend that names the greater value fits the other heatmap too.
    if (!first->scale.empty() && first->scale == second->scale)
        return first->greatest > second->greatest ? first : second;
    return *first == *second ? second : nullptr;
}

void share_scales(const std::vector<ViewPtr*>& views) {
    std::map<std::string, Range> widest;
    const auto for_each_scale = [&](const auto& visit) {
        for (ViewPtr* view : views) {
            for (Blocks View::* column : {&View::body, &View::side}) {
                for (size_t i = 0; *view && i < ((**view).*column).size(); ++i) {
                    if (const auto scale = scale_of(((**view).*column)[i]))
                        visit(*view, column, i, widest.insert(*scale).first->second, scale->second);
                }
            }
        }
    };
    for_each_scale([](ViewPtr&, Blocks View::*, size_t, Range& shared, Range own) {
        shared = {std::min(shared.low, own.low), std::max(shared.high, own.high)};
    });
    for_each_scale([](ViewPtr& view, Blocks View::* column, size_t index, Range shared, Range own) {
        if (own == shared) return;
        View changed = *view;
        rescale(changed.*column, index, shared);
        view = std::make_shared<const View>(std::move(changed));
    });
}

const Metric* leading_metric(const View* view, const std::string& name) {
    if (view == nullptr) return nullptr;
    const Metric* first = nullptr;
    for (const Metric& metric : view->metrics) {
        if (metric.name != name) continue;
        if (metric.provenance == view->provenance) return &metric;
        if (first == nullptr) first = &metric;
    }
    return first;
}

std::vector<Headline> headlines_of(const View* view, const View* pinned) {
    std::vector<Headline> headlines;
    if (view == nullptr) return headlines;
    for (const std::string& name : view->cards) {
        Headline headline{.metric = leading_metric(view, name), .before = leading_metric(pinned, name)};
        for (const Metric& metric : view->metrics) {
            // A comparison already shows two values, so it gets no second source.
            if (pinned == nullptr && metric.name == name && &metric != headline.metric)
                headline.other = &metric;
        }
        const auto absent = std::ranges::find(view->unavailable, name, &Unavailable::name);
        if (absent != view->unavailable.end()) headline.absent = &*absent;
        if (headline.metric != nullptr || headline.absent != nullptr) headlines.push_back(headline);
    }
    return headlines;
}

std::vector<Provenance> sources_of(const View& view, bool with_cards) {
    std::vector<Provenance> sources;
    if (view.provenance) sources.push_back(*view.provenance);
    for (const Metric& metric : view.metrics) {
        const bool is_shown = with_cards && std::ranges::count(view.cards, metric.name) > 0;
        if (is_shown && std::ranges::count(sources, metric.provenance) == 0)
            sources.push_back(metric.provenance);
    }
    return sources;
}

}  // namespace wg
