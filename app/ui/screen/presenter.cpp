#include "ui/screen/presenter.h"

#include "core/text.h"
#include "ui/blocks/listing_widget.h"
#include "ui/blocks/text_block.h"
#include "ui/code/code_line.h"
#include "ui/export/saving.h"
#include "ui/screen/commands.h"
#include "ui/screen/controls.h"
#include "ui/screen/exercise_card.h"
#include "ui/screen/menus.h"
#include "ui/screen/messages.h"
#include "ui/screen/presenter_content.h"
#include "ui/screen/presenter_controls.h"
#include "ui/screen/presenter_details.h"
#include "ui/screen/presenter_picture.h"
#include "ui/screen/slide.h"

namespace wg {
namespace {

constexpr float gap = 6;
constexpr float last_line_height = 21;

// Returns the rest of the line.
ImRect draw_title(Ui& ui, ImRect line) {
    constexpr TextStyle style{Face::bold, 26};
    const Step* step = ui.session->step_on_screen();
    const std::string title = step != nullptr ? step->heading() : ui.session->state().lesson->question;
    for (const auto draw_menu : {draw_more, draw_save_menu, draw_graphics_menu, draw_compute_menu})
        draw_menu(ui, {line.GetBR(), line.GetBR()});
    ui.text_in(cut_left(line, std::min(ui.measure(style, title).x, line.GetWidth())), style, Ink::text,
               title);
    cut_left(line, ui.px(2 * gap));
    return line;
}

// Takes its room from the right of `line`.
void draw_navigation(Ui& ui, ImRect& line) {
    command_button(ui, "present", cut_right(line, ui.control_height()), "×");
    cut_right(line, ui.px(gap));
    const TourPtr tour = ui.session->tour();
    const float width =
        tour ? button_size(ui, fmt::format("{0} / {0}", tour->steps.size())).x + ui.px(dropdown_arrow_width)
             : 0;
    const auto offer_arrow = [&](const char* id, const char* arrow) {
        if (!ui.display.abilities.has_touch) return;
        command_button(ui, id, inset(cut_right(line, ui.px(52)), ui.px(2, 0)), arrow);
    };
    offer_arrow("next", "→");
    draw_contents_menu(ui, cut_right(line, width));
    offer_arrow("previous", "←");
    cut_right(line, ui.px(gap));
}

void draw_details_link(Ui& ui, ImRect& line, const std::vector<Text>& unseen) {
    const bool warns = !unseen.empty() && unseen.front().ink != Ink::muted;
    std::string label = ui.display.shows_details ? "Back"
                        : unseen.empty()         ? "Details"
                                                 : count_of(std::ssize(unseen), "note");
    if (!ui.display.abilities.has_touch) label += fmt::format(" ({})", key_of("details"));
    const ImRect place = cut_right(line, ui.measure(styles::body, label).x);
    if (hit_area(ui, "details", place)) run_command(ui, "details");
    ui.text_in(place, styles::body, warns ? unseen.front().ink : Ink::muted, label);
}

// The sources, and the first caveat if it fits whole. The other caveats are counted.
void draw_last_line(Ui& ui, ImRect line) {
    draw_navigation(ui, line);
    if (ui.session->is_hidden) {
        const ImRect place = cut_right(line, button_size(ui, "Reveal").x);
        if (button(ui, "reveal", place, "Reveal", Look::selected)) run_command(ui, "hide");
        cut_right(line, ui.px(gap));
    }
    const float link_width = ui.measure(styles::body, fmt::format("00 notes ({})", key_of("details"))).x;
    const std::vector<Provenance> sources = presented_sources(ui.shown, results_beside_picture(ui));
    const float spacing = ui.px(2 * gap);
    float width = link_width;
    for (const Provenance& source : sources) width += ui.measure(styles::body, source.label()).x + spacing;
    const bool names_devices = width <= line.GetWidth();
    for (const Provenance& source : sources) {
        const std::string label = names_devices ? source.label() : std::string(to_string(source.source));
        ui.text_in(cut_left(line, ui.measure(styles::body, label).x + spacing), styles::body,
                   ui.theme->of(source.source), label);
    }
    std::vector<Text> caveats = presented_caveats(ui.shown, ui.session->panel_message);
    if (!ui.display.shows_details && !caveats.empty() &&
        ui.measure(styles::body, caveats.front().text).x + link_width <= line.GetWidth()) {
        ui.text_in(line, styles::body, caveats.front().ink, caveats.front().text);
        caveats.erase(caveats.begin());
    }
    draw_details_link(ui, line, ui.display.shows_details ? std::vector<Text>() : caveats);
}

// The parts share one row if they fit. Otherwise key lines get a row each, and of the #defines and their code
// only the first that fits is shown.
std::vector<std::string> source_rows(const Ui& ui, float width) {
    const View* panel = ui.session->results().panel.get();
    const auto is_too_wide = [&](const std::string& row) { return ui.width_of(styles::code, row) > width; };
    const std::vector<std::string> key = key_source(panel);
    std::vector<std::string> rows = key.empty() ? changed_source(panel) : key;
    if (const std::string all = join(rows, "   "); !all.empty() && !is_too_wide(all)) return {all};
    std::erase_if(rows, is_too_wide);
    if (key.empty() && !rows.empty()) rows.resize(1);
    return rows;
}

void draw_changed_source(Ui& ui, ImRect& box) {
    // Beside a drawn scene, the kernel is only an analogy.
    if (!ui.display.shows_details && find_block<Picture>(ui.session->results().main.get()) != nullptr) return;
    const std::vector<std::string> rows = source_rows(ui, box.GetWidth() - ui.px(2 * gap));
    // Skip the source if it would leave too little room for the picture, as with enlarged text.
    const float height = ui.line_height(styles::code) * static_cast<float>(rows.size());
    if (rows.empty() || box.GetHeight() - height < ui.px(rows.size() == 1 ? 245 : 225)) return;
    ImRect strip = cut_bottom(box, height);
    cut_bottom(box, ui.px(2));
    ui.fill(strip, Ink::accent, 4, 0.2F);
    ui.note_item("changed_source", strip);
    for (const std::string& row : rows) {
        ui.log.texts.push_back(row);
        draw_code_line(ui, cut_top(strip, ui.line_height(styles::code)).Min + ui.px(gap, 0), styles::code,
                       {row, Syntax::cuda});
    }
}

void draw_at_bottom(Ui& ui, ImRect& box, TextStyle style, Ink ink, const std::string& text) {
    const ImRect place = cut_bottom(box, paragraph_height(ui, style, text, box.GetWidth()));
    draw_paragraph(ui, place.Min, place.GetWidth(), style, ink, text);
}

void present_slide(Ui& ui, ImRect box) {
    const TourPtr keeps_step = ui.session->tour();
    ImRect line = cut_bottom(box, ui.px(last_line_height));
    const ImRect title = {box.Min, {box.Max.x, box.Min.y + ui.control_height()}};
    cut_top(box, ui.px(gap));
    draw_slide(ui, *ui.session->step(), box);
    draw_overlay(ui, box, title);
    draw_navigation(ui, line);
}

// The user's own code is in the main view, and a lesson's kernel in the CUDA panel.
const Listing* code_of(const Results& results) {
    if (const auto* own = find_block<Listing>(results.main.get())) return own;
    return find_block<Listing>(results.panel.get());
}

}  // namespace

float presenter_scale(Extent screen) {
    return presenter_scale_at_720p * std::min(screen.width / 1280.0F, screen.height / 720.0F);
}

std::string presented_sentence(const Ui& ui, float width) {
    constexpr size_t most_lines = 2;
    const Session& session = *ui.session;
    std::string caption = session.caption();
    if (!caption.empty() || session.is_hidden || ui.display.shows_details) return caption;
    std::string own = presented(ui.shown.main.get()).sentence;
    if (!own.empty() && ui.shown.pinned_main && own != presented(ui.shown.pinned_main.get()).sentence)
        own = "After: " + own;
    if (own.empty() || wrapped(ui, styles::body, own, width).size() > most_lines)
        return session.state().lesson->summary;
    return own;
}

void draw_presenter(Ui& ui, ImRect box) {
    const Session& session = *ui.session;
    box = inset(box, ui.px(8, 4));
    if (session.shows_slide()) return present_slide(ui, box);
    const ImRect title = cut_top(box, ui.control_height());
    cut_top(box, ui.px(3));
    draw_presenter_controls(ui, draw_title(ui, title), box);
    const ImRect last_line = cut_bottom(box, ui.px(last_line_height));
    if (const TourPtr keeps_step = session.tour();
        session.step_on_screen() != nullptr && session.step()->exercise)
        cut_top(box, draw_exercise_card(ui, *session.step(), box.Min, box.GetWidth()) + ui.px(gap));
    if (session.is_hidden)
        draw_at_bottom(ui, box, {Face::bold, styles::body.size}, Ink::accent, session.question());
    draw_at_bottom(ui, box, styles::body, Ink::text, presented_sentence(ui, box.GetWidth()));
    cut_bottom(box, ui.px(2));
    const ImRect whole = box;
    if (const Results results = session.results();
        session.beside == Beside::code && code_of(results) != nullptr) {
        draw_listing(ui, *code_of(results), box);
        ui.log.picture_areas[ui.id_prefix] = box.GetArea();
    } else {
        draw_changed_source(ui, box);
        ui.display.shows_details ? draw_presenter_details(ui, box) : draw_presenter_picture(ui, box);
        draw_progress(ui, "progress", box.GetTR(),
                      std::max(session.main_stale_seconds(), session.panel_stale_seconds()),
                      session.progress(Side::main));
    }
    draw_last_line(ui, last_line);
    draw_overlay(ui, whole, title);
}

}  // namespace wg
