#include "window/web/touch.h"

#include <emscripten.h>

namespace wg {
namespace {

ImGuiWindow* window_at(ImVec2 at) {
    ImGuiWindow* window = nullptr;
    ImGui::FindHoveredWindowEx(at, true, &window, nullptr);
    return window;
}

// Its scroll bar is dragged, and the rest is swiped.
bool is_on_wide_listing(ImVec2 at) {
    const ImGuiWindow* window = window_at(at);
    return window != nullptr && window->ScrollbarX && window->InnerRect.Contains(at);
}

void point_finger_at(ImVec2 at) {
    ImGui::GetIO().AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
}

}  // namespace

bool is_on_picture(const Canvas& canvas, ImVec2 at) {
    constexpr std::string_view image = "/image";
    if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
    return std::ranges::any_of(canvas.log.items, [&](const auto& item) {
        if (!item.first.ends_with(image) || !item.second.Contains(at)) return false;
        const auto viewport = canvas.log.items.find(item.first.substr(0, item.first.size() - image.size()));
        return viewport != canvas.log.items.end() && viewport->second.Contains(at);
    });
}

ImGuiWindow* scrolling_column_at(ImVec2 at) {
    for (ImGuiWindow* window = window_at(at); window != nullptr; window = window->ParentWindow) {
        if (window->ScrollMax.y > 0 && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0)
            return window;
        if ((window->Flags & ImGuiWindowFlags_ChildWindow) == 0) break;
    }
    return nullptr;
}

void Finger::press(ImVec2 at) {
    // A touch that stops a glide is no click.
    gesture_ = std::exchange(speed_, 0) != 0 ? Gesture::scroll : Gesture::tap;
    at_ = at;
    moved_at_ = emscripten_get_now();
}

bool Finger::move(const Canvas& canvas, ImVec2 at) {
    const ImVec2 step = at - at_;
    if (gesture_ == Gesture::tap) {
        if (std::hypot(step.x, step.y) < canvas.px(8)) return true;
        const bool is_swipe =
            std::abs(step.y) > std::abs(step.x) && !is_on_picture(canvas, at_) && !canvas.display.has_pen;
        column_ = is_swipe ? scrolling_column_at(at_) : nullptr;
        is_sideways_ = std::abs(step.x) > std::abs(step.y) && is_on_wide_listing(at_);
        if (is_sideways_) column_ = window_at(at_);
        if (column_ != nullptr) {
            gesture_ = Gesture::scroll;
        } else if (is_swipe && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
            gesture_ = Gesture::none;
        } else {
            gesture_ = Gesture::drag;
            point_finger_at(at_);
            ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
        }
    }
    const double now = emscripten_get_now();
    if (gesture_ == Gesture::drag) point_finger_at(at);
    if (gesture_ == Gesture::scroll && is_sideways_) {
        const float from = column_->ScrollTarget.x != FLT_MAX ? column_->ScrollTarget.x : column_->Scroll.x;
        ImGui::SetScrollX(column_, from - step.x);
    } else if (gesture_ == Gesture::scroll) {
        scroll_by(-step.y);
        speed_ = std::lerp(speed_, -step.y / std::max(now - moved_at_, 8.0), 0.5);
    }
    at_ = at;
    moved_at_ = now;
    return gesture_ != Gesture::none;
}

void Finger::lift() {
    constexpr double resting_milliseconds = 80;
    if (gesture_ == Gesture::tap) {
        point_finger_at(at_);
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    }
    if (gesture_ == Gesture::tap || gesture_ == Gesture::drag)
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    if (emscripten_get_now() - moved_at_ > resting_milliseconds) speed_ = 0;
    gesture_ = Gesture::none;
}

void Finger::cancel() {
    if (gesture_ == Gesture::drag) ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    gesture_ = Gesture::none;
    speed_ = 0;
}

bool Finger::glide() {
    constexpr float kept_per_millisecond = 0.997F;
    constexpr float slowest = 0.05F;
    if (gesture_ != Gesture::none || speed_ == 0) return false;
    const double now = emscripten_get_now();
    const double passed = now - std::exchange(moved_at_, now);
    scroll_by(speed_ * passed);
    speed_ *= std::pow(kept_per_millisecond, passed);
    const bool is_at_end = column_->Scroll.y == (speed_ < 0 ? 0 : column_->ScrollMax.y);
    if (std::abs(speed_) < slowest || is_at_end) speed_ = 0;
    return true;
}

// Several moves may come before a frame applies them.
void Finger::scroll_by(float pixels) const {
    const float from = column_->ScrollTarget.y != FLT_MAX ? column_->ScrollTarget.y : column_->Scroll.y;
    ImGui::SetScrollY(column_, from + pixels);
}

}  // namespace wg
