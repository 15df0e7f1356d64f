#include "ui/figure_page.h"

#include "ui/cards.h"
#include "ui/headless.h"
#include "ui/widgets.h"

namespace wg {
namespace {

// Returns how much taller the page would have to be for everything to have its natural size.
float draw_page(Canvas& canvas) {
    ImRect box = inset({{0, 0}, ImGui::GetIO().DisplaySize}, canvas.px(20, 16));
    canvas.text_in(cut_top(box, canvas.px(36)), styles::title, Ink::text,
                   canvas.session.state().lesson->question);
    cut_top(box, canvas.px(8));
    if (const float height = cards_height(canvas); height > 0) {
        draw_cards(canvas, cut_bottom(box, height));
        cut_bottom(box, canvas.px(10));
    }
    return draw_main_view(canvas, *canvas.session.main().view, box) - box.GetHeight();
}

}  // namespace

Image render_figure(Session& session, const Theme& theme, float scale) {
    constexpr float width = 1120;
    constexpr float first_height = 1200;
    Headless page(session, {static_cast<int>(width * scale), static_cast<int>(first_height * scale)}, scale);
    page.canvas().theme = &theme;
    page.canvas().is_figure = true;
    float missing = 0;
    const auto draw = [&](Canvas& canvas) { missing = draw_page(canvas); };
    page.settle(draw);
    page.size.height += static_cast<int>(std::ceil(missing));
    page.settle(draw);
    return page.image();
}

}  // namespace wg
