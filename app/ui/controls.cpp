#include "ui/controls.h"

#include "core/text.h"
#include "ui/sliders.h"
#include "ui/widgets.h"

namespace wg {
namespace {

constexpr float label_gap = 8;
constexpr float segment_gap = 3;
constexpr float menu_width = 230;

bool is_segmented(const SettingSpec& spec) {
    constexpr size_t most_segments = 7;
    return spec.type.kind != SettingKind::text && !spec.type.choices.empty() &&
           spec.type.choices.size() <= most_segments;
}

bool is_slider(const SettingSpec& spec) {
    return (spec.type.kind == SettingKind::integer || spec.type.kind == SettingKind::number) &&
           spec.type.choices.empty();
}

Look look_of(const Canvas& canvas, const SettingSpec& spec, const std::string& value) {
    if (canvas.session.settings().get(spec.key) == value) return Look::selected;
    const std::set<std::string>* recorded = canvas.session.recorded_values(spec.key);
    return recorded != nullptr && !recorded->contains(value) ? Look::dimmed : Look::plain;
}

std::string current_label(const Canvas& canvas, const SettingSpec& spec) {
    constexpr size_t longest = 22;
    const std::string& value = canvas.session.settings().get(spec.key);
    const auto choice = std::ranges::find(spec.type.choices, value, &Choice::value);
    if (choice != spec.type.choices.end()) return choice->label;
    std::string name = std::filesystem::path(value).filename().string();
    if (name.size() <= longest) return name;
    size_t end = longest - 2;
    while ((name[end] & 0xC0) == 0x80) --end;  // not inside a UTF-8 character
    return name.substr(0, end) + "…";
}

float control_width(const Canvas& canvas, const SettingSpec& spec) {
    if (spec.type.kind == SettingKind::toggle) return canvas.px(38);
    if (spec.type.play_seconds > 0) return timeline_width(canvas, spec);
    if (is_slider(spec)) return canvas.px(spec.type.max - spec.type.min <= 8 ? 72 : slider_width);
    if (spec.type.choices.empty()) return canvas.px(240);
    if (!is_segmented(spec)) return button_size(canvas, current_label(canvas, spec)).x + canvas.px(18);
    float width = -canvas.px(segment_gap);
    for (const Choice& choice : spec.type.choices)
        width += button_size(canvas, choice.label).x + canvas.px(segment_gap);
    return width;
}

void draw_switch(Canvas& canvas, const SettingSpec& spec, const ImRect& box) {
    const bool on = canvas.session.settings().get(spec.key) == "on";
    if (hit_area(canvas, spec.key, box)) canvas.session.set({{spec.key, on ? "off" : "on"}});
    const ImRect track = inset(box, canvas.px(0, 5));
    canvas.fill(track, on ? Ink::accent : Ink::faint, 11);
    const float radius = track.GetHeight() / 2;
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {on ? track.Max.x - radius : track.Min.x + radius, track.GetCenter().y}, radius - canvas.px(3),
        canvas.color(rgb(0xFFFFFF)));
}

void draw_segments(Canvas& canvas, const SettingSpec& spec, ImRect box) {
    const float squeeze =
        std::ceil(std::max(control_width(canvas, spec) - box.GetWidth(), 0.0F) / spec.type.choices.size());
    for (const Choice& choice : spec.type.choices) {
        const Look look = look_of(canvas, spec, choice.value);
        if (button(canvas, spec.key + "=" + choice.value,
                   cut_left(box, button_size(canvas, choice.label).x - squeeze), choice.label, look)) {
            canvas.session.set({{spec.key, choice.value}});
        }
        if (look == Look::dimmed) tooltip(canvas, "Not in this recording");
        cut_left(box, canvas.px(segment_gap));
    }
}

void draw_dropdown(Canvas& canvas, const SettingSpec& spec, const ImRect& box) {
    if (!begin_dropdown(canvas, spec.key, box, current_label(canvas, spec))) return;
    const auto next_row = [&] { return next_box(canvas.px(menu_width), canvas.px(control_height)); };
    std::optional<std::string> chosen;
    for (const Choice& choice : spec.type.choices) {
        if (row(canvas, spec.key + "=" + choice.value, next_row(), choice.label,
                look_of(canvas, spec, choice.value)))
            chosen = choice.value;
    }
    if (spec.type.opens_files) {
        canvas.wants_file = row(canvas, spec.key + "/open", next_row(), "Open a model…");
    } else if (spec.type.kind == SettingKind::text) {
        if (auto typed =
                text_field(canvas, spec.key + "/typed", next_row(), canvas.session.settings().get(spec.key)))
            chosen = typed;
    }
    if (chosen) canvas.session.set({{spec.key, *chosen}});
    if (chosen || canvas.wants_file) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

// A refused text stays in its field, marked, so that the mistake can be corrected.
void draw_text_setting(Canvas& canvas, const SettingSpec& spec, const ImRect& box) {
    const std::string value = canvas.session.settings().get(spec.key);
    Draft& draft = canvas.drafts[spec.key];
    if (draft.over_value != value) draft = {value, value};
    if (const auto typed = text_field(canvas, spec.key, box, draft.text)) {
        draft.text = *typed;
        canvas.session.set({{spec.key, *typed}});
    } else if (draft.text != value) {
        ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, canvas.color(Ink::bad), canvas.px(6), 0,
                                            canvas.px(2));
    }
}

void draw_control(Canvas& canvas, const SettingSpec& spec, const ImRect& label, const ImRect& box) {
    canvas.text_in(label, styles::body, Ink::muted, spec.label);
    if (ImGui::IsWindowHovered() && label.Contains(ImGui::GetMousePos())) show_tooltip(canvas, spec.help);
    if (spec.type.kind == SettingKind::toggle) {
        draw_switch(canvas, spec, box);
    } else if (is_segmented(spec)) {
        draw_segments(canvas, spec, box);
    } else if (spec.type.play_seconds > 0) {
        draw_timeline(canvas, spec, box);
    } else if (is_slider(spec)) {
        draw_slider(canvas, spec, box);
    } else if (!spec.type.choices.empty()) {
        draw_dropdown(canvas, spec, box);
    } else {
        draw_text_setting(canvas, spec, box);
    }
}

std::vector<SettingSpec> specs_for(const Settings& settings, Placement placement) {
    std::vector<SettingSpec> specs;
    std::ranges::copy_if(settings.specs(), std::back_inserter(specs), [&](const SettingSpec& spec) {
        return spec.placement == placement && settings.matters(spec);
    });
    return specs;
}

}  // namespace

void draw_more(Canvas& canvas, const ImRect& box) {
    if (!begin_dropdown(canvas, "more", box, "More")) return;
    const std::vector<SettingSpec> specs = specs_for(canvas.session.settings(), Placement::more);
    float labels = 0;
    float controls = canvas.px(200);
    for (const SettingSpec& spec : specs) {
        labels = std::max(labels, canvas.measure(styles::body, spec.label).x + canvas.px(16));
        controls = std::max(controls, control_width(canvas, spec));
    }
    const auto next_line = [&] {
        return inset(next_box(labels + controls, canvas.px(control_height + 6)), canvas.px(0, 3));
    };
    for (const SettingSpec& spec : specs) {
        ImRect line = next_line();
        const ImRect label = cut_left(line, labels);
        draw_control(canvas, spec, label,
                     is_slider(spec) ? line : cut_left(line, control_width(canvas, spec)));
    }
    ImRect line = next_line();
    constexpr std::string_view reset = "Reset this lesson";
    if (link(canvas, "reset", cut_left(line, canvas.measure(styles::body, reset).x), reset, styles::body))
        canvas.session.apply({});
    ImGui::EndPopup();
}

float draw_controls(Canvas& canvas, Placement placement, ImVec2 origin, float width) {
    Flow flow(origin, width, canvas.px(18, 8));
    const std::vector<SettingSpec> specs = specs_for(canvas.session.settings(), placement);
    for (const SettingSpec& spec : specs) {
        const float label_width = canvas.measure(styles::body, spec.label).x + canvas.px(label_gap);
        float total = label_width + control_width(canvas, spec);
        // A timeline is easier to scrub the longer it is.
        if (spec.type.play_seconds > 0 && &spec == &specs.back())
            total = std::max(total, flow.room_in_line());
        ImRect box = flow.place({std::min(total, width), canvas.px(control_height)});
        const ImRect label = cut_left(box, label_width);
        draw_control(canvas, spec, label, box);
    }
    return flow.height();
}

}  // namespace wg
