#pragma once

#include "documents/sweep.h"
#include "ui/kit/widgets.h"
#include "ui/ui.h"

namespace wg {

// An action in the window. Shortcuts, buttons and the list of keys are all built from these commands.
struct WindowCommand {
    std::string id;
    std::string group;
    std::string label;  // if empty, the key list shows it on the previous command's line
    std::vector<ImGuiKeyChord> keys;
    std::function<void(Ui&)> run;
    bool repeats = false;  // while its key is held
};

const std::vector<WindowCommand>& window_commands();
// Whether the program has the abilities that the command needs.
bool is_possible(const Ui& ui, std::string_view id);
void run_command(Ui& ui, std::string_view id);
// Returns text such as "Ctrl+S".
std::string key_name(ImGuiKeyChord key);
// The first of its keys that works where the program runs.
std::optional<ImGuiKeyChord> usable_key(const Ui& ui, const WindowCommand& command);
std::string key_of(std::string_view id);

// Draws a button whose tooltip shows the command's key.
void command_button(Ui& ui, const std::string& id, const ImRect& box, std::string_view label,
                    Look look = Look::plain);
void command_tooltip(Ui& ui, std::string_view id);

class Keyboard {
public:
    // Call first in a frame. Does nothing while a menu, dialog or text field has the keyboard.
    void run_commands(Ui& ui);

private:
    bool was_busy_ = false;
    bool is_tabbing_ = false;  // after Tab, the arrows and Space go to the widgets
};

}  // namespace wg
