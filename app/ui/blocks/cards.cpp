#include "ui/blocks/cards.h"

#include "ui/kit/widgets.h"
#include "view/comparison.h"

namespace wg {
namespace {

constexpr float card_gap = 10;
constexpr ImVec2 card_padding(12, 4);
constexpr TextStyle before_style{Face::bold, 26};

struct CardRow {
    std::vector<Headline> cards;
    size_t columns = 1;
    float pitch = 0;
    bool is_stacked = false;  // pinned values go on a separate line
    bool has_second_source = false;
    bool is_one_line = false;

    CardRow(const Ui& ui, float width) {
        const Results& shown = ui.shown;
        cards = headlines_of(shown.main.get(), shown.pinned_main.get());
        std::ranges::copy(headlines_of(shown.panel.get(), shown.pinned_panel.get()),
                          std::back_inserter(cards));
        is_one_line =
            shown.main && shown.main->side_is_picture && !shown.state.pin && !ui.is_figure() && !ui.is_narrow;
        columns = std::max<size_t>(cards.size(), 1);
        if (ui.is_narrow && width < ui.px(185) * static_cast<float>(columns)) columns = 2;
        // Text cannot shrink on a small screen, so a card that is too narrow for it gets more room.
        while (ui.is_narrow && columns > 1 &&
               (width + ui.px(card_gap)) / static_cast<float>(columns) < least_pitch(ui))
            columns = columns > 2 ? 2 : 1;
        pitch = (width + ui.px(card_gap)) / static_cast<float>(columns);
        const float room = pitch - ui.px(card_gap + 2 * card_padding.x);
        for (const Headline& card : cards) {
            if (card.metric == nullptr) continue;
            has_second_source |= card.other != nullptr || changes_source(card);
            is_stacked |=
                card.before != nullptr && ui.width_of(before_style, before_text(card.before)) +
                                                  0.8F * ui.width_of(styles::metric, card.metric->text) >
                                              room;
        }
    }

    float least_pitch(const Ui& ui) const {
        float widest = 0;
        const auto fit = [&](const std::string& text, float margins) {
            widest = std::max(widest, ui.width_of(styles::badge, text) + ui.px(margins));
        };
        for (const Headline& card : cards) {
            fit(card.metric != nullptr ? card.metric->label : card.absent->label, 0);
            if (card.metric == nullptr) continue;
            fit(card.metric->provenance.label(true), 12);
            if (card.other != nullptr) fit(card.other->text + " " + card.other->provenance.label(), 0);
        }
        return widest + ui.px(card_gap + 2 * card_padding.x) + 1;
    }

    size_t rows() const { return (cards.size() + columns - 1) / columns; }

    static bool changes_source(const Headline& card) {
        return card.before != nullptr && card.before->provenance != card.metric->provenance;
    }
};

void draw_card(Ui& ui, const CardRow& row, const Headline& card, ImRect box) {
    ui.fill(box, ui.theme->card, 8);
    const bool hovered = ImGui::IsWindowHovered() && box.Contains(ImGui::GetMousePos());
    box = inset(box, ui.px(card_padding.x, card_padding.y));
    ImRect before = cut_top(box, ui.px(row.is_stacked ? 24 : 0));
    ImRect value = cut_top(box, ui.px(styles::metric.size));
    if (!row.is_stacked) before = cut_left(value, ui.measure(before_style, before_text(card.before)).x);
    ui.text_in(before, before_style, Ink::muted, before_text(card.before));
    const ImRect label = cut_top(box, ui.px(styles::small.size));
    cut_top(box, ui.px(5));
    if (card.metric == nullptr) {
        ui.text_in(value, styles::metric, Ink::faint, "–");
        ui.text_in(label, styles::small, Ink::muted, card.absent->label);
        ui.text_in(cut_top(box, ui.px(22)), styles::badge, Ink::muted,
                   card.before != nullptr           ? card.before->provenance.label(true) + " → none"
                   : ui.is_figure()                 ? "not available"
                   : ui.display.abilities.has_touch ? "not available: tap for why"
                                                    : "not available: point for why");
        if (hovered) show_tooltip(ui, card.absent->reason);
        return;
    }
    ui.text_in(value, styles::metric, Ink::text, card.metric->text);
    ui.text_in(label, styles::small, Ink::muted, card.metric->label);
    const auto source_line = [&](const Provenance& source, const std::string& text) {
        ui.text_in(cut_top(box, ui.px(18)), styles::badge, ui.theme->of(source.source), text);
    };
    if (CardRow::changes_source(card))
        source_line(card.before->provenance,
                    label_within(ui, card.before->provenance, box.GetWidth() - ui.px(16)) + " →");
    badge(ui, cut_top(box, ui.px(24)).Min, card.metric->provenance, *ui.theme, box.GetWidth());
    if (card.other != nullptr)
        source_line(card.other->provenance,
                    fmt::format("{} {}", card.other->text, card.other->provenance.label()));
}

// Neighbours that have the same source share its badge. What does not fit is left out, from the left.
void draw_in_one_line(Ui& ui, std::vector<Headline> cards, ImRect line) {
    std::erase_if(cards, [](const Headline& card) { return card.metric == nullptr; });
    constexpr TextStyle value_style{Face::bold, styles::heading.size};
    const auto has_badge = [&](size_t i) {
        return i + 1 == cards.size() || cards[i + 1].metric->provenance != cards[i].metric->provenance;
    };
    const auto widths_of = [&](size_t i) {
        const Metric& metric = *cards[i].metric;
        return std::array{ui.measure(value_style, metric.text).x + ui.px(6),
                          ui.measure(styles::small, metric.label).x + ui.px(14),
                          has_badge(i) ? badge_size(ui, metric.provenance).x + ui.px(24) : 0};
    };
    size_t first = cards.size();
    for (float room = line.GetWidth() + ui.px(24); first > 0; --first) {
        for (const float width : widths_of(first - 1)) room -= width;
        if (room < 0) break;
    }
    for (size_t i = first; i < cards.size(); ++i) {
        const Metric& metric = *cards[i].metric;
        const auto [value, label, source] = widths_of(i);
        ui.text_in(cut_left(line, value), value_style, Ink::text, metric.text);
        ui.text_in(cut_left(line, label), styles::small, Ink::muted, metric.label);
        if (source > 0) badge(ui, cut_left(line, source).Min + ui.px(0, 2), metric.provenance, *ui.theme);
    }
}

}  // namespace

std::string before_text(const Metric* before) {
    return before != nullptr ? before->text + " → " : "";
}

float cards_height(const Ui& ui, float width) {
    const CardRow row(ui, width);
    if (row.is_one_line) return ui.px(26);
    const float card = ui.px(99 + (row.has_second_source ? 16 : 0) + (row.is_stacked ? 24 : 0));
    return row.cards.empty() ? 0 : (card + ui.px(card_gap)) * row.rows() - ui.px(card_gap);
}

void draw_cards(Ui& ui, const ImRect& box) {
    const CardRow row(ui, box.GetWidth());
    if (row.is_one_line) return draw_in_one_line(ui, row.cards, box);
    const float gap = ui.px(card_gap);
    for (size_t i = 0; i < row.cards.size(); ++i) {
        const size_t column = i % row.columns;
        const size_t line = i / row.columns;
        const float pitch_down = (box.GetHeight() + gap) / row.rows();
        // The last card takes what is left of its row.
        const size_t end = i + 1 == row.cards.size() ? row.columns : column + 1;
        draw_card(ui, row, row.cards[i],
                  {std::round(box.Min.x + column * row.pitch), box.Min.y + line * pitch_down,
                   std::round(box.Min.x + end * row.pitch - gap), box.Min.y + (line + 1) * pitch_down - gap});
    }
}

}  // namespace wg
