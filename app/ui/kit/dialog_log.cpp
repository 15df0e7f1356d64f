#include "ui/kit/dialog_log.h"

#include <algorithm>

namespace wg {
namespace {

// Only the main window has dialogs, so one log is enough.
DialogLog& dialog_log() {
    static DialogLog log;
    return log;
}

// A dialog's menus count as part of it, and its tooltips do not.
bool is_in_dialog() {
    const ImGuiContext& imgui = *ImGui::GetCurrentContext();
    return (imgui.CurrentWindow->Flags & ImGuiWindowFlags_Tooltip) == 0 &&
           std::ranges::any_of(imgui.BeginPopupStack, [](const ImGuiPopupData& popup) {
               return popup.Window != nullptr && (popup.Window->Flags & ImGuiWindowFlags_Modal) != 0;
           });
}

}  // namespace

const DialogLog* open_dialog() {
    return ImGui::GetTopMostPopupModal() != nullptr ? &dialog_log() : nullptr;
}

void begin_dialog_log(const std::string& id, std::string_view title) {
    dialog_log() = {id, std::string(title)};
}

void log_dialog_button(const std::string& id, const ImRect& box) {
    if (is_in_dialog()) dialog_log().parts.push_back({DialogPart::Kind::button, "", id, box});
}

void log_dialog_text(const ImRect& box, TextStyle style, std::string_view text) {
    if (text.empty() || !is_in_dialog()) return;
    std::vector<DialogPart>& parts = dialog_log().parts;
    if (!parts.empty() && parts.back().kind == DialogPart::Kind::button && parts.back().box.Contains(box)) {
        parts.back().text.append(parts.back().text.empty() ? "" : " ").append(text);
    } else {
        parts.push_back({style.face == Face::bold ? DialogPart::Kind::heading : DialogPart::Kind::text,
                         std::string(text)});
    }
}

void log_dialog_selection() {
    if (is_in_dialog()) dialog_log().parts.back().is_selected = true;
}

}  // namespace wg
