#include "ui/screen/slide.h"

#include "ui/kit/paragraph.h"
#include "ui/kit/widgets.h"
#include "view/png_file.h"
#include "view/resample.h"

namespace wg {
namespace {

void draw_slide_image(Ui& ui, const std::string& path, const ImRect& box) {
    std::optional<SlideImage>& kept = ui.slide_image;
    if (const WatchedFile file(path); !kept || kept->file != file) {
        kept.emplace(file);
        try {
            kept->whole = read_png(path);
        } catch (const InputError& error) {
            kept->problem = error.what();
        }
    }
    if (kept->whole.empty()) {
        draw_paragraph(ui, box.Min, box.GetWidth(), styles::body, Ink::bad, kept->problem);
        return;
    }
    const ImVec2 whole(kept->whole.size.width, kept->whole.size.height);
    const ImVec2 size =
        ImMax(ImFloor(whole * std::min(box.GetWidth() / whole.x, box.GetHeight() / whole.y)), {1, 1});
    const Extent pixels{static_cast<int>(size.x), static_cast<int>(size.y)};
    if (!kept->fitted || kept->fitted->size != pixels)
        kept->fitted = std::make_shared<const Image>(resampled(kept->whole, pixels));
    const ImVec2 at = ImFloor(box.GetCenter() - size / 2);
    ui.image({at, at + size}, kept->fitted, {{0, 0}, size});
    ui.note_item("slide_image", {at, at + size});
}

// The text is as large as its box allows.
void draw_slide_lines(Ui& ui, const std::vector<std::string>& lines, ImRect box) {
    TextStyle style{Face::regular, 30};
    const float indent = lines.size() > 1 ? ui.px(22) : 0;
    const auto height_of = [&](const std::string& line) {
        return paragraph_height(ui, style, line, box.GetWidth() - indent) + ui.px(style.size / 3);
    };
    const auto height = [&] {
        float all = 0;
        for (const std::string& line : lines) all += height_of(line);
        return all;
    };
    while (height() > box.GetHeight() && style.size > styles::body.size) style.size -= 1;
    ui.begin_clip(box);
    for (const std::string& line : lines) {
        const ImRect place = cut_top(box, height_of(line));
        if (indent > 0)
            ui.disc(place.Min + ImVec2(ui.px(6), ui.line_height(style) * 0.55F), ui.px(4), Ink::accent);
        draw_paragraph(ui, place.Min + ImVec2(indent, 0), place.GetWidth() - indent, style, Ink::text, line);
    }
    ui.end_clip();
}

}  // namespace

void draw_slide(Ui& ui, const Step& step, ImRect box) {
    const Slide& slide = step.slide.value();
    const bool is_title = slide.lines.empty() && slide.image.empty();
    const TextStyle title_style{Face::bold, is_title && !ui.is_narrow ? 54.0F : 36.0F};
    const Align align = is_title ? Align::center : Align::left;
    const float spacing = ui.px(12);
    box = inset(box, {box.GetWidth() / 30, 0});
    const float title = paragraph_height(ui, title_style, step.title, box.GetWidth());
    const float caption = paragraph_height(ui, styles::heading, step.caption, box.GetWidth());
    if (is_title)
        box = inset(box, {0, std::floor(std::max(box.GetHeight() - title - caption - spacing, 0.0F) / 2)});
    draw_paragraph(ui, cut_top(box, title + spacing).Min, box.GetWidth(), title_style, Ink::text, step.title,
                   align);
    draw_paragraph(ui, cut_bottom(box, caption).Min, box.GetWidth(), {Face::regular, styles::heading.size},
                   Ink::muted, step.caption, align);
    cut_bottom(box, spacing);
    if (!slide.image.empty() && box.GetHeight() > box.GetWidth()) {
        draw_slide_image(ui, slide.image,
                         cut_bottom(box, std::floor(box.GetHeight() * (slide.lines.empty() ? 1 : 0.5F))));
    } else if (!slide.image.empty()) {
        draw_slide_image(ui, slide.image,
                         cut_right(box, std::floor(box.GetWidth() * (slide.lines.empty() ? 1 : 0.55F))));
        cut_right(box, 2 * spacing);
    }
    if (!slide.lines.empty()) draw_slide_lines(ui, slide.lines, box);
}

}  // namespace wg
