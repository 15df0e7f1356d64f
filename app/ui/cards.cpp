#include "ui/cards.h"

#include "ui/column.h"
#include "ui/widgets.h"

namespace wg {
namespace {

struct Card {
    const Figure* figure = nullptr;
    const Figure* other = nullptr;  // the same from a second source
    const Unavailable* absent = nullptr;
};

Card card_of(const View& view, const std::string& name) {
    Card card;
    for (const Figure& figure : view.figures) {
        if (figure.name == name) (card.figure == nullptr ? card.figure : card.other) = &figure;
    }
    // The picture's chip leads.
    if (card.other != nullptr && card.other->provenance == view.provenance)
        std::swap(card.figure, card.other);
    const auto absent = std::ranges::find(view.unavailable, name, &Unavailable::name);
    if (absent != view.unavailable.end()) card.absent = &*absent;
    return card;
}

std::vector<Card> cards_of(const Canvas& canvas) {
    std::vector<Card> cards;
    for (const Outcome* outcome : {&canvas.session.main(), &canvas.session.panel()}) {
        const View* view = current_view(canvas, *outcome);
        if (view == nullptr) continue;
        for (const std::string& name : view->cards) {
            if (const Card card = card_of(*view, name); card.figure != nullptr || card.absent != nullptr)
                cards.push_back(card);
        }
    }
    return cards;
}

void draw_card(Canvas& canvas, const Card& card, ImRect box) {
    canvas.fill(box, canvas.theme->card, 8);
    const bool hovered = ImGui::IsWindowHovered() && box.Contains(ImGui::GetMousePos());
    box = inset(box, canvas.px(12, 4));
    const ImRect value = cut_top(box, canvas.px(styles::figure.size));
    const ImRect label = cut_top(box, canvas.px(styles::small.size));
    cut_top(box, canvas.px(5));
    if (card.figure == nullptr) {
        canvas.text_in(value, styles::figure, Ink::faint, "–");
        canvas.text_in(label, styles::small, Ink::muted, card.absent->label);
        canvas.text_in(cut_top(box, canvas.px(22)), styles::badge, Ink::muted,
                       canvas.is_figure ? "not available" : "not available: point for why");
        if (hovered) show_tooltip(canvas, card.absent->reason);
        return;
    }
    canvas.text_in(value, styles::figure, Ink::text, card.figure->text);
    canvas.text_in(label, styles::small, Ink::muted, card.figure->label);
    badge(canvas, cut_top(box, canvas.px(24)).Min, card.figure->provenance, *canvas.theme, box.GetWidth());
    if (card.other == nullptr) return;
    const Provenance& source = card.other->provenance;
    canvas.text_in(cut_top(box, canvas.px(18)), styles::badge, canvas.theme->of(source.source),
                   fmt::format("{} {}", card.other->text, source.label()));
}

}  // namespace

const View* current_view(const Canvas& canvas, const Outcome& outcome) {
    return outcome.job.lesson == canvas.session.state().lesson ? outcome.view.get() : nullptr;
}

float cards_height(const Canvas& canvas) {
    const std::vector<Card> cards = cards_of(canvas);
    if (cards.empty()) return 0;
    return canvas.px(std::ranges::any_of(cards, [](const Card& card) { return card.other != nullptr; }) ? 115
                                                                                                        : 99);
}

void draw_cards(Canvas& canvas, const ImRect& box) {
    const std::vector<Card> cards = cards_of(canvas);
    const float gap = canvas.px(10);
    const float pitch = (box.GetWidth() + gap) / static_cast<float>(std::max<size_t>(cards.size(), 1));
    for (size_t i = 0; i < cards.size(); ++i) {
        draw_card(canvas, cards[i],
                  {std::round(box.Min.x + i * pitch), box.Min.y,
                   std::round(box.Min.x + (i + 1) * pitch - gap), box.Max.y});
    }
}

float draw_main_view(Canvas& canvas, const View& view, ImRect box) {
    float side_height = 0;
    if (!view.side.empty()) {
        const ImRect card =
            cut_right(box, std::round(std::clamp(box.GetWidth() * 0.325F, canvas.px(270), canvas.px(400))));
        cut_right(box, canvas.px(12));
        canvas.fill(card, canvas.theme->card, 8);
        const ImVec2 padding = canvas.px(14, 10);
        side_height = draw_column(canvas, "side", view.side, inset(card, padding)) + 2 * padding.y;
    }
    return std::max(side_height, draw_column(canvas, "body", view.body, box, true));
}

}  // namespace wg
