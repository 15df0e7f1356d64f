#include "ui/screen/model_controls.h"

#include <imgui_stdlib.h>

#include "core/text.h"
#include "scene/catalogue.h"
#include "scene/model_outline.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

constexpr float part_list_width = 440;
constexpr size_t most_part_rows = 10;

std::shared_ptr<const ModelOutline> outline_on_screen(const Settings& settings) {
    const SettingSpec* scene = settings.model_spec();
    return scene != nullptr ? outline_if_read(settings.get(scene->key)) : nullptr;
}

// Similar names usually differ at their ends, so this leaves out the middle.
std::string name_within(const Ui& ui, const std::string& name, float width) {
    const auto is_inside_letter = [&](size_t at) { return (name[at] & 0xC0) == 0x80; };
    std::string shown = name;
    for (size_t kept = name.size() / 2; kept > 0 && ui.exact_width(styles::body, shown) > width; --kept) {
        size_t head = kept - 1;
        size_t tail = name.size() - head;
        while (head > 0 && is_inside_letter(head)) --head;
        while (is_inside_letter(tail)) ++tail;
        shown = name.substr(0, head) + "…" + name.substr(tail);
    }
    return shown;
}

class PartList {
public:
    PartList(Ui& ui, std::span<const ModelPart> parts) : ui_(ui), parts_(parts), shown_(parts.size(), true) {
        try {
            const std::optional<PartChoice> choice = PartChoice::parse(ui.session->settings().get("parts"));
            shown_ = shown_parts(parts, choice.value_or(PartChoice()));
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the view reports the unknown name
        }
    }

    std::string summary() const {
        const auto [shown, all] = count_in(0, parts_.size());
        if (all == 1) return "One part";
        return shown == all ? fmt::format("All {}", with_commas(all))
                            : fmt::format("{} of {}", with_commas(shown), with_commas(all));
    }

    void draw() {
        width_ = width_in_menu(ui_.px(part_list_width));
        const std::string filter = draw_filter();
        std::vector<size_t> rows;
        for (size_t i = 0; i < parts_.size(); ++i) {
            if (lower_case(parts_[i].name).find(filter) != std::string::npos) rows.push_back(i);
        }
        draw_buttons(rows, !filter.empty());
        const float height = ui_.control_height();
        const ImRect area = next_box(width_, height * std::min(parts_.size(), most_part_rows));
        ImGui::SetCursorScreenPos(area.Min);
        ImGui::BeginChild("parts/rows", area.GetSize(), ImGuiChildFlags_NavFlattened,
                          ImGuiWindowFlags_NoBackground);
        const ImRect all =
            next_box(ImGui::GetContentRegionAvail().x, height * std::max<size_t>(rows.size(), 1));
        if (rows.empty()) ui_.text_in(all, styles::body, Ink::muted, "No part has that name", Align::center);
        // One more row at each end, for the arrow keys to move to.
        const auto first = static_cast<size_t>(std::max(ImGui::GetScrollY() / height - 1, 0.0F));
        for (size_t i = first; i < std::min(rows.size(), first + most_part_rows + 3); ++i) {
            const ImVec2 at = all.Min + ImVec2(0, height * i);
            draw_row(rows[i], {at, at + ImVec2(all.GetWidth(), height)}, filter.empty());
        }
        ImGui::EndChild();
    }

private:
    // Counts the parts that have no children: those shown, and all.
    std::pair<int64_t, int64_t> count_in(size_t first, size_t count) const {
        std::pair<int64_t, int64_t> counts;
        for (size_t i = first; i < first + count; ++i) {
            if (parts_[i].descendants > 0) continue;
            counts.first += shown_[i] ? 1 : 0;
            ++counts.second;
        }
        return counts;
    }

    // Shows or hides `chosen`, starting from `shown`.
    void change(std::vector<bool> shown, std::span<const size_t> chosen, bool is_shown) {
        for (const size_t part : chosen)
            std::fill_n(shown.begin() + static_cast<ptrdiff_t>(part), parts_[part].descendants + 1, is_shown);
        ui_.session->set({{"parts", choice_showing(parts_, shown).text()}});
    }
    void show_only(std::span<const size_t> chosen) { change(std::vector<bool>(parts_.size()), chosen, true); }

    std::string draw_filter() {
        if (parts_.size() <= most_part_rows) return "";
        std::string& text = ui_.interaction.drafts["parts/find"].text;
        if (ImGui::IsWindowAppearing()) text.clear();
        const ImRect line = next_box(width_, ImGui::GetFrameHeight() + ui_.px(6));
        ImGui::SetCursorScreenPos(line.Min);
        ImGui::SetNextItemWidth(line.GetWidth());
        ImGui::InputTextWithHint("##parts/find", "Find a part", &text);
        ui_.note_item("parts/find", line);
        return lower_case(trim(text));
    }

    void draw_buttons(const std::vector<size_t>& rows, bool is_filtered) {
        ImRect line = next_box(width_, ui_.control_height() + ui_.px(6));
        cut_bottom(line, ui_.px(6));
        const auto is_pressed = [&](const char* id, const char* label) {
            const ImRect box = cut_left(line, button_size(ui_, label).x);
            cut_left(line, ui_.px(6));
            return button(ui_, id, box, label);
        };
        if (is_pressed("parts/all", "Show all")) ui_.session->set({{"parts", "all"}});
        if (!is_filtered) {
            cut_right(line, ui_.px(18));
            ui_.text_in(line, styles::small, Ink::muted, "Triangles", Align::right);
        } else if (!rows.empty()) {
            if (is_pressed("parts/only", "Only these")) show_only(rows);
            if (is_pressed("parts/hide", "Hide these")) change(shown_, rows, false);
        }
    }

    void draw_check(const ImRect& box, bool has_some, bool has_all) const {
        const ImVec2 at = box.GetCenter();
        const ImRect square(at - ui_.px(9, 9), at + ui_.px(9, 9));
        if (!has_some) return ui_.outline(square, Ink::muted, 4, ui_.px(2));
        ui_.fill(square, Ink::accent, 4);
        const auto stroke = [&](ImVec2 from, ImVec2 to) {
            ui_.line(at + from, at + to, rgb(0xFFFFFF), ui_.px(2));
        };
        if (!has_all) return stroke(ui_.px(-5, 0), ui_.px(5, 0));
        stroke(ui_.px(-5, 0), ui_.px(-2, 4));
        stroke(ui_.px(-2, 4), ui_.px(5, -4));
    }

    void draw_row(size_t number, ImRect box, bool is_indented) {
        constexpr size_t deepest_indent = 8;
        const ModelPart& part = parts_[number];
        const auto [shown, all] = count_in(number, part.descendants + 1);
        const bool is_pointed_at = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                                   box.Contains(ImGui::GetMousePos());
        const ImRect end = cut_right(box, ui_.px(96));
        if (row(ui_, fmt::format("parts/{}", number), box, "")) change(shown_, {&number, 1}, shown < all);
        if (is_indented) cut_left(box, ui_.px(14) * std::min(part.depth, deepest_indent));
        draw_check(cut_left(box, ui_.px(34)), shown > 0, shown == all);
        const std::string name = name_within(ui_, part.name, box.GetWidth());
        if (name != part.name) tooltip(ui_, part.name);
        ui_.exact_text({box.Min.x, box.GetCenter().y - ui_.line_height(styles::body) / 2}, styles::body,
                       shown > 0 ? Ink::text : Ink::muted, name);
        if (!is_pointed_at) {
            ui_.text_in(inset(end, ui_.px(4, 0)), styles::small, Ink::muted,
                        with_commas(static_cast<int64_t>(part.triangles)), Align::right);
        } else if (button(ui_, fmt::format("parts/{}/only", number), inset(end, ui_.px(4, 2)), "Only")) {
            show_only({&number, 1});
        }
    }

    Ui& ui_;
    std::span<const ModelPart> parts_;
    std::vector<bool> shown_;
    float width_ = 0;
};

}  // namespace

void add_model_choices(const Settings& settings, std::vector<SettingSpec>& specs) {
    const auto camera = std::ranges::find(specs, "camera", &SettingSpec::key);
    const auto outline = camera != specs.end() ? outline_on_screen(settings) : nullptr;
    if (!outline) return;
    for (size_t i = 0; i < outline->cameras.size(); ++i) {
        constexpr size_t longest = 20;
        std::string name = outline->cameras[i].name;
        if (name.empty()) name = outline->cameras[i].is_orthographic ? "Orthographic" : "Perspective";
        size_t size = std::min(name.size(), longest);
        while (size > 0 && (name[size] & 0xC0) == 0x80) --size;  // do not cut a UTF-8 character
        camera->type.choices.push_back(
            {camera->canonical(fmt::format("file:{}", i)),
             fmt::format("{}: {}{}", i, name.substr(0, size), size < name.size() ? "…" : "")});
    }
    camera->type.uses_menu = outline->cameras.size() > 1;
}

bool draw_part_list(Ui& ui, const SettingSpec& spec, const ImRect& box) {
    const auto outline = spec.key == "parts" ? outline_on_screen(ui.session->settings()) : nullptr;
    if (!outline) return false;
    PartList list(ui, outline->parts);
    if (begin_dropdown(ui, spec.key, box, list.summary())) {
        list.draw();
        ImGui::EndPopup();
    }
    return true;
}

}  // namespace wg
