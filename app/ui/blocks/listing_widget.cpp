#include "ui/blocks/listing_widget.h"

#include "ui/blocks/source_editor.h"
#include "ui/code/code_view.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

void draw_tabs(Ui& ui, const Listing& listing, ImRect& box) {
    const float height = ui.px(26);
    if (listing.tabs.empty()) {
        if (ui.display.is_presenting) return;
        ImRect line = cut_top(box, height);
        draw_edit_links(ui, listing, line);
        return ui.text_in(line, styles::small, Ink::text, listing.shown.name);
    }
    Flow flow(box.Min, box.GetWidth(), ui.px(14, 0));
    for (const Choice& choice : listing.tabs) {
        const bool is_current = choice.label == listing.shown.name;
        const ImRect tab = flow.place({ui.measure(styles::small, choice.label).x, height});
        if (hit_area(ui, listing.tab_key + "=" + choice.value, tab))
            ui.session->set({{listing.tab_key, choice.value}});
        ui.text_in(tab, styles::small, is_current || ImGui::IsItemHovered() ? Ink::text : Ink::muted,
                   choice.label);
        if (is_current) ui.fill({tab.Min.x, tab.Max.y - ui.px(2), tab.Max.x, tab.Max.y}, Ink::accent);
    }
    cut_top(box, flow.height() + ui.px(4));
    if (!listing.copy && listing.shown.path.empty()) return;
    ImRect foot = cut_bottom(box, ui.px(22));
    draw_edit_links(ui, listing, foot);
}

}  // namespace

float listing_height(Ui& ui, const Listing& listing, float width) {
    constexpr int most_lines_in_a_figure = 300;
    return CodeView(ui, {listing.shown, *indexed_text(ui, listing.shown), LineMatching()}, width)
        .natural_height(most_lines_in_a_figure);
}

void draw_listing(Ui& ui, const Listing& listing, ImRect box) {
    const SourceFile& file = listing.shown;
    if (!ui.is_figure()) draw_tabs(ui, listing, box);
    ui.fill(box, ui.is_figure() ? Paint(ui.theme->card) : Ink::well, 8);
    if (draw_editor(ui, file, box)) return;
    const LineMatching unchanged;
    CodeView view(ui, {file, *indexed_text(ui, file), unchanged}, box.GetWidth());
    view.begin(box);
    view.follow_file(true);
    view.draw();
    view.end();
}

}  // namespace wg
