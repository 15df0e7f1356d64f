#include "ui/screen/screen.h"

#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/tour_dialog.h"
#include "ui/screen/embedded.h"
#include "ui/screen/folding.h"
#include "ui/screen/lesson_page.h"
#include "ui/screen/menus.h"
#include "ui/screen/panel.h"
#include "ui/screen/presenter.h"
#include "ui/screen/presenter_picture.h"
#include "ui/screen/sidebar.h"

namespace wg {

void fit_to_window(Canvas& canvas, Extent window, float monitor_scale) {
    // At this share of the monitor's scale, body text has an em of 14 points.
    constexpr float least_readable = 0.88F;
    const Display& display = canvas.display;
    const auto fitting = [&](float width, float height) {
        return std::min(window.width / width, window.height / height);
    };
    const bool is_small = fitting(960, 520) < monitor_scale;
    const bool is_upright = window.height > window.width;
    canvas.is_narrow = display.embedding || (is_small && (is_upright || !display.is_presenting));
    float usual = presenter_scale(window);
    if (canvas.is_narrow) {
        const float most = display.is_presenting ? 1.4F : 1;
        usual = std::clamp(fitting(display.is_presenting ? 450 : 600, 500), least_readable * monitor_scale,
                           most * monitor_scale);
        usual = std::min(usual, window.width / 410.0F);
    } else if (!display.is_presenting) {
        // A tablet on its side gives up the sidebar to keep its text readable.
        usual = std::max(std::min(std::max(monitor_scale, fitting(1600, 900)), fitting(1440, 810)),
                         std::min(least_readable * monitor_scale, fitting(1200, 810)));
    }
    canvas.scale = std::max(0.4F, usual * display.preferences.text_percent / 100);
}

void Screen::draw(Ui& ui) {
    const Display before = ui.display;
    ui.has_inspector = false;
    if (!ui.display.embedding) keyboard_.run_commands(ui);
    ui.shown = ui.session->results();
    if (ui.session->is_hidden) withheld_.apply(ui.shown);
    if (!ui.session->shows_slide() && !ui.display.embedding)
        ui.interaction.visited.insert(ui.session->state().lesson->name);
    ImRect box({0, 0}, ImGui::GetIO().DisplaySize);
    if (ui.display.is_blank) {
        ui.fill(box, rgb(0));
        ui.display.is_blank = !hit_area(ui, "blank", box, 0);
    } else if (const std::optional<Embedding> embedding = ui.display.embedding) {
        draw_embedded(ui, *embedding, box);
    } else if (ui.is_narrow) {
        ui.display.shows_explanation ? explanation_.draw(ui, box) : narrow_page_.draw(ui, box);
    } else if (ui.display.is_presenting) {
        if (ui.display.shows_explanation) {
            draw_picture_at_left(ui, box);
            explanation_.draw(ui, box);
        } else {
            draw_presenter(ui, box);
        }
    } else {
        draw_columns(ui, box);
    }
    pen_.draw(ui);
    picker_.draw(ui);
    glossary_.draw(ui);
    draw_tour_dialog(ui);
    step_dialog_.draw(ui);
    save_dialog_.draw(ui);
    share_dialog_.draw(ui);
    draw_key_list(ui);
    draw_consent(ui);
    draw_pointed_term(ui);
    ui.is_animating |=
        ui.display.is_blank != before.is_blank || ui.display.is_presenting != before.is_presenting;
}

void Screen::draw_columns(Ui& ui, ImRect box) {
    const bool has_room = box.GetWidth() >= ui.px(1380);
    const bool has_sidebar = has_room && ui.display.shows_sidebar;
    if (has_sidebar) {
        draw_sidebar(ui, cut_left(box, ui.px(186)));
    } else if (has_room) {
        ui.display.shows_sidebar = folded_strip(ui, "fold_sidebar", cut_left(box, ui.px(24)), "→", "");
    }
    const ViewPtr& main = ui.session->results().main;
    const bool is_launch = main && main->folds_panel;
    bool& is_panel_open = is_launch ? is_launch_open_ : is_panel_open_;
    const bool explains = ui.display.shows_explanation;
    const bool has_panel = ui.session->state().lesson->has_panel && !explains && !ui.session->shows_slide();
    const bool shows_panel = has_panel && is_panel_open;
    if (has_panel && !is_panel_open)
        is_panel_open =
            folded_strip(ui, "fold_panel", cut_right(box, ui.px(56)), "←", is_launch ? "Launch" : "CUDA");
    const ImRect column = cut_right(box, explains || shows_panel ? panel_width(ui, box) : 0);
    draw_lesson_page(ui, inset(box, ui.px(20, 14)), has_sidebar);
    if (shows_panel) draw_panel(ui, column, is_panel_open);
    if (explains) explanation_.draw(ui, column);
    if (has_sidebar && !ui.session->tour()) draw_contents_menu(ui, {box.Min, box.Min});
}

float Screen::panel_width(Ui& ui, const ImRect& box) {
    const float least = ui.px(370);
    const float width =
        std::round(std::clamp(panel_share_ * box.Max.x, least, std::max(least, box.GetWidth() - ui.px(860))));
    const float edge = box.Max.x - width;
    hit_area(ui, "splitter", {edge - ui.px(4), box.Min.y, edge + ui.px(4), box.Max.y}, 0);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) panel_share_ = 1 - ImGui::GetMousePos().x / box.Max.x;
    return width;
}

void Screen::finish_frame(Ui& ui) {
    Session& session = *ui.session;
    if (ui.interaction.to_save && session.main_stale_seconds() == 0 && session.panel_stale_seconds() == 0) {
        // Work that finished during this frame may have started more work, so poll before saving.
        if (!session.poll()) save(ui, *std::exchange(ui.interaction.to_save, std::nullopt));
        ui.is_animating = true;
    }
    save_dialog_.finish_frame(ui);
}

}  // namespace wg
