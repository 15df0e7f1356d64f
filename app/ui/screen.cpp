#include "ui/screen.h"

#include "core/files.h"
#include "ui/cards.h"
#include "ui/column.h"
#include "ui/controls.h"
#include "ui/figure_page.h"
#include "ui/sidebar.h"
#include "ui/widgets.h"
#include "view/png_file.h"

namespace wg {
namespace {

// Marks a view that no longer answers the settings, and after a while offers a way out.
void draw_progress(Canvas& canvas, const char* id, ImVec2 top_right, double stale_seconds) {
    constexpr double noticeable = 0.2;
    constexpr double long_enough_to_cancel = 1;
    if (stale_seconds < noticeable) return;
    begin_overlay(canvas, id, top_right, {1, 0});
    const bool can_cancel = stale_seconds >= long_enough_to_cancel;
    ImRect line = next_box(canvas.px(can_cancel ? 170 : 76), canvas.px(20));
    if (can_cancel && link(canvas, fmt::format("{}/cancel", id), cut_right(line, canvas.px(48)), "Cancel"))
        canvas.session.cancel();
    canvas.text_in(line, styles::small, Ink::warning,
                   can_cancel ? fmt::format("Working… {:.0f} s", stale_seconds) : "Working…");
    ImGui::End();
}

// Returns the height taken.
float draw_message(Canvas& canvas, const std::string& id, Message& message, ImVec2 origin, float width) {
    const float close = canvas.px(24);
    const float height = draw_text_block(
        canvas, {.text = message.text, .ink = message.is_error ? Ink::bad : Ink::text, .is_prose = true},
        origin, width - close - canvas.px(8));
    if (button(canvas, id + "/close", {origin + ImVec2(width - close, 0), origin + ImVec2(width, close)},
               "×"))
        message = {};
    return std::max(height, close);
}

void draw_panel(Canvas& canvas, ImRect box) {
    canvas.fill(box, canvas.theme->sidebar);
    box = inset(box, canvas.px(18, 14));
    Session& session = canvas.session;
    const Outcome outcome = session.panel();
    const View* view = current_view(canvas, outcome);
    draw_progress(canvas, "panel_progress", box.GetTR(), session.panel_stale_seconds());
    canvas.text_in(cut_top(box, canvas.px(36)), styles::heading, Ink::text,
                   view != nullptr ? view->title : "");
    ImRect line = cut_top(box, canvas.px(22));
    if (view != nullptr && view->provenance) {
        const float badge_width = std::min(badge_size(canvas, *view->provenance).x, line.GetWidth());
        badge(canvas, cut_left(line, badge_width + canvas.px(12)).Min, *view->provenance, *canvas.theme,
              badge_width);
    }
    if (!outcome.why_not_live.empty()) {
        constexpr std::string_view label = "Run on this GPU";
        const float width = canvas.measure(styles::small, label).x;
        if (width > line.GetWidth()) line = cut_top(box, canvas.px(24));
        if (link(canvas, "run_here", cut_left(line, width), label)) session.perform({.compute = "vulkan"});
        tooltip(canvas, outcome.why_not_live + " This runs the same kernel as a Vulkan compute shader.");
    }
    if (view != nullptr && view->provenance && view->provenance->on_cpu) {
        const Text warning{"These are a CPU's times, and need not show what a GPU would.",
                           Ink::warning,
                           {{.label = "Show a GPU's", .compute = "auto"}}};
        cut_top(box, canvas.px(4));
        cut_top(box, draw_text_block(canvas, warning, box.Min, box.GetWidth()));
    }
    cut_top(box, canvas.px(10));
    if (const float height = draw_controls(canvas, Placement::panel, box.Min, box.GetWidth()); height > 0)
        cut_top(box, height + canvas.px(10));
    if (!session.panel_message.text.empty()) {
        cut_top(box, draw_message(canvas, "panel_message", session.panel_message, box.Min, box.GetWidth()) +
                         canvas.px(10));
    }
    // A failed kernel's place is not taken by an older one's figures.
    if (view != nullptr && !session.panel_message.is_error) draw_column(canvas, "panel", view->body, box);
}

}  // namespace

float scale_for(Extent window, float monitor_scale) {
    const auto fitting = [&](float width, float height) {
        return std::min(window.width / width, window.height / height);
    };
    return std::max(0.4F, std::min(std::max(monitor_scale, fitting(1600, 900)), fitting(1440, 810)));
}

void Screen::draw(Canvas& canvas) {
    ImRect box({0, 0}, ImGui::GetIO().DisplaySize);
    draw_sidebar(canvas, cut_left(box, canvas.px(186)));
    const ImRect panel = cut_right(box, panel_width(canvas, box));
    draw_lesson(canvas, inset(box, canvas.px(20, 14)));
    draw_panel(canvas, panel);
    if (ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_O, ImGuiInputFlags_RouteGlobal)) canvas.wants_file = true;
    if (ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_S, ImGuiInputFlags_RouteGlobal)) wants_figure_ = true;
    picker_.draw(canvas);
}

float Screen::panel_width(Canvas& canvas, const ImRect& box) {
    const float least = canvas.px(370);
    const float width = std::round(
        std::clamp(panel_share_ * box.Max.x, least, std::max(least, box.GetWidth() - canvas.px(860))));
    const float edge = box.Max.x - width;
    hit_area(canvas, "splitter", {edge - canvas.px(4), box.Min.y, edge + canvas.px(4), box.Max.y}, 0);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) panel_share_ = 1 - ImGui::GetMousePos().x / box.Max.x;
    return width;
}

void Screen::draw_header(Canvas& canvas, ImRect& box) {
    Session& session = canvas.session;
    const Lesson& lesson = *session.state().lesson;
    ImRect line = cut_top(box, canvas.px(36));
    const auto header_button = [&](const char* id, std::string_view label) {
        const ImRect place = inset(cut_right(line, button_size(canvas, label).x), canvas.px(0, 2));
        cut_right(line, canvas.px(6));
        return button(canvas, id, place, label);
    };
    wants_figure_ |= header_button("save_figure", "Save figure");
    if (header_button("copy_command", "Copy command")) {
        const std::string command = figure_command(session.state(), lesson.name + ".png");
        ImGui::SetClipboardText(command.c_str());
        session.message = {"Copied: " + command};
    }
    tooltip(canvas, "Copies the command that makes this figure again");
    draw_more(canvas, inset(cut_right(line, button_size(canvas, "More").x + canvas.px(18)), canvas.px(0, 2)));
    cut_right(line, canvas.px(8));
    canvas.text_in(line, styles::title, Ink::text, lesson.question);
    canvas.text_in(cut_top(box, canvas.px(24)), styles::body, Ink::muted, lesson.summary);
    cut_top(box, canvas.px(8));
    cut_top(box, draw_controls(canvas, Placement::main, box.Min, box.GetWidth()) + canvas.px(10));
}

void Screen::draw_things_to_try(Canvas& canvas, ImRect& box) {
    const Lesson& lesson = *canvas.session.state().lesson;
    std::vector<std::string> labels;
    labels.reserve(lesson.presets.size() + 1);
    for (const Preset& preset : lesson.presets) labels.push_back(preset.label);
    if (lesson.defaults.has("scene")) labels.emplace_back("your own model");

    const float line = canvas.px(22);
    const auto lay_out = [&](ImVec2 origin) {
        Flow flow(origin, box.GetWidth() - canvas.px(110), canvas.px(18, 0));
        std::vector<ImRect> places;
        places.reserve(labels.size());
        for (const std::string& label : labels)
            places.push_back(flow.place({canvas.measure(styles::body, label).x, line}));
        return std::pair(places, flow.height());
    };
    ImRect area = cut_bottom(box, lay_out({}).second);
    cut_bottom(box, canvas.px(10));
    ImRect first_line = cut_top(area, line);
    canvas.text_in(cut_left(first_line, canvas.px(38)), styles::body, Ink::muted, "Try");
    const std::vector<ImRect> places = lay_out(first_line.Min).first;
    for (size_t i = 0; i < labels.size(); ++i) {
        if (i > 0 && places[i].Min.y == places[i - 1].Min.y) {
            canvas.text_in({places[i - 1].GetTR(), places[i].GetBL()}, styles::body, Ink::muted, "·",
                           Align::center);
        }
        const bool is_preset = i < lesson.presets.size();
        if (!link(canvas, is_preset ? "try/" + lesson.presets[i].name : "try/model", places[i], labels[i],
                  styles::body))
            continue;
        is_preset ? canvas.session.apply(lesson.presets[i]) : void(canvas.wants_file = true);
    }

    const bool asked = link(canvas, "why", cut_right(first_line, canvas.measure({Face::bold, 20}, "Why?").x),
                            "Why?", {Face::bold, 20});
    if (asked) explanation_ = lesson.explanation();
    if (const auto dialog = begin_dialog(canvas, "explanation", lesson.question, asked, {820, 760})) {
        draw_column(canvas, "text", explanation_, *dialog);
        ImGui::EndPopup();
    }
}

void Screen::draw_lesson(Canvas& canvas, ImRect box) {
    Session& session = canvas.session;
    draw_header(canvas, box);
    draw_things_to_try(canvas, box);
    const ImVec2 message_at(box.GetCenter().x, box.Max.y);  // over the cards, so that the picture stays clear
    if (const float height = cards_height(canvas); height > 0) {
        draw_cards(canvas, cut_bottom(box, height));
        cut_bottom(box, canvas.px(10));
    }
    if (const View* view = current_view(canvas, session.main())) draw_main_view(canvas, *view, box);
    draw_progress(canvas, "progress", {box.GetCenter().x, box.Min.y + canvas.px(8)},
                  session.main_stale_seconds());
    if (session.message.text.empty()) return;
    const float width = box.GetWidth() - 2 * ImGui::GetStyle().WindowPadding.x;
    ImGui::PushStyleColor(ImGuiCol_Border, canvas.color(session.message.is_error ? Ink::bad : Ink::accent));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, canvas.color(canvas.theme->page));
    begin_overlay(canvas, "message", message_at, {0.5F, 1});
    ImGui::PopStyleColor(2);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float height = draw_message(canvas, "message", session.message, origin, width);
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({width, std::max(height, cards_height(canvas) - 2 * ImGui::GetStyle().WindowPadding.y)});
    ImGui::End();
}

void Screen::finish_frame(Canvas& canvas) {
    Session& session = canvas.session;
    if (!std::exchange(wants_figure_, false) || current_view(canvas, session.main()) == nullptr) return;
    try {
        constexpr float print_scale = 2;
        const std::filesystem::path file =
            unused_file_name("warpglass-" + session.state().lesson->name, ".png");
        write_png(file, render_figure(session, *canvas.theme, print_scale));
        session.message = {"Saved " + std::filesystem::absolute(file).string()};
    } catch (const Error& error) {
        session.message = {error.what(), true};
    }
    canvas.make_current();
    canvas.is_animating = true;
}

}  // namespace wg
