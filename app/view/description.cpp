#include "view/description.h"

#include <fmt/format.h>

#include "core/text.h"

namespace wg {
namespace {

std::string sentence(const Heading& heading) {
    return heading.detail.empty() ? heading.text : heading.text + ", " + heading.detail;
}

std::string sentence(const Text& text) {
    return text.title.empty() ? text.text : text.title + ". " + text.text;
}

std::string sentence(const Picture& picture) {
    return fmt::format("A {} of {} by {} pixels", picture.heat ? "heatmap" : "picture",
                       picture.image->size.width, picture.image->size.height);
}

std::string sentence(const Legend& legend) {
    constexpr size_t most_named = 6;
    if (!legend.ticks.empty())
        return fmt::format("Colour: {}, from {} to {}", legend.title, legend.ticks.front(),
                           legend.ticks.back());
    if (legend.swatches.size() > most_named)
        return fmt::format("{}: {} colours", legend.title, legend.swatches.size());
    std::vector<std::string> labels;
    labels.reserve(legend.swatches.size());
    for (const Swatch& swatch : legend.swatches) labels.push_back(swatch.label);
    return fmt::format("Colour: {}{}{}", legend.title, legend.title.empty() ? "" : ": ", join(labels, ", "));
}

std::string sentence(const Diagram& diagram) {
    constexpr size_t most_labels = 12;
    std::vector<std::string> labels;
    for (const Shape& shape : diagram.shapes) {
        // Skip the numbers on cells, which mean nothing without their positions.
        const bool has_words = shape.text.size() > 2 && !parse_number(shape.text);
        if (has_words && labels.size() < most_labels && std::ranges::count(labels, shape.text) == 0)
            labels.push_back(shape.text);
    }
    return labels.empty() ? "A diagram" : "A diagram, labelled: " + join(labels, "; ");
}

std::string sentence(const Listing& listing) {
    std::string text = "The source of " + listing.shown.name;
    for (const auto& [line, note] : listing.shown.notes) {
        if (note.ink == Ink::bad)
            text += fmt::format("; line {}: {} {}", line + 1, note.text,
                                listing.shown.note_titles.at(note.column));
    }
    return text;
}

std::string sentence(const Plot& plot) {
    std::string text = fmt::format("A chart of {} against {}", plot.y_title(), plot.x_label);
    for (const Series& series : plot.series) {
        if (!series.is_joined || series.points.size() < 2) continue;
        text +=
            fmt::format("; {} goes from {:.4g} to {:.4g}", series.label.empty() ? "its line" : series.label,
                        series.points.front().y, series.points.back().y);
    }
    return text;
}

std::string sentence(const Bars& bars) {
    std::vector<std::string> parts;
    parts.reserve(bars.bars.size());
    for (const Bar& bar : bars.bars) parts.push_back(bar.label + " " + bar.value_text);
    return "Bars: " + join(parts, "; ");
}

std::string sentence(const Readout& readout) {
    return readout.metric.text + " " + readout.metric.label;
}

template <class Unspoken>
std::string sentence(const Unspoken& /*block*/) {
    return "";
}

}  // namespace

std::string description_of(const Block& block) {
    return std::visit([](const auto& each) { return sentence(each); }, block);
}

std::string description_of(const Blocks& blocks) {
    std::vector<std::string> sentences;
    for (const Block& block : blocks) {
        const std::string text = description_of(block);
        if (!text.empty()) sentences.push_back(text.ends_with('.') ? text : text + ".");
    }
    return join(sentences, " ");
}

}  // namespace wg
