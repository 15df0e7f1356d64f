#include "ui/screen/menus.h"

#include "ui/export/saving.h"
#include "ui/screen/commands.h"
#include "ui/screen/controls.h"
#include "ui/screen/lesson_rows.h"

namespace wg {
namespace {

std::string upper_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return text;
}

void add_recordings(std::vector<Choice>& choices) {
    static const std::vector<std::string> names = shipped_recordings();
    for (const std::string& name : names)
        choices.push_back({"recorded:" + name, capitalized(name) + " recording"});
}

// Returns the device that was chosen, if any.
std::string draw_device_menu(Ui& ui, const ImRect& box, const std::string& id, const DeviceName& current,
                             const std::vector<Choice>& choices, DeviceName (*parse)(const std::string&)) {
    const auto is_current = [&](const Choice& choice) {
        const DeviceName name = parse(choice.value);
        return name.kind == current.kind && name.index == current.index && name.detail == current.detail;
    };
    const auto known = std::ranges::find_if(choices, is_current);
    const std::string shown = known != choices.end()                 ? known->label
                              : current.kind == DeviceKind::recorded ? "Your recording"
                                                                     : current.text;
    std::string chosen;
    if (!begin_dropdown(ui, id, box, shown)) return chosen;
    for (const Choice& choice : choices) {
        if (parse(choice.value).is_live() && !ui.display.abilities.has_live_devices) continue;
        if (menu_row(ui, id + "=" + choice.value, ui.px(200), choice.label,
                     is_current(choice) ? Look::selected : Look::plain))
            chosen = choice.value;
    }
    ImGui::EndPopup();
    return chosen;
}

void draw_step_rows(Ui& ui) {
    Session& session = *ui.session;
    const TourPtr tour = session.tour();
    const float width = ui.px(440);
    for (size_t i = 0; i < tour->steps.size(); ++i) {
        const Step& step = tour->steps[i];
        const bool is_solved = step.exercise && session.checker().progress.solved.contains(step.exercise->id);
        if (menu_row(ui, fmt::format("step/{}", i + 1), width,
                     fmt::format("{}  {}{}", i + 1, step.heading(), is_solved ? "  ✓" : ""),
                     i == session.step_number() ? Look::selected : Look::plain))
            session.go_to(tour, i);
    }
    if (menu_row(ui, "step/leave", width, tour->has_exercises() ? "Leave the exercises" : "Leave the tour",
                 Look::dimmed))
        tour->has_exercises() ? session.toggle_exercises() : session.go_to(nullptr, 0);
}

}  // namespace

void draw_group_label(Ui& ui, const ImRect& box, const std::string& label) {
    ui.text_in(inset(box, ui.px(10, 0)), styles::group, Ink::muted, upper_case(label));
}

void draw_graphics_menu(Ui& ui, const ImRect& box) {
    std::vector<Choice> choices{{"nvidia", "NVIDIA first"},
                                {"auto", "Automatic"},
                                {"vulkan", "Vulkan"},
                                {"opengl", "OpenGL"},
                                {"d3d12", "Direct3D 12"}};
    // With no real GPU, `auto` would only be another name for the model.
    if (!ui.display.abilities.has_live_devices) choices = {{"nvidia", "Automatic"}};
    add_recordings(choices);
    for (const Chip& chip : chips())
        choices.push_back({"model:" + chip.key, short_device_name(chip.name) + " model"});
    const std::string chosen =
        draw_device_menu(ui, box, "graphics", ui.session->state().devices.graphics, choices, parse_graphics);
    if (!chosen.empty()) ui.session->perform({.graphics = chosen});
}

void draw_compute_menu(Ui& ui, const ImRect& box) {
    std::vector<Choice> choices{{"auto", "Automatic"}, {"cuda", "CUDA"}, {"vulkan", "Vulkan"}};
    add_recordings(choices);
    for (const Chip& chip : chips())
        choices.push_back({"model:" + chip.key, short_device_name(chip.name) + " model"});
    choices.push_back({"none", "None"});
    const std::string chosen =
        draw_device_menu(ui, box, "compute", ui.session->state().devices.compute, choices, parse_compute);
    if (!chosen.empty()) ui.session->perform({.compute = chosen});
}

void draw_command_menu(Ui& ui, const ImRect& box) {
    const Session& session = *ui.session;
    std::string chosen;
    if (begin_dropdown(ui, "menu", box, "Menu")) {
        const auto offer = [&](const char* id, const char* label) {
            if (menu_row(ui, fmt::format("menu/{}", id), ui.px(230), label)) chosen = id;
        };
        offer("copy_link", "Copy link");
        offer("present", "Present");
        if (!session.checker().is_strict() && !session.shows_slide()) {
            offer("more", "More settings…");
            offer("pin", session.state().pin ? "Unpin" : "Pin this to compare");
            offer("hide", session.is_hidden ? "Reveal the result" : "Hide the result to predict");
        }
        offer("undo", "Undo");
        offer("reset", "Reset");
        offer("glossary", "Glossary");
        offer("save", "Save or share…");
        offer("open", "Open a file…");
        offer("graphics", "Graphics device…");
        offer("compute", "Compute device…");
        offer("theme", ui.display.preferences.theme == ThemeKind::dark ? "Light theme" : "Dark theme");
        ImGui::EndPopup();
    }
    if (!chosen.empty()) run_command(ui, chosen);
    // The rows that end in dots open these.
    for (const auto draw_menu : {draw_more, draw_save_menu, draw_graphics_menu, draw_compute_menu})
        draw_menu(ui, {box.GetBR(), box.GetBR()});
}

void draw_contents_menu(Ui& ui, const ImRect& box) {
    const Session& session = *ui.session;
    const std::string label =
        session.tour() ? fmt::format("{} / {}", session.step_number() + 1, session.tour()->steps.size())
                       : "Lessons";
    if (!begin_dropdown(ui, "contents", box, label)) return;
    if (session.tour()) {
        draw_step_rows(ui);
    } else if (draw_lesson_rows(ui, ui.px(ui.is_narrow ? 260 : 200),
                                ImGui::GetIO().DisplaySize.y - box.Max.y - ui.px(32))) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace wg
