#include "window/web/web_window.h"

#include <emscripten.h>

#include "core/web/page.h"
#include "platform/browser.h"
#include "window/web/page_state.h"

namespace wg {
namespace {

double seconds_now() {
    return emscripten_get_now() / 1000;
}

WebWindow& window_of(ImGuiContext* imgui) {
    return *static_cast<WebWindow*>(imgui->PlatformIO.Platform_ClipboardUserData);
}

std::string css_cursor(ImGuiMouseCursor cursor) {
    switch (cursor) {
        case ImGuiMouseCursor_None: return "none";
        case ImGuiMouseCursor_TextInput: return "text";
        case ImGuiMouseCursor_ResizeAll: return "move";
        case ImGuiMouseCursor_ResizeNS: return "ns-resize";
        case ImGuiMouseCursor_ResizeEW: return "ew-resize";
        case ImGuiMouseCursor_Hand: return "pointer";
        default: return "default";
    }
}

}  // namespace

WebWindow::WebWindow(const Document& document, BackendsPtr backends, const DeviceChoice& chosen)
    : session_(document, std::move(backends), {chosen, [] { call_page("wake"); }, Threading::none}) {
    saved_preferences_.load(ui_);
    saved_preferences_.mark_as_saved(ui_);
    painter_.attach();
    connect_imgui();
    redraw();
}

void WebWindow::connect_imgui() {
    // A blinking cursor would need frames while the page is idle.
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_OpenInShellFn = [](ImGuiContext*, const char* address) {
        open_in_browser(address);
        return true;
    };
    platform.Platform_ClipboardUserData = this;
    platform.Platform_GetClipboardTextFn = [](ImGuiContext* imgui) {
        return window_of(imgui).pasted.c_str();
    };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext* imgui, const char* text) {
        call_page("copyText", window_of(imgui).pasted = text);
    };
}

void WebWindow::redraw() {
    // ImGui shows the effect of a click a frame or two after it.
    constexpr int settling_frames = 2;
    frames_due_ = settling_frames;
    call_page("wake");
}

bool WebWindow::is_working() const {
    return session_.main_stale_seconds() > 0 || session_.panel_stale_seconds() > 0;
}

bool WebWindow::advance(Extent pixels, float pixel_ratio, bool may_work) {
    constexpr double seconds_between_progress = 0.25;
    constexpr double longest_opening_wait = 1;
    ui_.make_current();
    if (ImGui::GetCurrentContext()->InputEventsQueue.Size > 0 || finger.glide()) redraw();
    if ((may_work && session_.poll()) ||
        (is_working() && seconds_now() - drawn_at_ > seconds_between_progress))
        frames_due_ = std::max(frames_due_, 1);
    // The loading bar stays up for a first view that is nearly ready.
    const double waited = session_.main_stale_seconds();
    if (!has_drawn_ && waited > 0 && waited < longest_opening_wait) return true;
    if (frames_due_ > 0 && pixels.area() > 0) {
        draw_frame(pixels, pixel_ratio);
        // Start what this frame asked for now, and not a frame later.
        if (may_work && session_.poll()) frames_due_ = std::max(frames_due_, 1);
    }
    return (frames_due_ > 0 && pixels.area() > 0) || is_working();
}

void WebWindow::draw_frame(Extent pixels, float pixel_ratio) {
    --frames_due_;
    ImGuiIO& io = ImGui::GetIO();
    const double now = seconds_now();
    io.DeltaTime = std::clamp(now - std::exchange(drawn_at_, now), 0.001, 1.0);
    // Laying out in the screen's own pixels keeps text sharp at fractional ratios too.
    io.DisplaySize = ImVec2(pixels.width, pixels.height);
    fit_to_window(ui_, pixels, pixel_ratio);
    type_ahead_.start_frame([&] { ui_.begin_frame(); });
    screen_.draw(ui_);
    ui_.end_frame();
    painter_.present(*ImGui::GetDrawData(), ui_.theme->page);
    screen_.finish_frame(ui_);
    saved_preferences_.store(ui_);
    if (ui_.is_animating || ImGui::GetCurrentContext()->InputEventsQueue.Size > 0)
        frames_due_ = std::max(frames_due_, 1);
    has_drawn_ = true;
    tell_page();
}

// After each frame, this brings the page around the canvas up to date.
void WebWindow::tell_page() {
    ui_.make_current();
    const ImGuiContext& imgui = *ImGui::GetCurrentContext();
    publish_state(ui_);
    call_page("showFrame", css_cursor(ImGui::GetMouseCursor()));
    call_page("setTyping", imgui.WantTextInputNextFrame == 1, imgui.PlatformImeData.InputPos.x,
              imgui.PlatformImeData.InputPos.y);
    call_page("setFullScreen", ui_.display.is_presenting || ui_.display.is_full_screen);
    if (const std::optional<std::string> png = std::exchange(ui_.interaction.png_to_copy, std::nullopt)) {
        session_.message = {"Copied the image to the clipboard."};
        call_page("copyImage",
                  emscripten::typed_memory_view(png->size(), reinterpret_cast<const uint8_t*>(png->data())));
        redraw();
    }
    // A dialog writes a tour at every edit, and one download is enough.
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) call_page("downloadWrittenFiles");
}

}  // namespace wg
