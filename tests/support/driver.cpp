#include "support/driver.h"

#include "core/text.h"
#include "ui/kit/widgets.h"

namespace wg {

Driver::Driver(const std::string& lesson, const std::string& graphics, const std::string& compute,
               Extent size, float monitor_scale, BackendsPtr backends)
    : monitor_scale_(monitor_scale),
      session_({opening_state(*find_lesson(lesson), {parse_graphics(graphics), parse_compute(compute)})},
               std::move(backends), {{parse_graphics(graphics), parse_compute(compute)}}),
      window_(&session_, size, 1) {
    settle();
    session_.rethrow_opening_error();
}

std::string Driver::text() {
    return join(log().texts, "\n");
}

std::vector<std::string> Driver::overlaps() {
    std::vector<std::pair<std::string, ImRect>> controls;
    for (const auto& [id, box] : log().items) {
        // The parts of a picture or diagram lie within it.
        const bool is_part =
            log().items.contains(id.substr(0, id.find('/'))) && id.find('/') != std::string::npos;
        if (!is_part && !id.starts_with("corner/") && !id.ends_with("figures"))
            controls.emplace_back(id, box);
    }
    std::vector<std::string> pairs;
    for (size_t i = 0; i < controls.size(); ++i) {
        for (size_t k = 0; k < i; ++k) {
            if (controls[i].second.Overlaps(controls[k].second))
                pairs.push_back(controls[i].first + " and " + controls[k].first);
        }
    }
    return pairs;
}

std::vector<std::string> overlapping_texts_in(const FrameLog& log) {
    // Letters do not fill their line's height, nor quite its width.
    const auto ink = [](const ImRect& box) { return inset(box, {1, box.GetHeight() / 5}); };
    const auto& boxes = log.text_boxes;
    std::vector<std::string> pairs;
    for (size_t i = 0; i < boxes.size(); ++i) {
        for (size_t k = 0; k < i && !ink(boxes[i].second).IsInverted(); ++k) {
            if (!ink(boxes[k].second).IsInverted() && ink(boxes[i].second).Overlaps(ink(boxes[k].second)))
                pairs.push_back(log.texts[boxes[i].first] + " and " + log.texts[boxes[k].first]);
        }
    }
    return pairs;
}

ImVec2 Driver::in(const std::string& id, ImVec2 share) {
    const auto found = log().items.find(id);
    if (found == log().items.end()) throw InputError("There is no widget '{}' on screen.", id);
    return found->second.Min + found->second.GetSize() * share;
}

void Driver::frame() {
    session_.poll();
    fit_to_window(ui(), window_.size, monitor_scale_);
    window_.frame([&](Ui& ui) { screen_.draw(ui); });
    screen_.finish_frame(window_.ui());
}

void Driver::settle() {
    for (int i = 0; i < 2; ++i) frame();
    session_.wait();
    for (int i = 0; i < 4; ++i) frame();
}

void Driver::point(ImVec2 at) {
    ui().make_current();
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
    frame();
    frame();
}

void Driver::click(ImVec2 at) {
    drag(at, at);
}

void Driver::open_lesson(const std::string& name) {
    click("lesson/" + name);
}

void Driver::drag(ImVec2 from, ImVec2 to, int button) {
    constexpr int steps = 4;
    point(from);
    ImGui::GetIO().AddMouseButtonEvent(button, true);
    frame();
    for (int step = 1; step <= steps && from != to; ++step)
        point(ImLerp(from, to, static_cast<float>(step) / steps));
    ImGui::GetIO().AddMouseButtonEvent(button, false);
    settle();
}

void Driver::scroll(ImVec2 at, float notches) {
    point(at);
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
    settle();
}

void Driver::press(ImGuiKeyChord keys) {
    ui().make_current();
    for (const bool down : {true, false}) {
        for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift})
            ImGui::GetIO().AddKeyEvent(modifier, down && (keys & modifier) != 0);
        ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(keys & ~ImGuiMod_Mask_), down);
        frame();
    }
    settle();
}

void Driver::choose_by_keys(const std::string& id) {
    constexpr int most_rows = 60;
    const auto is_there = [&] {
        const ImGuiContext& imgui = *ImGui::GetCurrentContext();
        return imgui.NavWindow != nullptr && imgui.NavId == imgui.NavWindow->GetID(id.c_str());
    };
    for (int i = 0; i < most_rows && !is_there(); ++i) press(ImGuiKey_DownArrow);
    ASSERT_TRUE(is_there()) << id;
    press(ImGuiKey_Enter);
}

void Driver::enter_text(const std::string& typed) {
    ImGui::GetIO().AddInputCharactersUTF8(typed.c_str());
    frame();
}

void Driver::type(const std::string& id, const std::string& typed) {
    click(id);
    enter_text(typed);
    press(ImGuiKey_Enter);
}

void Driver::expect_tidy() {
    EXPECT_THAT(log().misfits, IsEmpty());
    EXPECT_THAT(log().scrolling, testing::Each(std::string("panel")));
    EXPECT_THAT(overlaps(), IsEmpty());
}

}  // namespace wg
