#pragma once

#include "ui/kit/canvas.h"

namespace wg {

// Whether the last frame drew a picture that can be dragged and zoomed at this point.
bool is_on_picture(const Canvas& canvas, ImVec2 at);
// The innermost column at this point that can scroll vertically, or null.
ImGuiWindow* scrolling_column_at(ImVec2 at);

// Turns one finger into a click, a drag or scrolling. ImGui itself knows only a mouse.
class Finger {
public:
    void press(ImVec2 at);
    // Returns false if the move would do nothing here, so it may scroll the page around this one.
    bool move(const Canvas& canvas, ImVec2 at);
    void lift();
    // Ends the gesture with no click.
    void cancel();

    // Call before each frame. Returns true while a column is still gliding.
    bool glide();

private:
    enum class Gesture { none, tap, drag, scroll };

    void scroll_by(float pixels) const;

    Gesture gesture_ = Gesture::none;
    ImVec2 at_;
    ImGuiWindow* column_ = nullptr;
    bool is_sideways_ = false;
    double moved_at_ = 0;  // in milliseconds
    float speed_ = 0;      // in pixels per millisecond
};

}  // namespace wg
