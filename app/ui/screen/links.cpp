#include "ui/screen/links.h"

#include "core/text.h"

namespace wg {

Document document_on_screen(const Ui& ui) {
    const Session& session = *ui.session;
    return {.state = session.state(),
            .tour = session.tour(),
            .step = session.step_number(),
            .link = LinkOptions{.presents = ui.display.is_presenting,
                                .explains = ui.display.shows_explanation,
                                .is_hidden = session.is_hidden,
                                .beside = session.beside,
                                .shows_step = !session.tour() || session.step_on_screen() != nullptr,
                                .embedding = ui.display.embedding}};
}

void show_linked(Ui& ui, const Document& document) {
    LinkOptions options = document.link.value_or(LinkOptions());
    if (ui.display.abilities.own_address.empty()) options.embedding.reset();
    ui.session->open(document);
    ui.display.follow(options);
    ui.is_animating = true;
}

void open_link(Ui& ui, std::string_view link) {
    ui.session->attempt([&] { show_linked(ui, read_link(link)); });
}

const std::string& page_of(const Ui& ui) {
    const std::string& own = ui.display.abilities.own_address;
    return own.empty() ? ui.display.preferences.page_address : own;
}

std::string caveat_about(const Ui& ui, const WrittenLink& link) {
    const bool is_local = page_of(ui).starts_with("file:");
    return std::string(trim(
        link.caveat() + (is_local ? " This page is a file, so the link works only on this computer." : "")));
}

void copy_link(Ui& ui) {
    if (page_of(ui).empty()) return ui.open(Dialog::share);
    const WrittenLink link = write_link(document_on_screen(ui));
    ImGui::SetClipboardText((page_of(ui) + link.fragment).c_str());
    ui.session->message = {"Copied a link to this view. " + caveat_about(ui, link)};
}

void paste_link(Ui& ui) {
    const char* text = ImGui::GetClipboardText();
    if (text != nullptr && is_link(text)) return open_link(ui, text);
    ui.session->message = {"The clipboard holds no link to a lesson."};
}

}  // namespace wg
