#pragma once

#include "ui/kit/canvas.h"

// Each widget is drawn in a rectangle given in screen coordinates. `id` identifies it to ImGui and to tests.
namespace wg {

constexpr float dropdown_arrow_width = 18;

// Places items left to right, and starts a new line when one does not fit.
class Flow {
public:
    Flow(ImVec2 origin, float width, ImVec2 gap)
        : origin_(origin), next_(origin), width_(width), gap_(gap), bottom_(origin.y) {}

    ImRect place(ImVec2 size);
    float room_in_line() const { return origin_.x + width_ - next_.x; }
    float height() const { return bottom_ - origin_.y; }

private:
    ImVec2 origin_;
    ImVec2 next_;
    float width_;
    ImVec2 gap_;
    float bottom_;
};

// Each removes a strip from one side of `box`, and returns the strip.
ImRect cut_left(ImRect& box, float width);
ImRect cut_right(ImRect& box, float width);
ImRect cut_top(ImRect& box, float height);
ImRect cut_bottom(ImRect& box, float height);
ImRect inset(ImRect box, ImVec2 margin);

// An invisible area that receives mouse input. Returns true when it is clicked.
bool hit_area(Canvas& canvas, const std::string& id, const ImRect& box,
              ImGuiButtonFlags flags = ImGuiButtonFlags_EnableNav);
// Shows a tooltip while the previous widget is hovered.
void tooltip(Canvas& canvas, std::string_view text);
void show_tooltip(Canvas& canvas, std::string_view text);

enum class Look { plain, selected, dimmed };

ImVec2 button_size(const Canvas& canvas, std::string_view label);
bool button(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label,
            Look look = Look::plain);
bool link(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label,
          TextStyle style = styles::small);
// A row of a list or menu.
bool row(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label,
         Look look = Look::plain);
// Adds a row to the open menu. Choosing the row closes the menu.
bool menu_row(Canvas& canvas, const std::string& id, float width, std::string_view label,
              Look look = Look::plain);
// Reserves the next row of the current ImGui window, and returns its rectangle.
ImRect next_box(float width, float height);

// Draws an area that scrolls if it has to. `draw` cuts what it uses from the top of its argument.
void draw_scrolling(Canvas& canvas, const char* id, const ImRect& box,
                    const std::function<void(ImRect&)>& draw, ImVec2 margin = {});
// Narrows a menu's row until the menu fits on the screen.
float width_in_menu(float wanted);

// Returns true while the menu is open; the caller then adds rows and calls ImGui::EndPopup(). With an empty
// box there is no button, and only Canvas::activate() opens the menu.
bool begin_dropdown(Canvas& canvas, const std::string& id, const ImRect& box, std::string_view label);
// Returns the text when Enter is pressed, or when the field loses focus after an edit.
std::optional<std::string> text_field(Canvas& canvas, const std::string& id, const ImRect& box,
                                      std::string text);

// Returns the full label, or the short one if the full one does not fit.
std::string label_within(const Canvas& canvas, const Provenance& provenance, float width);
ImVec2 badge_size(const Canvas& canvas, const Provenance& provenance);
void badge(Canvas& canvas, ImVec2 at, const Provenance& provenance, const Theme& theme,
           float widest = FLT_MAX);

// A modal dialog, closed by its close button or Escape. While it is open, this returns the content area, and
// the caller must call ImGui::EndPopup(). With `keeps_escape`, that key is left to the dialog's contents.
std::optional<ImRect> begin_dialog(Canvas& canvas, const std::string& id, std::string_view title,
                                   bool opening, ImVec2 size, bool keeps_escape = false);
// Begins a small window over the page, sized to its contents. The caller must call ImGui::End().
void begin_overlay(const Canvas& canvas, const char* id, ImVec2 at, ImVec2 pivot);

}  // namespace wg
