#include "ui/screen/embedded.h"

#include "core/text.h"
#include "ui/blocks/legend_widget.h"
#include "ui/blocks/text_block.h"
#include "ui/kit/widgets.h"
#include "ui/screen/controls.h"
#include "ui/screen/links.h"
#include "ui/screen/messages.h"
#include "ui/screen/presenter_content.h"
#include "ui/screen/presenter_picture.h"

namespace wg {
namespace {

void draw_embedded_foot(Ui& ui, const std::vector<Headline>& results, ImRect& box) {
    const char* label = "Open in Warpglass";
    const float link_width = ui.measure(styles::small, label).x;
    std::vector<std::string> sources;
    for (const Provenance& source : presented_sources(ui.shown, results)) sources.push_back(source.label());
    const std::string text = capitalized(join(sources, "; "));
    const float width = box.GetWidth() - link_width - ui.px(12);
    ImRect foot = cut_bottom(
        box, std::max(paragraph_height(ui, styles::badge, text, width), line_pitch(ui, styles::small)));
    draw_paragraph(ui, foot.Min, width, styles::badge, Ink::muted, text);
    if (!link(ui, "open_whole", cut_right(foot, link_width), label)) return;
    Document whole = document_on_screen(ui);
    whole.link.reset();
    const auto open_page = ImGui::GetPlatformIO().Platform_OpenInShellFn;
    if (open_page != nullptr)
        open_page(ImGui::GetCurrentContext(), (page_of(ui) + write_link(whole).fragment).c_str());
}

// A stepper's picture is its code together with the side card.
void draw_embedded_stepper(Ui& ui, const View& view, const PresentedView& code, ImRect box) {
    const bool is_wide = box.GetWidth() > box.GetHeight();
    const ImRect card = is_wide ? cut_right(box, std::floor(box.GetWidth() * 0.42F))
                                : cut_bottom(box, std::floor(box.GetHeight() * 0.55F));
    ui.fill(card, ui.theme->card, 8);
    draw_column(ui, {"side"}, blocks_without<Form>(view.side), inset(card, ui.px(8, 8)));
    is_wide ? cut_right(box, ui.px(8)) : cut_bottom(box, ui.px(8));
    draw_column(ui, {"body", true}, code.picture, box);
}

}  // namespace

void draw_embedded(Ui& ui, const Embedding& embedding, ImRect box) {
    const Session& session = *ui.session;
    box = inset(box, ui.px(10, 8));
    std::vector<SettingSpec> controls;
    for (const std::string& key : embedding.controls) {
        const Settings& settings = session.settings();
        if (settings.has(key) && settings.matters(settings.spec(key))) controls.push_back(settings.spec(key));
    }
    if (!controls.empty()) cut_top(box, draw_controls(ui, controls, box.Min, box.GetWidth()) + ui.px(10));
    const std::vector<Headline> results = presented_results(ui.shown);
    const std::vector<Text> caveats = presented_caveats(ui.shown, session.panel_message);
    draw_embedded_foot(ui, results, box);
    if (!caveats.empty() && caveats.front().ink != Ink::muted) {
        const Text& warning = caveats.front();
        draw_text_block(
            ui, warning,
            cut_bottom(box, paragraph_height(ui, styles::small, warning.text, box.GetWidth())).Min,
            box.GetWidth());
    }
    draw_results_in_row(ui, results, box);
    cut_bottom(box, ui.px(4));
    const PresentedView view = presented(ui.shown.main.get());
    if (ui.shown.state.pin) {
        draw_compared_pictures(ui, box);
    } else if (ui.shown.main && ui.shown.main->side_is_picture) {
        draw_embedded_stepper(ui, *ui.shown.main, view, box);
    } else {
        if (view.legend != nullptr) draw_legend_at_bottom(ui, *view.legend, box);
        draw_column(ui, {"body", true}, view.picture, box);
    }
    draw_progress(ui, "progress", box.GetTR(), session.main_stale_seconds(), session.progress(Side::main));
    draw_overlay(ui, box, {box.Min, {box.Max.x, box.Min.y}});
}

}  // namespace wg
