#include "ui/screen/browser_keys.h"

#include <algorithm>
#include <array>

namespace wg {

bool is_browsers_key(ImGuiKeyChord chord, bool is_typing) {
    constexpr std::array with_ctrl{ImGuiKey_Z, ImGuiKey_Y, ImGuiKey_C,
                                   ImGuiKey_S, ImGuiKey_O, ImGuiKey_Period};
    constexpr std::array for_editing{ImGuiKey_A,          ImGuiKey_X,      ImGuiKey_LeftArrow,
                                     ImGuiKey_RightArrow, ImGuiKey_Home,   ImGuiKey_End,
                                     ImGuiKey_Backspace,  ImGuiKey_Delete, ImGuiKey_Enter};
    const int key = chord & ~ImGuiMod_Mask_;
    if ((chord & ImGuiMod_Alt) != 0 || (key >= ImGuiKey_F3 && key <= ImGuiKey_F24)) return true;
    if ((chord & ImGuiMod_Ctrl) == 0) return false;
    if (chord == (ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_C)) return true;
    return std::ranges::count(with_ctrl, key) == 0 &&
           (!is_typing || std::ranges::count(for_editing, key) == 0);
}

}  // namespace wg
