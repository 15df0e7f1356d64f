// The functions that the page's scripts call. page/program.d.ts has their types. Points are in the canvas's
// pixels.
#include "window/web/exports.h"

#include <emscripten/bind.h>

#include "scene/model_file.h"
#include "ui/screen/browser_keys.h"

namespace wg {
namespace {

ImGuiIO& input() {
    web_window().ui().make_current();
    return ImGui::GetIO();
}

bool advance_window(int width, int height, float pixel_ratio, bool may_work) {
    return web_window().advance({width, height}, pixel_ratio, may_work);
}

void move_mouse(float x, float y) {
    input().AddMouseSourceEvent(ImGuiMouseSource_Mouse);
    input().AddMousePosEvent(x, y);
}

void set_modifiers(bool ctrl, bool shift, bool alt) {
    input().AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    input().AddKeyEvent(ImGuiMod_Shift, shift);
    input().AddKeyEvent(ImGuiMod_Alt, alt);
}

// Takes ImGui's name for the key.
ImGuiKey key_named(const std::string& name) {
    web_window().ui().make_current();
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_GamepadStart; ++key) {
        if (name == ImGui::GetKeyName(static_cast<ImGuiKey>(key))) return static_cast<ImGuiKey>(key);
    }
    return ImGuiKey_None;
}

bool takes_key(const std::string& name, bool ctrl, bool shift, bool alt, bool is_typing) {
    const ImGuiKey key = key_named(name);
    const ImGuiKeyChord modifiers =
        (ctrl ? ImGuiMod_Ctrl : 0) | (shift ? ImGuiMod_Shift : 0) | (alt ? ImGuiMod_Alt : 0);
    return key != ImGuiKey_None && !is_browsers_key(modifiers | key, is_typing);
}

void set_key(const std::string& name, bool is_down) {
    if (const ImGuiKey key = key_named(name); key != ImGuiKey_None) input().AddKeyEvent(key, is_down);
}

void show_message(const std::string& text, bool is_error) {
    web_window().ui().session->message = {text, is_error};
    web_window().redraw();
}

// Files that come together belong together, like a model and its textures, or a tour and its models.
void open_files(const emscripten::val& given) {
    const std::vector<std::string> paths = emscripten::vecFromJSArray<std::string>(given);
    const auto first = std::ranges::min_element(paths, {}, [](const std::string& path) {
        return is_tour_file(path) ? 0 : is_model_file(path) ? 1 : is_document_file(path) ? 2 : 3;
    });
    if (first != paths.end()) web_window().ui().session->open_file(*first);
    web_window().redraw();
}

// ImGui remembers which characters its fonts lacked.
void reload_fonts() {
    ImFontAtlasBuildClear(input().Fonts);
    web_window().redraw();
}

template <class Lambda>
void offer(const char* name, Lambda lambda) {
    emscripten::function(name, +lambda);
}

}  // namespace

EMSCRIPTEN_BINDINGS(window) {
    offer("advance", advance_window);
    offer("redraw", [] { web_window().redraw(); });
    offer("showMessage", show_message);
    offer("openFiles", open_files);
    offer("reloadFonts", reload_fonts);
    offer("forgetFrame", [] { web_window().painter().forget_frame(); });
    offer("forgetWebGlObjects", [] {
        web_window().ui().make_current();
        web_window().painter().forget_objects();
    });

    offer("moveMouse", move_mouse);
    offer("leaveWithMouse", [] { move_mouse(-FLT_MAX, -FLT_MAX); });
    offer("setMouseButton", [](int button, bool is_down) { input().AddMouseButtonEvent(button, is_down); });
    offer("turnWheel", [](float x, float y) { input().AddMouseWheelEvent(x, y); });
    offer("isOnPicture", [](float x, float y) { return is_on_picture(web_window().ui(), {x, y}); });
    offer("canScrollAt", [](float x, float y) { return scrolling_column_at({x, y}) != nullptr; });
    offer("pressFinger", [](float x, float y) { web_window().finger.press({x, y}); });
    offer("moveFinger", [](float x, float y) { return web_window().finger.move(web_window().ui(), {x, y}); });
    offer("liftFinger", [] { web_window().finger.lift(); });
    offer("cancelFinger", [] { web_window().finger.cancel(); });

    offer("setFocus", [](bool has_focus) { input().AddFocusEvent(has_focus); });
    offer("setModifiers", set_modifiers);
    offer("takesKey", takes_key);
    offer("setKey", set_key);
    offer("typeText", [](const std::string& text) { input().AddInputCharactersUTF8(text.c_str()); });
    offer("setClipboard", [](const std::string& text) { web_window().pasted = text; });
}

}  // namespace wg
