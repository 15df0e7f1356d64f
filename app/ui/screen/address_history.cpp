#include "ui/screen/address_history.h"

#include "ui/screen/links.h"

namespace wg {

void AddressHistory::follow(Ui& ui, const std::string& fragment) {
    const auto kept = with_own_files_.find(fragment);
    kept != with_own_files_.end() ? show_linked(ui, kept->second)
                                  : open_link(ui, fragment.empty() ? "#" : fragment);
    shown_ = document_on_screen(ui);
    fragment_ = write_link(shown_).fragment;
    sliding_keys_.clear();
    is_arriving_ = true;
}

// Notches of the wheel, and steps along one timeline, add up to one entry.
bool AddressHistory::continues_last_change(const Document& now, bool was_dragged) {
    std::string keys;
    if (!was_dragged && now.state.lesson == shown_.state.lesson && now.step == shown_.step) {
        for (const auto& [key, value] : differences(shown_.state.settings, now.state.settings)) {
            const bool is_view = key == picture_keys::focus || key == picture_keys::shift;
            if (!is_view && !now.state.settings.spec(key).type.is_slider()) {
                keys.clear();
                break;
            }
            if (!is_view) keys += key;
        }
    }
    return std::exchange(sliding_keys_, keys) == keys && !keys.empty();
}

std::optional<AddressHistory::Change> AddressHistory::change(const Ui& ui) {
    was_dragged_ |=
        ImGui::IsMouseDragging(ImGuiMouseButton_Left) || ImGui::IsMouseDragging(ImGuiMouseButton_Right);
    if (ImGui::IsAnyMouseDown()) {
        is_arriving_ = false;
        return std::nullopt;
    }
    const bool was_dragged = std::exchange(was_dragged_, false);
    // If the session turns an address down, a new entry would make Back lead to that address again.
    const bool is_correction = is_arriving_ && ui.session->message.is_error;
    is_arriving_ &= ui.session->main_stale_seconds() > 0;
    const Document now = document_on_screen(ui);
    const WrittenLink link = write_link(now);
    if (!link.left_out.empty()) with_own_files_.insert_or_assign(link.fragment, now);
    if (link.fragment == fragment_) return std::nullopt;
    // A frame's entries would count as those of the page around it.
    const bool is_new = !continues_last_change(now, was_dragged) && !is_correction && !ui.display.embedding;
    fragment_ = link.fragment;
    shown_ = now;
    return Change{fragment_, is_new};
}

}  // namespace wg
