#include "ui/screen/sliders.h"

#include "ui/blocks/magnifier.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

constexpr float button_gap = 3;

// Draws a filled bar over ImGui's slider, which handles the input, including Ctrl+click to type. Returns the
// new value if the user moved it.
std::optional<float> bar(Ui& ui, const std::string& key, const SettingType& type, float value,
                         const std::string& text, const ImRect& box) {
    const std::string id = "##" + key;
    const bool typing = ImGui::TempInputIsActive(ImGui::GetID(id.c_str()));
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::SetNextItemWidth(box.GetWidth());
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1.0F);
    for (const ImGuiCol part : {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_Text}) {
        ImGui::PushStyleColor(part, ui.color(Ink::text, typing ? 1 : 0));
    }
    float moved_to = value;
    const bool moved = ImGui::SliderFloat(
        id.c_str(), &moved_to, type.min, type.max, type.kind == SettingKind::integer ? "%.0f" : "%.3f",
        ImGuiSliderFlags_AlwaysClamp | (type.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    ImGui::PopStyleColor(3);
    ImGui::PopStyleVar();
    ui.note_item(key, box);
    if (!typing) {
        const double share = type.logarithmic ? std::log(value / type.min) / std::log(type.max / type.min)
                                              : (value - type.min) / (type.max - type.min);
        ImRect filled = box;
        filled.Max.x = std::lerp(box.Min.x + ui.px(6), box.Max.x, ImSaturate(static_cast<float>(share)));
        ui.fill(filled, Ink::accent, 6, 0.35F);
        ui.text_in(box, styles::body, Ink::text, text, Align::center);
    }
    return moved ? std::optional(moved_to) : std::nullopt;
}

// A presenter steps with the keys.
bool has_step_buttons(const Ui& ui) {
    return !ui.display.is_presenting || ui.is_narrow;
}

enum class Symbol { rewind, back, play, pause, forward };

bool symbol_button(Ui& ui, const std::string& id, ImRect& row_box, Symbol symbol, const char* help) {
    const ImRect box = cut_left(row_box, ui.control_height());
    cut_left(row_box, ui.px(button_gap));
    const bool clicked = button(ui, id, box, "");
    tooltip(ui, help);
    const ImVec2 center = box.GetCenter();
    const auto upright = [&](float x) {
        ui.fill({center + ui.px(x, -6), center + ui.px(x + 3, 6)}, Ink::text);
    };
    const auto arrow = [&](float base, float tip) {
        // ImGui's anti-aliasing needs clockwise vertices, whichever way the arrow points.
        const float half = tip > base ? 6.5F : -6.5F;
        ImGui::GetWindowDrawList()->AddTriangleFilled(center + ui.px(base, -half), center + ui.px(tip, 0),
                                                      center + ui.px(base, half), ui.color(Ink::text));
    };
    switch (symbol) {
        case Symbol::rewind: upright(-9), arrow(1, -6), arrow(8, 1); break;
        case Symbol::back: arrow(2, -7), upright(4); break;
        case Symbol::play: arrow(-4, 7); break;
        case Symbol::pause: upright(-5), upright(2); break;
        case Symbol::forward: upright(-7), arrow(-2, 7); break;
    }
    return clicked;
}

// A clock's slider covers a whole number of spans. It keeps its length while it may be being dragged.
float clock_length(const SettingSpec& spec, float now) {
    const auto span = static_cast<float>(spec.type.max);
    const float needed = std::max(std::ceil(now / span), 1.0F) * span;
    float& length =
        *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID((spec.key + "/length").c_str()), span);
    return length = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? std::max(length, needed) : needed;
}

// Moves a playing clock to `wanted` once the last frame has arrived, since a newer setting would cancel a
// slow frame. On a slow device the clock therefore runs slow. Returns its position, or -1 if it cannot go on.
float advance_clock(Ui& ui, const SettingSpec& spec, const View* view, float now, float wanted) {
    constexpr float longest_step = 0.1F;
    const float next =
        std::min(std::clamp(wanted, now, now + longest_step), static_cast<float>(spec.type.latest));
    if (ui.session->main_stale_seconds() > 0 || (view != nullptr && !view->problem.empty())) return next;
    ui.session->set({{spec.key, fmt::format("{:.4f}", next)}});
    // A recording has only its own times.
    const bool is_held =
        next == now + longest_step && number_setting(ui.session->settings(), spec.key.c_str()) == now;
    return is_held || next == spec.type.latest ? -1 : next;
}

}  // namespace

void draw_slider(Ui& ui, const SettingSpec& spec, const ImRect& box) {
    const float value = number_setting(ui.session->settings(), spec.key.c_str());
    if (const auto moved =
            bar(ui, spec.key, spec.type, value,
                value == 0 && spec.type.zero_is_automatic ? "Auto"
                : spec.type.shown_as != nullptr ? spec.type.shown_as(value)
                                                : fmt::format("{:.{}g}", value, value < 10000 ? 4 : 9),
                box)) {
        ui.session->set(
            {{spec.key, spec.type.kind == SettingKind::integer ? std::to_string(std::lround(*moved))
                                                               : fmt::format("{}", *moved)}});
    }
}

float timeline_width(const Ui& ui, const SettingSpec& spec) {
    const int buttons = spec.type.has_steps && has_step_buttons(ui) ? 4 : 1;
    return ui.px(0.6F * slider_width) + buttons * (ui.control_height() + ui.px(button_gap));
}

void draw_timeline(Ui& ui, const SettingSpec& spec, ImRect box) {
    SettingType type = spec.type;
    const Results& results = ui.session->results();
    const View* view = (spec.placement == Placement::panel ? results.panel : results.main).get();
    if (type.has_steps && view != nullptr) type.max = std::max(view->timeline_steps, 1);
    const float stored = number_setting(ui.session->settings(), spec.key.c_str());
    const bool is_clock = type.latest > type.max;
    if (is_clock) type.max = type.play_seconds = clock_length(spec, stored);
    const auto end = static_cast<float>(type.max);
    const auto last = static_cast<float>(std::max(type.latest, type.max));
    // A position past the end is left over from a longer timeline. Treat it as the start.
    const auto start = static_cast<float>(type.has_steps && view != nullptr ? view->timeline_start : 0);
    const float now = stored > end || stored == 0 ? start : stored;
    // The playback position, or negative while paused. It is stored here because the setting is rounded.
    const ImGuiID state = ImGui::GetID((ui.session->state().lesson->name + spec.key).c_str());
    float playing_at = ImGui::GetStateStorage()->GetFloat(state, -1);

    std::optional<float> moved;
    // The keys work even if the buttons are hidden.
    const bool is_shown = box.GetWidth() > 0;
    const auto presses = [&](const char* name, Symbol symbol, const char* help, bool has_button) {
        const std::string id = spec.key + name;
        return has_button ? symbol_button(ui, id, box, symbol, help) : ui.is_activated(id);
    };
    const auto steps = [&](const char* name, Symbol symbol, const char* help) {
        return presses(name, symbol, help, is_shown && type.has_steps && has_step_buttons(ui));
    };
    const float stride = type.has_steps ? 1 : static_cast<float>(spec.type.max) / 20;
    if (steps("/rewind", Symbol::rewind, "Rewind")) moved = 0;
    if (steps("/back", Symbol::back, "Step back (J)"))
        moved = std::max(std::ceil(now / stride - 0.01F) - 1, 0.0F) * stride;
    if (presses("/play", playing_at >= 0 ? Symbol::pause : Symbol::play, "Play or pause (K)", is_shown)) {
        playing_at = playing_at >= 0 ? -1 : now >= last ? std::min(start, 1.0F) : now;
    } else if (playing_at >= 0) {
        constexpr float longest_frame = 0.1F;  // the window may have slept before this one
        playing_at += (type.has_steps ? 1 : end) * std::min(ImGui::GetIO().DeltaTime, longest_frame) /
                      type.play_seconds;
    }
    if (steps("/forward", Symbol::forward, "Step forward (L)"))
        moved = std::min((std::floor(now / stride + 0.01F) + 1) * stride, last);
    // Hide the number of steps too: it may be the result that the class has to predict.
    const std::string text =
        !type.has_steps ? (end == 1 ? fmt::format("{:.0f}%", now * 100) : fmt::format("{:.1f} s", now))
        : ui.session->is_hidden ? "?"
                                : fmt::format("{:.0f} of {}", std::floor(now), end);
    if (const auto dragged = is_shown ? bar(ui, spec.key, type, now, text, box) : std::nullopt)
        moved = type.has_steps ? std::round(*dragged) : *dragged;

    if (moved && start > 0) moved = std::max(*moved, 1.0F);
    if (moved) playing_at = -1;
    if (playing_at >= 0 && is_clock) {
        playing_at = advance_clock(ui, spec, view, now, playing_at);
    } else if (playing_at >= 0) {
        moved = std::min(playing_at, end);
    }
    if (moved) ui.session->set({{spec.key, fmt::format("{:.4f}", *moved)}});
    ui.is_animating |= playing_at >= 0;
    ImGui::GetStateStorage()->SetFloat(state, playing_at >= last ? -1 : playing_at);
}

}  // namespace wg
