#include "ui/blocks/form_widget.h"

#include "core/paths.h"
#include "core/text.h"
#include "instrument/launch_file.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

const std::string& label_of(const FormRow& row, size_t choice) {
    return choice < row.choice_labels.size() ? row.choice_labels[choice] : row.choices[choice];
}

std::string shown_value(const FormRow& row) {
    const auto choice = static_cast<size_t>(std::ranges::find(row.choices, row.value) - row.choices.begin());
    return choice < row.choices.size() ? label_of(row, choice) : row.value;
}

void take_value(Ui& ui, const FormRow& row, const std::string& typed) {
    Assignments changes = row.also_sets;
    changes[row.key] = !row.prefix.empty()   ? row.prefix + replaced(typed, " ", "")
                       : trim(typed).empty() ? ui.session->settings().spec(row.key).default_value
                                             : typed;
    ui.session->set(changes);
}

// A box for each number. A drag changes it, and a click lets the user type it.
void draw_numbers(Ui& ui, const FormRow& row, const std::string& id, ImRect box) {
    std::vector<std::string> numbers = split(row.value, ',');
    const float gap = ui.px(3);
    const float width = (box.GetWidth() + gap) / static_cast<float>(numbers.size()) - gap;
    const bool clicks_to_type = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
    for (size_t i = 0; i < numbers.size(); ++i) {
        const std::string part = fmt::format("{}/{}", id, i);
        const std::string label = "##" + part;
        const ImRect place = cut_left(box, width);
        cut_left(box, gap);
        // During a drag, the row's value lags behind the mouse.
        const ImGuiID item = ImGui::GetID(label.c_str());
        float& value = *ImGui::GetStateStorage()->GetFloatRef(item);
        if (ImGui::GetActiveID() != item) value = static_cast<float>(parse_number(numbers[i]).value_or(0));
        ImGui::SetCursorScreenPos(place.Min);
        ImGui::SetNextItemWidth(width);
        const bool is_whole = row.drag_step >= 1;
        const bool has_changed =
            ImGui::DragFloat(label.c_str(), &value, is_whole ? row.drag_step / 8 : row.drag_step, 0, 0,
                             is_whole ? "%.0f" : "%g");
        ui.note_item(part, place);
        tooltip(ui, row.help);
        if (!has_changed) continue;
        numbers[i] = is_whole ? fmt::format("{:.0f}", value) : fmt::format("{:g}", value);
        take_value(ui, row, join(numbers, ","));
    }
    ImGui::GetIO().ConfigDragClickToInputText = clicks_to_type;
}

void draw_field(Ui& ui, const FormRow& row, const ImRect& box) {
    const std::string id = !row.id.empty()      ? row.id
                           : row.prefix.empty() ? "form/" + row.key
                                                : fmt::format("form/{}/{}", row.key, row.label);
    if (row.drag_step > 0) return draw_numbers(ui, row, id, box);
    if (row.choices.empty()) {
        if (const auto typed = text_field(ui, id, box, row.value)) take_value(ui, row, *typed);
        return tooltip(ui, row.help);
    }
    if (!begin_dropdown(ui, id, box, shown_value(row))) return;
    const float width = std::max(ui.px(300), box.GetWidth());
    for (size_t i = 0; i < row.choices.size(); ++i) {
        if (menu_row(ui, fmt::format("{}={}", id, row.choices[i]), width, label_of(row, i),
                     row.choices[i] == row.value ? Look::selected : Look::plain))
            take_value(ui, row, row.choices[i]);
    }
    // The menu may not list every value.
    ImRect last = next_box(width, ui.control_height());
    ui.text_in(cut_left(last, ui.px(84)), styles::small, Ink::muted, "Or type", Align::center);
    if (const auto typed = text_field(ui, id + "/typed", last, row.value)) {
        take_value(ui, row, *typed);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void draw_value(Ui& ui, const FormRow& row, const ImRect& box) {
    ui.is_figure() ? ui.text_in(box, styles::body, Ink::text, shown_value(row)) : draw_field(ui, row, box);
}

// If the line is too short, the first row gives way.
void draw_in_one_line(Ui& ui, const Form& form, ImRect line) {
    const auto label_width = [&](const FormRow& row) {
        return ui.measure(styles::body, row.label).x + ui.px(8);
    };
    const auto value_width = [&](const FormRow& row) {
        return button_size(ui, shown_value(row)).x + ui.px(dropdown_arrow_width);
    };
    const float gap = ui.px(16);
    float needed = -gap;
    for (const FormRow& row : form.rows) needed += label_width(row) + value_width(row) + gap;
    float excess = std::max(needed - line.GetWidth(), 0.0F);
    for (const FormRow& row : form.rows) {
        ui.text_in(cut_left(line, label_width(row)), styles::body, Ink::muted, row.label);
        draw_value(ui, row, cut_left(line, std::max(value_width(row) - std::exchange(excess, 0), ui.px(60))));
        cut_left(line, gap);
    }
}

}  // namespace

float draw_form(Ui& ui, const Form& form, ImRect box) {
    const float top = box.Min.y;
    const float height = ui.is_figure() ? ui.px(22) : ui.control_height();
    if (form.is_one_line && (!ui.is_narrow || form.rows.size() == 1 || box.GetWidth() > ui.px(600))) {
        draw_in_one_line(ui, form, cut_top(box, height));
        return height;
    }
    // A wide form leaves room for the code under it.
    const size_t columns = form.file.empty() && form.rows.size() > 1 && box.GetWidth() > ui.px(500) ? 2 : 1;
    const float gap = ui.px(14);
    ImRect rest;
    for (size_t i = 0; i < form.rows.size(); ++i) {
        const FormRow& row = form.rows[i];
        if (i % columns == 0) {
            rest = cut_top(box, height);
            cut_top(box, ui.px(4));
        }
        ImRect line = cut_left(rest, (box.GetWidth() + gap) / static_cast<float>(columns) - gap);
        cut_left(rest, gap);
        ui.text_in(cut_left(line, ui.px(104)), styles::body, Ink::muted, row.label);
        cut_left(line, ui.px(6));
        if (row.is_guess) {
            ui.text_in(cut_right(line, ui.measure(styles::small, "guess").x), styles::small, Ink::warning,
                       "guess");
            cut_right(line, ui.px(6));
        }
        draw_value(ui, row, line);
    }
    if (ui.is_figure() || form.file.empty()) return box.Min.y - top;
    if (link(ui, "form/save", cut_top(box, ui.px(22)), "Save this launch beside the file")) {
        ui.session->attempt([&] {
            save_launch(form.file, parse_launch(form.contents));
            ui.session->message = {"Saved " + full_path(form.file).string()};
        });
    }
    return box.Min.y - top;
}

}  // namespace wg
