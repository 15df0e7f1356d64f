#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/canvas.h"

// What the open dialog says and offers, in the order of drawing, for screen readers.
namespace wg {

struct DialogPart {
    enum class Kind { text, heading, button };

    Kind kind = Kind::text;
    std::string text;
    std::string id;  // of a button, for Canvas::activate()
    ImRect box;
    bool is_selected = false;
};

struct DialogLog {
    std::string id;
    std::string title;
    std::vector<DialogPart> parts;
};

// As of the last frame. Returns null if the current ImGui context has no dialog open.
const DialogLog* open_dialog();

void begin_dialog_log(const std::string& id, std::string_view title);
// These do nothing outside a dialog. A text that is drawn on a button becomes its label.
void log_dialog_button(const std::string& id, const ImRect& box);
void log_dialog_text(const ImRect& box, TextStyle style, std::string_view text);
// Marks the button that was logged last.
void log_dialog_selection();

}  // namespace wg
