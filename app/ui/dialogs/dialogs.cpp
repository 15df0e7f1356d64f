#include "ui/dialogs/dialogs.h"

#include "core/text.h"
#include "ui/kit/paragraph.h"
#include "ui/screen/commands.h"
#include "ui/screen/controls.h"

namespace wg {
namespace {

struct KeyLine {
    std::string group;
    std::string keys;
    std::string label;
};

std::vector<KeyLine> key_lines(const Ui& ui) {
    std::vector<KeyLine> lines;
    for (const WindowCommand& command : window_commands()) {
        const std::optional<ImGuiKeyChord> chord = usable_key(ui, command);
        if (command.group.empty() || !chord) continue;
        const std::string key = key_name(*chord);
        if (!command.label.empty()) {
            lines.push_back({command.group, key, command.label});
        } else {
            lines.back().keys += " " + key.substr(key.size() > 1 ? key.rfind('+', key.size() - 2) + 1 : 0);
        }
    }
    const std::vector<SettingSpec> controls = numbered_controls(ui);
    for (size_t i = 0; i < std::min<size_t>(controls.size(), 9); ++i)
        lines.push_back({"Controls; with Shift, backwards", std::to_string(i + 1), controls[i].label});
    return lines;
}

}  // namespace

bool dialog_button(Ui& ui, ImRect& line, const std::string& id, std::string_view label, Look look) {
    const bool clicked = button(ui, id, cut_right(line, button_size(ui, label).x), label, look);
    cut_right(line, ui.px(8));
    return clicked;
}

bool can_edit_tour(const Session& session) {
    return session.tour() && !is_shipped(*session.tour()) && !session.tour()->has_exercises();
}

void draw_key_list(Ui& ui) {
    const bool opening = ui.is_opening(Dialog::key_list);
    const std::optional<ImRect> box = begin_dialog(ui, "key_list", "Keys", opening, {1260, 700});
    if (!box) return;
    ImGui::SetCursorScreenPos(box->Min);
    if (opening) ImGui::SetNextWindowFocus();
    ImGui::BeginChild("keys", box->GetSize());
    const std::vector<KeyLine> lines = key_lines(ui);
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::clamp(static_cast<int>(room / ui.px(390)), 1, 3);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    std::vector<float> heights(columns);
    size_t column = 0;
    const auto next_line = [&](float height) {
        const ImVec2 at = origin + ImVec2(room * column / columns, heights[column]);
        heights[column] += ui.px(height);
        return ImRect(at, at + ImVec2(room / columns - ui.px(10), ui.px(height)));
    };
    for (size_t i = 0; i < lines.size(); ++i) {
        if (i == 0 || lines[i].group != lines[i - 1].group) {
            column = std::ranges::min_element(heights) - heights.begin();
            ui.text_in(next_line(38), {Face::bold, 20}, Ink::text, lines[i].group);
        }
        ImRect line = next_line(23);
        ui.text_in(cut_left(line, ui.px(116)), styles::body, Ink::accent, lines[i].keys);
        ui.text_in(line, styles::body, Ink::text, lines[i].label);
    }
    ImGui::Dummy({1, std::ranges::max(heights)});
    ImGui::EndChild();
    ImGui::EndPopup();
}

void draw_consent(Ui& ui) {
    Session& session = *ui.session;
    const bool opening = session.unconfirmed && !ImGui::IsPopupOpen("consent");
    std::optional<ImRect> box =
        begin_dialog(ui, "consent", "Run this file's source code?", opening, {680, 260});
    if (!box) return;
    ImRect line = cut_bottom(*box, ui.control_height());
    bool is_answered = dialog_button(ui, line, "consent/no", "Don't open it", Look::selected) ||
                       !ImGui::IsPopupOpen(ImGui::GetCurrentWindow()->PopupId, ImGuiPopupFlags_AnyPopupLevel);
    if (session.unconfirmed) {
        draw_paragraph(ui, box->Min, box->GetWidth(), styles::body, Ink::text,
                       fmt::format("It would compile {} and run that on this computer and its GPU. Go on "
                                   "only if you trust whoever wrote it.",
                                   join(session.unconfirmed->code_files(), ", ")));
        if (dialog_button(ui, line, "consent/yes", "Run it")) {
            session.open(*session.unconfirmed, true);
            is_answered = true;
        }
    }
    if (is_answered) {
        session.unconfirmed.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace wg
