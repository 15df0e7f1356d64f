// What the page shows outside its canvas: the address, the result and the text for screen readers.
// page/page_state.d.ts has the types of the functions that its scripts call.
#include "window/web/page_state.h"

#include <emscripten/bind.h>

#include "core/text.h"
#include "core/web/page.h"
#include "documents/report.h"
#include "platform/browser.h"
#include "ui/screen/address_history.h"
#include "ui/screen/spoken_page.h"
#include "window/web/exports.h"

namespace wg {
namespace {

AddressHistory& address_history() {
    static AddressHistory history;
    return history;
}

// Also asks for a frame, to show what the caller changes.
Ui& ui_to_change() {
    web_window().redraw();
    web_window().ui().make_current();
    return web_window().ui();
}

void start_at_address(const std::string& page, const std::string& fragment, bool has_touch) {
    Ui& ui = ui_to_change();
    ui.display.abilities = {.compiles = false,
                            .has_live_devices = false,
                            .has_windows = false,
                            .has_all_keys = false,
                            .has_touch = has_touch,
                            .own_address = page};
    // The page may be a file, which open_in_browser() refuses.
    ImGui::GetPlatformIO().Platform_OpenInShellFn = [](ImGuiContext*, const char* address) {
        const bool is_own =
            std::string_view(address).starts_with(web_window().ui().display.abilities.own_address + "#");
        is_own ? call_page("openInNewTab", std::string(address)) : open_in_browser(address);
        return true;
    };
    const Message about_preferences = ui.session->message;
    address_history().follow(ui, fragment);
    if (ui.session->message.text.empty()) ui.session->message = about_preferences;
}

void follow_address(const std::string& fragment) {
    address_history().follow(ui_to_change(), fragment);
}

void use_control(const std::string& name, const std::string& value) {
    use_spoken_control(ui_to_change(), name, value);
}

SpokenPage current_spoken_page() {
    return spoken_page(web_window().ui());
}

// In the canvas's pixels. Null unless the last frame drew the widget.
emscripten::val widget_box(const std::string& id) {
    const std::map<std::string, ImRect>& items = web_window().ui().log.items;
    if (!items.contains(id)) return emscripten::val::null();
    const ImRect& box = items.at(id);
    return emscripten::val::array(std::vector{box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()});
}

std::string drawn_text() {
    return join(web_window().ui().log.texts, "\n");
}

void publish_result(const Ui& ui) {
    static Results published;
    const Session& session = *ui.session;
    const Results& shown = ui.shown;
    const bool is_busy = session.main_stale_seconds() > 0 || session.panel_stale_seconds() > 0 ||
                         shown.state != session.state();
    call_page("setBusy", is_busy);
    if (is_busy ||
        (shown.main == published.main && shown.panel == published.panel && shown.state == published.state))
        return;
    published = shown;
    Report report(shown.state.lesson->name, shown.state.settings, {shown.main.get(), shown.panel.get()});
    if (const Step* step = session.step_on_screen()) report.step = step->name;
    call_page("showResult", session.shows_slide() ? "" : report.json_line());
}

}  // namespace

void publish_state(Ui& ui) {
    publish_result(ui);
    if (const std::optional<AddressHistory::Change> change = address_history().change(ui))
        call_page("showAddress", change->fragment, change->is_new_entry);
    call_page("updateReaderSoon");
}

EMSCRIPTEN_BINDINGS(page_state) {
    emscripten::value_object<SpokenPage>("SpokenPage")
        .field("title", &SpokenPage::title)
        .field("text", &SpokenPage::text)
        .field("controls", &SpokenPage::controls)
        .field("status", &SpokenPage::status)
        .field("dialog", &SpokenPage::dialog);
    emscripten::function("startAtAddress", start_at_address);
    emscripten::function("followAddress", follow_address);
    emscripten::function("spokenPage", current_spoken_page);
    emscripten::function("useControl", use_control);
    emscripten::function("widgetBox", widget_box);
    emscripten::function("drawnText", drawn_text);
}

}  // namespace wg
