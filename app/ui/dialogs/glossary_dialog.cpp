#include "ui/dialogs/glossary_dialog.h"

#include <imgui_stdlib.h>

#include "core/text.h"
#include "documents/glossary.h"
#include "ui/blocks/column.h"
#include "ui/blocks/text_block.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

std::string names_of(const Term& term, bool with_chinese) {
    return with_chinese ? term.name + "   " + term.chinese : term.name;
}

// With nothing to search for, the first terms lead, and the rest follow in alphabetical order.
std::vector<const Term*> terms_to_list(const std::string& words) {
    if (!trim(words).empty()) return search_glossary(words);
    std::vector<const Term*> terms = first_terms();
    for (const Term& term : glossary()) {
        if (std::ranges::count(terms, &term) == 0) terms.push_back(&term);
    }
    return terms;
}

}  // namespace

void GlossaryDialog::search(const Preferences& preferences) {
    // A search in Chinese shows why each term matches.
    const bool with_chinese =
        preferences.shows_chinese || std::ranges::any_of(words_, [](unsigned char byte) {
            return byte >= 0xE4 && byte <= 0xE9;  // the first byte of a Chinese character in UTF-8
        });
    found_.clear();
    for (const Term* term : terms_to_list(words_)) {
        const std::string link = term->lesson.empty() ? "" : fmt::format(" [See it.]({})", term->lesson);
        found_.insert(found_.end(), {Heading{names_of(*term, with_chinese), term->elsewhere},
                                     with_links(term->meaning + link), Gap()});
    }
    if (found_.empty()) found_.emplace_back(Text{"No term has all of those words."});
}

void GlossaryDialog::draw(Ui& ui) {
    const bool opening = ui.is_opening(Dialog::glossary) || ui.interaction.term_to_show;
    if (opening) {
        words_ = std::exchange(ui.interaction.term_to_show, std::nullopt).value_or("");
        search(ui.display.preferences);
        ui.is_animating = true;
    }
    std::optional<ImRect> box = begin_dialog(ui, "terms", "Glossary", opening, {820, 760});
    if (!box) return;
    ImRect field = cut_top(*box, ImGui::GetFrameHeight());
    const ImRect switch_box = cut_right(field, button_size(ui, "Show Chinese").x);
    cut_right(field, ui.px(8));
    cut_top(*box, ui.px(12));
    ImGui::SetCursorScreenPos(field.Min);
    ImGui::SetNextItemWidth(field.GetWidth());
    if (ImGui::IsWindowAppearing() && !ui.display.abilities.has_touch) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputTextWithHint(
            "##words", ui.is_narrow ? "Search" : "Search for a term, or for another vendor's name for it",
            &words_, ImGuiInputTextFlags_AutoSelectAll)) {
        search(ui.display.preferences);
        ImGui::SetNextWindowScroll({0, 0});
    }
    ui.note_item("terms/words", field);
    bool& shows_chinese = ui.display.preferences.shows_chinese;
    if (button(ui, "terms/chinese", switch_box, "Show Chinese",
               shows_chinese ? Look::selected : Look::plain)) {
        shows_chinese = !shows_chinese;
        search(ui.display.preferences);
    }
    const State before = ui.session->state();
    draw_column(ui, {"found"}, blocks_without<>(found_), *box);
    if (ui.session->state() != before) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void draw_pointed_term(Ui& ui) {
    constexpr float rest_seconds = 0.4F;  // a mouse that only passes over shows no tooltip
    const Term* term =
        ui.pointed && !ImGui::IsAnyItemActive() ? term_at(ui.pointed->text, ui.pointed->at) : nullptr;
    if (term == nullptr) return;
    if (ImGui::GetCurrentContext()->MouseStationaryTimer < rest_seconds) {
        ui.is_animating = true;
        return;
    }
    if (!ImGui::BeginTooltip()) return;
    const float width = ui.px(380);
    const auto add = [&](TextStyle style, Ink ink, const std::string& text) {
        ImGui::Dummy({width, draw_paragraph(ui, ImGui::GetCursorScreenPos(), width, style, ink, text)});
    };
    add({Face::bold, styles::body.size}, Ink::accent, names_of(*term, ui.display.preferences.shows_chinese));
    add(styles::small, Ink::text, term->meaning);
    add(styles::small, Ink::muted, term->elsewhere);
    ImGui::EndTooltip();
}

}  // namespace wg
