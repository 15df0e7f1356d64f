#include "ui/sidebar.h"

#include "core/text.h"
#include "lessons/catalogue.h"
#include "ui/widgets.h"

namespace wg {
namespace {

std::string upper_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return text;
}

void draw_group_label(Canvas& canvas, const ImRect& box, const std::string& label) {
    canvas.text_in(inset(box, canvas.px(10, 0)), styles::group, Ink::muted, upper_case(label));
}

void add_recordings(std::vector<Choice>& choices) {
    static const std::vector<std::string> names = shipped_recordings();
    for (const std::string& name : names)
        choices.push_back(
            {"recorded:" + name, upper_case(name.substr(0, 1)) + name.substr(1) + " recording"});
}

std::vector<Choice> graphics_choices() {
    std::vector<Choice> choices{{"auto", "Automatic"}, {"vulkan", "Vulkan"}};
    add_recordings(choices);
    for (const Chip& chip : chips())
        choices.push_back({"model:" + chip.key, short_device_name(chip.name) + " model"});
    return choices;
}

std::vector<Choice> compute_choices() {
    std::vector<Choice> choices{{"auto", "Automatic"}, {"cuda", "CUDA"}, {"vulkan", "Vulkan"}};
    add_recordings(choices);
    choices.push_back({"none", "None"});
    return choices;
}

// Returns the device that was chosen, if any.
std::string draw_device_menu(Canvas& canvas, ImRect& box, const std::string& label, const DeviceName& current,
                             const std::vector<Choice>& choices, DeviceName (*parse)(const std::string&)) {
    const auto is_current = [&](const Choice& choice) {
        const DeviceName name = parse(choice.value);
        return name.kind == current.kind && name.index == current.index && name.detail == current.detail;
    };
    const auto known = std::ranges::find_if(choices, is_current);
    const std::string shown = known != choices.end()                 ? known->label
                              : current.kind == DeviceKind::recorded ? "Your recording"
                                                                     : current.text;
    const std::string id = lower_case(label);
    const ImRect place = cut_bottom(box, canvas.px(control_height));
    draw_group_label(canvas, cut_bottom(box, canvas.px(24)), label);
    cut_bottom(box, canvas.px(6));
    std::string chosen;
    if (!begin_dropdown(canvas, id, place, shown)) return chosen;
    for (const Choice& choice : choices) {
        if (row(canvas, id + "=" + choice.value, next_box(canvas.px(200), canvas.px(control_height)),
                choice.label, is_current(choice) ? Look::selected : Look::plain)) {
            chosen = choice.value;
            ImGui::CloseCurrentPopup();
        }
    }
    ImGui::EndPopup();
    return chosen;
}

}  // namespace

void draw_sidebar(Canvas& canvas, ImRect box) {
    canvas.fill(box, canvas.theme->sidebar);
    box = inset(box, canvas.px(10, 14));
    canvas.text_in(inset(cut_top(box, canvas.px(36)), canvas.px(10, 0)), {Face::bold, 27}, Ink::text,
                   "Warpglass");
    std::string group;
    for (const Lesson& lesson : lessons()) {
        if (std::exchange(group, lesson.group) != lesson.group) {
            cut_top(box, canvas.px(14));
            draw_group_label(canvas, cut_top(box, canvas.px(24)), lesson.group);
        }
        const Look look = &lesson == canvas.session.state().lesson ? Look::selected : Look::plain;
        if (row(canvas, "lesson/" + lesson.name, cut_top(box, canvas.px(control_height)), lesson.menu_label,
                look))
            canvas.session.open_lesson(lesson);
    }

    const bool is_dark = canvas.theme == &dark_theme();
    if (row(canvas, "theme", cut_bottom(box, canvas.px(control_height)),
            is_dark ? "Light theme" : "Dark theme", Look::dimmed)) {
        canvas.theme = is_dark ? &light_theme() : &dark_theme();
    }
    cut_bottom(box, canvas.px(8));
    const DeviceChoice devices = canvas.session.state().devices;
    const std::string compute =
        draw_device_menu(canvas, box, "Compute", devices.compute, compute_choices(), parse_compute);
    const std::string graphics =
        draw_device_menu(canvas, box, "Graphics", devices.graphics, graphics_choices(), parse_graphics);
    if (!graphics.empty() || !compute.empty())
        canvas.session.perform({.graphics = graphics, .compute = compute});
}

}  // namespace wg
