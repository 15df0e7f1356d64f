#include "ui/screen/controls.h"

#include <array>

#include "core/text.h"
#include "ui/kit/widgets.h"
#include "ui/screen/model_controls.h"
#include "ui/screen/sliders.h"

namespace wg {
namespace {

constexpr float label_gap = 8;
constexpr float segment_gap = 3;
constexpr float menu_width = 230;

bool is_segmented(const SettingSpec& spec) {
    constexpr size_t most_segments = 7;
    return !spec.type.uses_menu && spec.type.kind != SettingKind::text && !spec.type.choices.empty() &&
           spec.type.choices.size() <= most_segments;
}

Look look_of(const Ui& ui, const SettingSpec& spec, const std::string& value) {
    if (ui.session->settings().get(spec.key) == value) return Look::selected;
    const std::set<std::string>* recorded = ui.session->recorded_values(spec.key);
    return recorded != nullptr && !recorded->contains(value) ? Look::dimmed : Look::plain;
}

std::string current_label(const Ui& ui, const SettingSpec& spec) {
    constexpr size_t longest = 22;
    const std::string& value = ui.session->settings().get(spec.key);
    const auto choice = std::ranges::find(spec.type.choices, value, &Choice::value);
    if (choice != spec.type.choices.end()) return choice->label;
    std::string name = std::filesystem::path(value).filename().string();
    if (name.size() <= longest) return name;
    size_t end = longest - 2;
    while ((name[end] & 0xC0) == 0x80) --end;  // do not cut a UTF-8 character
    return name.substr(0, end) + "…";
}

float control_width(const Ui& ui, const SettingSpec& spec) {
    if (spec.type.kind == SettingKind::toggle) return ui.px(38);
    if (spec.type.play_seconds > 0) return timeline_width(ui, spec);
    if (spec.type.is_slider()) return ui.px(spec.type.max - spec.type.min <= 8 ? 72 : slider_width);
    if (spec.type.choices.empty()) return ui.px(240);
    if (!is_segmented(spec)) return button_size(ui, current_label(ui, spec)).x + ui.px(dropdown_arrow_width);
    float width = -ui.px(segment_gap);
    for (const Choice& choice : spec.type.choices)
        width += button_size(ui, choice.label).x + ui.px(segment_gap);
    return width;
}

void draw_switch(Ui& ui, const SettingSpec& spec, const ImRect& box) {
    const bool on = ui.session->settings().get(spec.key) == "on";
    if (hit_area(ui, spec.key, box)) ui.session->set({{spec.key, on ? "off" : "on"}});
    const ImRect track = inset(box, {0, (box.GetHeight() - ui.px(22)) / 2});
    ui.fill(track, on ? Ink::accent : Ink::faint, 11);
    const float radius = track.GetHeight() / 2;
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {on ? track.Max.x - radius : track.Min.x + radius, track.GetCenter().y}, radius - ui.px(3),
        ui.color(rgb(0xFFFFFF)));
}

void draw_segments(Ui& ui, const SettingSpec& spec, ImRect box) {
    const float squeeze =
        std::ceil(std::max(control_width(ui, spec) - box.GetWidth(), 0.0F) / spec.type.choices.size());
    for (const Choice& choice : spec.type.choices) {
        const Look look = look_of(ui, spec, choice.value);
        if (button(ui, spec.key + "=" + choice.value,
                   cut_left(box, button_size(ui, choice.label).x - squeeze), choice.label, look)) {
            ui.session->set({{spec.key, choice.value}});
        }
        if (look == Look::dimmed) tooltip(ui, "Not in this recording");
        cut_left(box, ui.px(segment_gap));
    }
}

void draw_dropdown(Ui& ui, const SettingSpec& spec, const ImRect& box) {
    if (!begin_dropdown(ui, spec.key, box, current_label(ui, spec))) return;
    const float width = ui.px(menu_width);
    std::optional<std::string> chosen;
    for (const Choice& choice : spec.type.choices) {
        if (menu_row(ui, spec.key + "=" + choice.value, width, choice.label, look_of(ui, spec, choice.value)))
            chosen = choice.value;
    }
    if (spec.type.runs_file && !ui.display.abilities.compiles) {
        ui.text_in(inset(next_box(ui.px(290), ui.control_height()), ui.px(10, 0)), styles::small, Ink::muted,
                   "Your own file needs the desktop app");
    } else if (spec.type.opens_files) {
        if (menu_row(ui, spec.key + "/open", width, spec.type.runs_file ? "Open a file…" : "Open a model…"))
            ui.open(Dialog::file_picker);
    } else if (spec.type.kind == SettingKind::text) {
        if (auto typed = text_field(ui, spec.key + "/typed", next_box(width, ui.control_height()),
                                    ui.session->settings().get(spec.key))) {
            chosen = typed;
            ImGui::CloseCurrentPopup();
        }
    }
    if (chosen) ui.session->set({{spec.key, *chosen}});

    ImGui::EndPopup();
}

// Rejected text stays in its field, outlined, so that the user can correct it.
void draw_text_setting(Ui& ui, const SettingSpec& spec, const ImRect& box) {
    const std::string value = ui.session->settings().get(spec.key);
    Draft& draft = ui.interaction.drafts[spec.key];
    if (draft.over_value != value) draft = {value, value};
    if (const auto typed = text_field(ui, spec.key, box, draft.text)) {
        draft.text = *typed;
        ui.session->set({{spec.key, *typed}});
    } else if (draft.text != value) {
        ui.outline(box, Ink::bad, 6, ui.px(2));
    }
}

void draw_control(Ui& ui, const SettingSpec& spec, const ImRect& label, const ImRect& box) {
    ui.text_in(label, styles::body, Ink::muted, spec.label);
    if (ImGui::IsWindowHovered() && label.Contains(ImGui::GetMousePos())) show_tooltip(ui, spec.help);
    if (spec.type.kind == SettingKind::toggle) {
        draw_switch(ui, spec, box);
    } else if (is_segmented(spec)) {
        draw_segments(ui, spec, box);
    } else if (spec.type.play_seconds > 0) {
        draw_timeline(ui, spec, box);
    } else if (spec.type.is_slider()) {
        draw_slider(ui, spec, box);
    } else if (!spec.type.choices.empty()) {
        draw_dropdown(ui, spec, box);
    } else if (!draw_part_list(ui, spec, box)) {
        draw_text_setting(ui, spec, box);
    }
}

float label_width(const Ui& ui, const SettingSpec& spec) {
    return ui.measure(styles::body, spec.label).x + ui.px(label_gap);
}

ImVec2 control_gaps(const Ui& ui) {
    return ui.display.is_presenting ? ui.px(12, 4) : ui.px(18, 8);
}

// Returns each control's rectangle, and the total height.
std::pair<std::vector<ImRect>, float> lay_out(const Ui& ui, const std::vector<SettingSpec>& specs,
                                              ImVec2 origin, float width) {
    Flow flow(origin, width, control_gaps(ui));
    std::vector<ImRect> places;
    places.reserve(specs.size());
    for (const SettingSpec& spec : specs) {
        float total = label_width(ui, spec) + control_width(ui, spec);
        // A timeline is easier to scrub the longer it is.
        if (spec.type.play_seconds > 0 && &spec == &specs.back())
            total = std::max(total, flow.room_in_line());
        places.push_back(flow.place({std::min(total, width), ui.control_height()}));
    }
    return {places, flow.height()};
}

// Turns the widest row of buttons into a menu. Returns false if there is none.
bool fold_widest(const Ui& ui, std::vector<SettingSpec>& specs) {
    const auto foldable_width = [&](const SettingSpec& spec) {
        return is_segmented(spec) && spec.type.kind != SettingKind::toggle ? control_width(ui, spec) : 0;
    };
    const auto widest = std::ranges::max_element(specs, {}, foldable_width);
    if (widest == specs.end() || foldable_width(*widest) == 0) return false;
    widest->type.uses_menu = true;
    return true;
}

// A row of buttons must fit in a line, and presenter mode has room for two lines.
std::vector<SettingSpec> folded_to_fit(const Ui& ui, std::vector<SettingSpec> specs, float width) {
    std::erase_if(specs, [&](const SettingSpec& spec) { return cannot_change(ui, spec); });
    for (SettingSpec& spec : specs) {
        if (ui.is_narrow && label_width(ui, spec) + control_width(ui, spec) > width)
            spec.type.uses_menu = true;
    }
    while (ui.display.is_presenting && lay_out(ui, specs, {}, width).second > 2.5F * ui.control_height()) {
        if (!fold_widest(ui, specs)) break;
    }
    return specs;
}

// The values that a key steps through, if the setting has a list of them.
std::vector<std::string> listed_values(const Session& session, const SettingSpec& spec) {
    std::vector<std::string> values = spec.type.listed_values();
    if (const std::set<std::string>* recorded = session.recorded_values(spec.key);
        recorded != nullptr && spec.type.is_slider()) {
        values.assign(recorded->begin(), recorded->end());
        std::ranges::sort(values, {}, parse_number);
    }
    return values;
}

// A row of buttons offers only some values of a number, so the others can be typed.
std::vector<SettingSpec> typed_numbers(const Settings& settings) {
    std::vector<SettingSpec> specs = controls_placed(settings, Placement::main);
    std::erase_if(specs, [](const SettingSpec& spec) {
        return spec.type.kind != SettingKind::integer || spec.type.choices.empty();
    });
    for (SettingSpec& spec : specs) {
        spec.label += fmt::format(", {} to {}", spec.type.min, spec.type.max);
        spec.type.kind = SettingKind::text;
        spec.type.choices.clear();
    }
    return specs;
}

}  // namespace

bool cannot_change(const Ui& ui, const SettingSpec& spec) {
    // These change only a time on a real GPU, or how a user's own code is built and run.
    constexpr std::array<std::string_view, 5> desktop_keys{"work", "counters", "loop_budget", "argv",
                                                           "include"};
    const Settings& settings = ui.session->settings();
    if (ui.display.abilities.has_live_devices || !settings.has(spec.key)) return false;
    const std::set<std::string>* recorded = ui.session->recorded_values(spec.key);
    const size_t recorded_count = recorded != nullptr ? recorded->size() : 0;
    // A link may have changed one, and then its control is the way back.
    if (std::ranges::count(desktop_keys, spec.key) > 0)
        return recorded_count <= 1 && settings.get(spec.key) == spec.default_value;
    // The model cannot draw a shader, so only its recorded values work.
    return settings.code_spec() != nullptr && spec.placement != Placement::panel && recorded_count == 1;
}

std::vector<SettingSpec> controls_placed(const Settings& settings, Placement placement) {
    std::vector<SettingSpec> specs;
    std::ranges::copy_if(settings.specs(), std::back_inserter(specs), [&](const SettingSpec& spec) {
        return spec.placement == placement && settings.matters(spec);
    });
    return specs;
}

std::vector<SettingSpec> numbered_controls(const Ui& ui) {
    const Settings& settings = ui.session->settings();
    const Step* step = ui.session->step_on_screen();
    std::vector<SettingSpec> specs;
    if (step != nullptr && !step->controls.empty() &&
        (ui.display.is_presenting || ui.is_narrow || step->exercise)) {
        for (const std::string& key : step->exercise ? ui.session->checker().controls() : step->controls) {
            if (settings.matters(settings.spec(key))) specs.push_back(settings.spec(key));
        }
        add_model_choices(settings, specs);
        return specs;
    }
    specs = controls_placed(settings, Placement::main);
    std::ranges::move(controls_placed(settings, Placement::panel), std::back_inserter(specs));
    std::erase_if(specs, [&](const SettingSpec& spec) { return cannot_change(ui, spec); });
    std::ranges::stable_partition(specs, [](const SettingSpec& spec) { return spec.type.play_seconds == 0; });
    return specs;
}

void turn_control(Ui& ui, size_t index, int direction) {
    Session& session = *ui.session;
    const std::vector<SettingSpec> specs = numbered_controls(ui);
    if (index >= specs.size()) return;
    const SettingSpec& spec = specs[index];
    const SettingType& type = spec.type;
    const std::string& value = session.settings().get(spec.key);
    if (type.play_seconds > 0) return ui.activate(spec.key + (direction > 0 ? "/forward" : "/back"));
    if (const std::vector<std::string> values = listed_values(session, spec); !values.empty()) {
        const ptrdiff_t count = std::ssize(values);
        const ptrdiff_t now = std::min(std::ranges::find(values, value) - values.begin(), count - 1);
        return session.set({{spec.key, values[(now + direction + count) % count]}});
    }
    if (!spec.type.is_slider()) return ui.activate(spec.key);
    const bool is_whole = type.kind == SettingKind::integer;
    const double now = parse_number(value).value_or(0);
    const double next =
        std::clamp(type.logarithmic ? now * std::pow(2, direction)
                                    : now + direction * (is_whole ? 1 : (type.max - type.min) / 20),
                   type.min, type.max);
    session.set({{spec.key, is_whole ? std::to_string(std::lround(next)) : fmt::format("{:.4g}", next)}});
}

void draw_more(Ui& ui, const ImRect& box) {
    if (!begin_dropdown(ui, "more", box, "More")) return;
    const Settings& settings = ui.session->settings();
    std::vector<SettingSpec> specs;
    // Which controls presenter mode shows depends on the last change, and this list must stay still.
    const std::vector<SettingSpec> shown =
        ui.display.is_presenting ? std::vector<SettingSpec>() : numbered_controls(ui);
    std::ranges::copy_if(settings.specs(), std::back_inserter(specs), [&](const SettingSpec& spec) {
        return spec.placement != Placement::picture && spec.type.play_seconds == 0 &&
               settings.matters(spec) && std::ranges::count(shown, spec.key, &SettingSpec::key) == 0;
    });
    add_model_choices(settings, specs);
    std::ranges::move(typed_numbers(settings), std::back_inserter(specs));
    std::erase_if(specs, [&](const SettingSpec& spec) { return cannot_change(ui, spec); });
    float labels = 0;
    for (const SettingSpec& spec : specs)
        labels = std::max(labels, ui.measure(styles::body, spec.label).x + ui.px(16));
    const float room = width_in_menu(FLT_MAX) - labels;
    float controls = std::min(ui.px(200), room);
    for (SettingSpec& spec : specs) {
        spec.type.uses_menu |= control_width(ui, spec) > room;
        controls = std::max(controls, std::min(control_width(ui, spec), room));
    }
    const auto next_line = [&] {
        return inset(next_box(labels + controls, ui.control_height() + ui.px(6)), ui.px(0, 3));
    };
    for (const SettingSpec& spec : specs) {
        ImRect line = next_line();
        const ImRect label = cut_left(line, labels);
        draw_control(ui, spec, label,
                     spec.type.is_slider() ? line : cut_left(line, std::min(control_width(ui, spec), room)));
    }
    if (specs.empty()) ui.text_in(next_line(), styles::body, Ink::muted, "No more settings");
    ImGui::EndPopup();
}

std::optional<ControlLine> fitted_to_line(const Ui& ui, std::vector<SettingSpec> specs, float width) {
    for (bool has_changed = true; has_changed; has_changed = fold_widest(ui, specs)) {
        float needed = -control_gaps(ui).x;
        for (const SettingSpec& spec : specs)
            needed += label_width(ui, spec) + control_width(ui, spec) + control_gaps(ui).x;
        if (needed <= width) return ControlLine{std::move(specs), needed};
    }
    return std::nullopt;
}

float draw_controls(Ui& ui, const std::vector<SettingSpec>& specs, ImVec2 origin, float width) {
    const std::vector<SettingSpec> shown = folded_to_fit(ui, specs, width);
    auto [places, height] = lay_out(ui, shown, origin, width);
    for (size_t i = 0; i < shown.size(); ++i) {
        const ImRect label = cut_left(places[i], label_width(ui, shown[i]));
        draw_control(ui, shown[i], label, places[i]);
    }
    return height;
}

}  // namespace wg
