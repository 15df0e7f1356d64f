#include "ui/dialogs/share_dialog.h"

#include "core/text.h"
#include "ui/kit/paragraph.h"
#include "ui/kit/widgets.h"
#include "ui/screen/controls.h"
#include "ui/screen/links.h"

namespace wg {
namespace {

void add_remark(Ui& ui, ImRect& box, Ink ink, const std::string& text) {
    if (!text.empty())
        cut_top(box, draw_paragraph(ui, box.Min, box.GetWidth(), styles::small, ink, text) + ui.px(6));
}

}  // namespace

void ShareDialog::draw_address(Ui& ui, ImRect& box) {
    add_remark(ui, box, Ink::muted,
               "A link opens the browser version of Warpglass. Give the address where you, or your course, "
               "published it. The address is remembered.");
    if (const auto typed = text_field(ui, "share/address", cut_top(box, ui.control_height()), address_)) {
        address_ = *typed;
        problem_.clear();
        try {
            ui.display.preferences.page_address = trim(address_).empty() ? "" : page_address(address_);
        } catch (const InputError& error) {
            problem_ = error.what();
        }
    }
    cut_top(box, ui.px(6));
    add_remark(ui, box, Ink::bad, problem_);
    cut_top(box, ui.px(10));
}

void ShareDialog::draw_copyable(Ui& ui, ImRect& box, const std::string& id, const char* heading,
                                const std::string& text) {
    ImRect line = cut_top(box, ui.control_height());
    if (button(ui, id, cut_right(line, button_size(ui, "Copied").x), copied_ == text ? "Copied" : "Copy",
               copied_ == text ? Look::plain : Look::selected)) {
        ImGui::SetClipboardText(text.c_str());
        copied_ = text;
    }
    ui.text_in(line, styles::heading, Ink::text, heading);
    cut_top(box, ui.px(6));
    const ImVec2 padding = ui.px(10, 8);
    const float width = box.GetWidth() - 2 * padding.x;
    const ImRect well = cut_top(box, paragraph_height(ui, styles::code, text, width) + 2 * padding.y);
    ui.fill(well, Ink::well, 8);
    draw_paragraph(ui, well.Min + padding, width, styles::code, Ink::text, text);
    cut_top(box, ui.px(8));
}

void ShareDialog::draw_embedding(Ui& ui, ImRect& box) {
    Document document = document_on_screen(ui);
    document.link = {.embedding = embedding_};
    draw_copyable(ui, box, "share/copy_html", "Embed it in your notes",
                  iframe_of(page_of(ui) + write_link(document).fragment, *document.state.lesson));
    add_remark(ui, box, Ink::muted, "Readers get the picture, its result and the controls that you choose:");
    Flow flow(box.Min, box.GetWidth(), ui.px(6, 6));
    const auto offers = [&](const std::string& id, std::string_view label, bool is_on) {
        return button(ui, id, flow.place(button_size(ui, label)), label,
                      is_on ? Look::selected : Look::plain);
    };
    for (const SettingSpec& spec : controls_placed(document.state.settings, Placement::main)) {
        if (cannot_change(ui, spec)) continue;
        std::vector<std::string>& chosen = embedding_.controls;
        if (offers("share/control=" + spec.key, spec.label, std::ranges::count(chosen, spec.key) > 0) &&
            std::erase(chosen, spec.key) == 0)
            chosen.push_back(spec.key);
    }
    cut_top(box, flow.height() + ui.px(10));
    flow = Flow(box.Min, box.GetWidth(), ui.px(6, 6));
    for (const auto& [theme, label] : {std::pair(ThemeKind::light, "Light"), {ThemeKind::dark, "Dark"}}) {
        if (offers("share/theme=" + lower_case(label), label, embedding_.theme == theme))
            embedding_.theme = theme;
    }
    cut_top(box, flow.height());
}

void ShareDialog::draw(Ui& ui) {
    const bool opening = ui.is_opening(Dialog::share);
    if (opening) {
        embedding_ = {.theme = ThemeKind::light};
        address_ = ui.display.preferences.page_address;
        problem_.clear();
        copied_.clear();
    }
    const std::optional<ImRect> room = begin_dialog(ui, "share", "Share this view", opening, {780, 620});
    if (!room) return;
    draw_scrolling(ui, "share/page", *room, [&](ImRect& box) {
        if (ui.display.abilities.own_address.empty()) draw_address(ui, box);
        if (page_of(ui).empty()) return;
        const WrittenLink link = write_link(document_on_screen(ui));
        draw_copyable(ui, box, "share/copy_link", "Link", page_of(ui) + link.fragment);
        add_remark(ui, box, Ink::warning, caveat_about(ui, link));
        cut_top(box, ui.px(14));
        const Step* step = ui.session->step_on_screen();
        if (step == nullptr || (!step->exercise && !step->slide)) draw_embedding(ui, box);
    });
    ImGui::EndPopup();
}

}  // namespace wg
