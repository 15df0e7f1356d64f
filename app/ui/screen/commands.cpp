#include "ui/screen/commands.h"

#include "ui/blocks/source_editor.h"
#include "ui/screen/actions.h"
#include "ui/screen/browser_keys.h"
#include "ui/screen/controls.h"
#include "ui/screen/links.h"

namespace wg {
namespace {

using Commands = std::vector<WindowCommand>;
using Run = std::function<void(Ui&)>;

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

Run activating(const char* id) {
    return [id](Ui& ui) { ui.activate(id); };
}

Run opening(Dialog dialog) {
    return [dialog](Ui& ui) { ui.open(dialog); };
}

Run flipping(bool Display::* flag) {
    return [flag](Ui& ui) { ui.display.*flag = !(ui.display.*flag); };
}

Run calling(void (Session::*action)()) {
    return [action](Ui& ui) { (ui.session->*action)(); };
}

template <class Argument>
Run with(void (*action)(Ui&, Argument), std::type_identity_t<Argument> argument) {
    return [=](Ui& ui) { action(ui, argument); };
}

// Presentation clickers send Page Up and Page Down or arrows, B or a full stop, and alternate F5 with Escape.
Commands presenting() {
    const char* group = "Presenting";
    return {
        {"next",
         group,
         "Reveal, or next step",
         {ImGuiKey_RightArrow, ImGuiKey_PageDown, ImGuiKey_Space, ImGuiKey_DownArrow},
         with(take_step, 1)},
        {"previous",
         group,
         "Previous step",
         {ImGuiKey_LeftArrow, ImGuiKey_PageUp, ImGuiKey_UpArrow},
         with(take_step, -1)},
        {"first", group, "First or last step", {ImGuiKey_Home}, with(go_to_end, false)},
        {"last", group, "", {ImGuiKey_End}, with(go_to_end, true)},
        {"present",
         group,
         "Presenter mode",
         {ImGuiKey_F5, shift | ImGuiKey_F5, shift | ImGuiKey_P},
         flipping(&Display::is_presenting)},
        {"leave", group, "Leave it", {ImGuiKey_Escape}, leave},
        {"full_screen", group, "Full screen", {ImGuiKey_F11}, flipping(&Display::is_full_screen)},
        {"blank", group, "Blank the screen", {ImGuiKey_B, ImGuiKey_Period}, flipping(&Display::is_blank)},
        {"hide",
         group,
         "Hide the result, or reveal it",
         {ImGuiKey_H},
         [](Ui& ui) { ui.session->is_hidden ^= true; }},
        {"pin", group, "Pin this result to compare, or unpin", {ImGuiKey_P}, calling(&Session::toggle_pin)},
        {"beside", group, "Result, inspector or picture alone", {ImGuiKey_I}, change_beside},
        {"details",
         group,
         "All metrics, controls and notes",
         {shift | ImGuiKey_I},
         flipping(&Display::shows_details)},
        {"pen", group, "Pointer and pen", {ImGuiKey_F}, toggle_pen},
        {"notes", group, "Show the notes", {ImGuiKey_N}, flipping(&Display::shows_notes)},
        {"speaker",
         group,
         "Notes in a second window",
         {shift | ImGuiKey_N},
         flipping(&Display::has_speaker_window)},
        {"theme", group, "Light or dark", {ctrl | ImGuiKey_T}, change_theme},
        {"larger",
         group,
         "Larger or smaller text",
         {ctrl | ImGuiKey_Equal, ctrl | shift | ImGuiKey_Equal, ctrl | ImGuiKey_KeypadAdd},
         with(scale_text, 1)},
        {"smaller", group, "", {ctrl | ImGuiKey_Minus, ctrl | ImGuiKey_KeypadSubtract}, with(scale_text, -1)},
    };
}

Commands in_a_lesson() {
    const char* group = "In a lesson";
    Commands all;
    for (int i = 0; i < 9; ++i) {
        for (const int direction : {1, -1}) {
            all.push_back({fmt::format("control {}", (i + 1) * direction),
                           "",
                           "",
                           {(direction > 0 ? 0 : shift) | (ImGuiKey_1 + i)},
                           [=](Ui& ui) { turn_control(ui, i, direction); }});
        }
    }
    const auto add_moves = [&](const char* label, ImGuiKeyChord modifier, void (*move)(Ui&, Pixel)) {
        for (const auto& [key, way] : {std::pair(ImGuiKey_W, Pixel{0, -1}),
                                       {ImGuiKey_A, {-1, 0}},
                                       {ImGuiKey_S, {0, 1}},
                                       {ImGuiKey_D, {1, 0}}})
            all.push_back({key_name(modifier | key),
                           group,
                           key == ImGuiKey_W ? label : "",
                           {modifier | key},
                           with(move, way),
                           true});
    };
    add_moves("Orbit, or pan when zoomed", 0, move_view);
    add_moves("Move the picked pixel", shift, move_pick);
    all.insert(
        all.end(),
        {
            {"zoom_in", group, "Zoom in, out, or show all", {ImGuiKey_Z}, with(zoom_by, 2), true},
            {"zoom_out", group, "", {ImGuiKey_X}, with(zoom_by, 0.5F), true},
            {"show_all", group, "", {ImGuiKey_0}, with(zoom_by, 0)},
            {"isolate", group, "Isolate the legend's next SM", {ImGuiKey_U}, isolate_next},
            {"back", group, "Replay: back, play, forward", {ImGuiKey_J}, with(press_timeline, "back"), true},
            {"play", group, "", {ImGuiKey_K}, with(press_timeline, "play")},
            {"forward", group, "", {ImGuiKey_L}, with(press_timeline, "forward"), true},
            {"code", group, "Source, PTX or SASS", {ImGuiKey_V}, next_code_tab},
            {"time_again", group, "Time the kernel again", {ImGuiKey_T}, calling(&Session::time_again)},
            {"pause",
             group,
             "Pause or resume live timing",
             {shift | ImGuiKey_T},
             calling(&Session::toggle_timing)},
            {"exercises",
             group,
             "Start or leave the exercises",
             {ImGuiKey_Q},
             calling(&Session::toggle_exercises)},
            {"hint",
             group,
             "Next hint",
             {shift | ImGuiKey_Q},
             [](Ui& ui) { ui.session->checker().take_hint(); }},
            {"more", group, "More settings", {ImGuiKey_M}, activating("more")},
            {"why", group, "Why?", {ImGuiKey_E}, flipping(&Display::shows_explanation)},
            {"undo", group, "Undo or redo", {ctrl | ImGuiKey_Z}, calling(&Session::undo), true},
            {"redo",
             group,
             "",
             {ctrl | ImGuiKey_Y, ctrl | shift | ImGuiKey_Z},
             calling(&Session::redo),
             true},
            {"reset", group, "Reset the lesson or step", {ImGuiKey_R}, calling(&Session::reset)},
        });
    return all;
}

Commands everywhere() {
    const char* group = "Lessons, files and devices";
    return {
        {"next_lesson",
         group,
         "Next or previous lesson",
         {ImGuiKey_RightBracket, ctrl | ImGuiKey_PageDown},
         with(change_lesson, 1)},
        {"previous_lesson",
         group,
         "",
         {ImGuiKey_LeftBracket, ctrl | ImGuiKey_PageUp},
         with(change_lesson, -1)},
        {"contents", group, "Lessons, tours and steps", {ImGuiKey_O}, activating("contents")},
        {"add_step", group, "Add this step to a tour", {ctrl | ImGuiKey_N}, opening(Dialog::new_step)},
        {"edit_tour", group, "Edit the tour's steps", {ctrl | ImGuiKey_E}, opening(Dialog::tour)},
        {"open", group, "Open a file", {ctrl | ImGuiKey_O}, opening(Dialog::file_picker)},
        {"save_figure",
         group,
         "Save the figure",
         {ctrl | ImGuiKey_S},
         [](Ui& ui) {
             if (!save_open_edits(ui)) ui.interaction.to_save = Saved::figure;
         }},
        {"save_as", group, "Preview, annotate and save", {ctrl | ImGuiKey_P}, opening(Dialog::save)},
        {"save",
         group,
         "Save an SVG, the window or numbers",
         {ctrl | shift | ImGuiKey_S},
         activating("save")},
        {"copy_image",
         group,
         "Copy the image",
         {ctrl | shift | ImGuiKey_C},
         [](Ui& ui) { ui.interaction.to_save = Saved::clipboard; }},
        {"copy_command", group, "Copy as command", {ctrl | ImGuiKey_C}, copy_command},
        {"copy_link", group, "Copy a link to this view", {shift | ImGuiKey_C}, copy_link},
        {"share", group, "Link, or embed in a page", {shift | ImGuiKey_E}, opening(Dialog::share)},
        {"paste_link", group, "Open a copied link", {ctrl | ImGuiKey_V}, paste_link},
        {"graphics", group, "Graphics or compute device", {ImGuiKey_G}, activating("graphics")},
        {"compute", group, "", {ImGuiKey_C}, activating("compute")},
        {"own_gpu",
         group,
         "Compare with your own GPU",
         {shift | ImGuiKey_G},
         calling(&Session::toggle_own_gpu)},
        {"reconnect",
         group,
         "Connect to the server again",
         {ctrl | ImGuiKey_R},
         calling(&Session::reconnect)},
        {"cancel", group, "Cancel slow work", {ctrl | ImGuiKey_Period}, calling(&Session::cancel)},
        {"glossary", group, "Glossary", {ImGuiKey_Slash, ImGuiKey_F2}, opening(Dialog::glossary)},
        {"keys", group, "These keys", {ImGuiKey_F1, shift | ImGuiKey_Slash}, opening(Dialog::key_list)},
        {"quit", group, "Quit", {ctrl | ImGuiKey_Q}, flipping(&Display::wants_to_quit)},
    };
}

const WindowCommand& command_of(std::string_view id) {
    return window_commands().at(std::ranges::find(window_commands(), id, &WindowCommand::id) -
                                window_commands().begin());
}

bool moves_between_widgets(ImGuiKeyChord key) {
    return (key >= ImGuiKey_LeftArrow && key <= ImGuiKey_DownArrow) || key == ImGuiKey_Space ||
           key == ImGuiKey_Escape;
}

}  // namespace

const std::vector<WindowCommand>& window_commands() {
    static const Commands all = [] {
        Commands commands;
        for (const Commands& group : {presenting(), in_a_lesson(), everywhere()})
            commands.insert(commands.end(), group.begin(), group.end());
        return commands;
    }();
    return all;
}

bool is_possible(const Ui& ui, std::string_view id) {
    static const std::map<std::string_view, bool Abilities::*> needs{
        {"speaker", &Abilities::has_windows},         {"quit", &Abilities::has_windows},

        {"time_again", &Abilities::has_live_devices}, {"pause", &Abilities::has_live_devices},
        {"own_gpu", &Abilities::has_live_devices},    {"reconnect", &Abilities::has_live_devices}};
    return !needs.contains(id) || ui.display.abilities.*needs.at(id);
}

void run_command(Ui& ui, std::string_view id) {
    if (!is_possible(ui, id)) return;
    command_of(id).run(ui);
    ui.is_animating = true;
}

std::string key_name(ImGuiKeyChord key) {
    static const std::map<int, const char*> plainer{
        {ImGuiKey_RightArrow, "→"}, {ImGuiKey_LeftArrow, "←"},   {ImGuiKey_Equal, "+"},
        {ImGuiKey_Minus, "−"},      {ImGuiKey_LeftBracket, "["}, {ImGuiKey_RightBracket, "]"},
        {ImGuiKey_Escape, "Esc"},   {ImGuiKey_Period, "."},      {ImGuiKey_Slash, "/"}};
    const int plain = key & ~ImGuiMod_Mask_;
    return fmt::format(
        "{}{}{}", (key & ctrl) != 0 ? "Ctrl+" : "", (key & shift) != 0 ? "Shift+" : "",
        plainer.contains(plain) ? plainer.at(plain) : ImGui::GetKeyName(static_cast<ImGuiKey>(plain)));
}

std::optional<ImGuiKeyChord> usable_key(const Ui& ui, const WindowCommand& command) {
    const auto key = std::ranges::find_if(command.keys, [&](ImGuiKeyChord each) {
        return ui.display.abilities.has_all_keys || !is_browsers_key(each);
    });
    return key != command.keys.end() && is_possible(ui, command.id) ? std::optional(*key) : std::nullopt;
}

std::string key_of(std::string_view id) {
    return key_name(command_of(id).keys.front());
}

void command_tooltip(Ui& ui, std::string_view id) {
    if (!ImGui::IsItemHovered()) return;
    const WindowCommand& command = command_of(id);
    const std::optional<ImGuiKeyChord> key = usable_key(ui, command);
    tooltip(ui, key ? fmt::format("{} ({})", command.label, key_name(*key)) : command.label);
}

void command_button(Ui& ui, const std::string& id, const ImRect& box, std::string_view label, Look look) {
    if (button(ui, id, box, label, look)) run_command(ui, id);
    command_tooltip(ui, id);
}

void Keyboard::run_commands(Ui& ui) {
    // Check the last frame too: ImGui has already closed whatever this frame's Escape was meant for.
    const bool is_busy = ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (std::exchange(was_busy_, is_busy) || is_busy) {
        ui.is_animating |= !is_busy;
        return;
    }
    const bool was_tabbing = is_tabbing_;
    is_tabbing_ =
        ImGui::IsKeyPressed(ImGuiKey_Tab) || (was_tabbing && !ImGui::IsKeyPressed(ImGuiKey_Escape) &&
                                              !ImGui::IsMouseClicked(ImGuiMouseButton_Left));
    if (!is_tabbing_) ImGui::SetNavCursorVisible(false);
    for (const WindowCommand& command : window_commands()) {
        for (const ImGuiKeyChord key : command.keys) {
            if (was_tabbing && moves_between_widgets(key)) continue;
            if (!ImGui::Shortcut(
                    key, ImGuiInputFlags_RouteGlobal | (command.repeats ? ImGuiInputFlags_Repeat : 0)))
                continue;
            // While the screen is blank, a command's key only restores the screen.
            if (!std::exchange(ui.display.is_blank, false)) run_command(ui, command.id);
        }
    }
}

}  // namespace wg
