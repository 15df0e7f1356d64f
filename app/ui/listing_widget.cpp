#include "ui/listing_widget.h"

#include <cctype>

#include "core/text.h"
#include "ui/widgets.h"

namespace wg {
namespace {

// The sources in cuda/ are formatted to this many columns.
constexpr size_t columns = 48;
constexpr ImVec2 margin(8, 6);

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '#';
}

bool is_keyword(std::string_view word) {
    static const std::vector<std::string> keywords = split(
        "alignas asm bool buffer char const constexpr else extern float for if in inline int layout out "
        "return shared short "
        "struct uint uniform unsigned using uvec2 void volatile while",
        ' ');
    return word.starts_with('#') || word.starts_with("__") || std::ranges::count(keywords, word) > 0;
}

// Small enough for the lines to fit: in a figure all of them, and in the window those of cuda/.
TextStyle style_for(const Canvas& canvas, const Listing& listing, float width) {
    size_t longest = columns;
    for (const std::string& line : split(listing.shown.text, '\n'))
        longest = std::max(longest, canvas.is_figure() ? line.size() : 0);
    TextStyle style = styles::code;
    const float room = width - 2 * canvas.px(margin.x) - ImGui::GetStyle().ScrollbarSize;
    while (canvas.width_of(style, "m") * longest > room && style.size > (canvas.is_figure() ? 6 : 12))
        style.size -= 0.5F;
    return style;
}

void draw_tabs(Canvas& canvas, const Listing& listing, ImRect& box) {
    if (listing.tabs.empty())
        return canvas.text_in(cut_top(box, canvas.px(26)), styles::small, Ink::text, listing.shown.name);
    Flow flow(box.Min, box.GetWidth(), canvas.px(14, 0));
    for (const Choice& choice : listing.tabs) {
        const bool is_current = choice.label == listing.shown.name;
        const ImRect tab = flow.place({canvas.measure(styles::small, choice.label).x, canvas.px(26)});
        if (hit_area(canvas, "tab=" + choice.value, tab)) canvas.session->set({{"tab", choice.value}});
        canvas.text_in(tab, styles::small, is_current || ImGui::IsItemHovered() ? Ink::text : Ink::muted,
                       choice.label);
        if (is_current) canvas.fill({tab.Min.x, tab.Max.y - canvas.px(2), tab.Max.x, tab.Max.y}, Ink::accent);
    }
    cut_top(box, flow.height() + canvas.px(4));
}

}  // namespace

void draw_code_line(Canvas& canvas, ImVec2 at, TextStyle style, std::string_view line) {
    while (!line.empty()) {
        const bool is_comment = line.starts_with("//");
        const size_t word = std::ranges::find_if_not(line, is_word_letter) - line.begin();
        const size_t between =
            std::min<size_t>(std::ranges::find_if(line, is_word_letter) - line.begin(), line.find("//"));
        const std::string_view token = line.substr(0, is_comment ? line.size() : std::max(word, between));
        canvas.text(at, style, is_comment ? Ink::good : is_keyword(token) ? Ink::accent : Ink::text, token);
        at.x += canvas.width_of(style, token);
        line.remove_prefix(token.size());
    }
}

float listing_height(const Canvas& canvas, const Listing& listing, float width) {
    return canvas.line_height(style_for(canvas, listing, width)) *
               split(trim(listing.shown.text), '\n').size() +
           2 * canvas.px(margin.y) + 1;
}

void draw_listing(Canvas& canvas, const Listing& listing, ImRect box) {
    const SourceFile& file = listing.shown;
    if (!canvas.is_figure()) draw_tabs(canvas, listing, box);
    canvas.fill(box, canvas.is_figure() ? Paint(canvas.theme->card) : Ink::well, 8);
    const TextStyle style = style_for(canvas, listing, box.GetWidth());
    box = inset(box, canvas.px(margin.x, margin.y));

    ImGui::SetCursorScreenPos(box.Min);
    ImGui::BeginChild(file.name.c_str(), box.GetSize(), 0, ImGuiWindowFlags_HorizontalScrollbar);
    const std::vector<std::string> lines = split(trim(file.text), '\n');
    for (int number = 0; number < std::ssize(lines); ++number) {
        const ImRect place = next_box(canvas.measure(style, lines[number]).x + 1, canvas.px(style.size));
        if (!ImGui::IsItemVisible()) continue;
        if (std::ranges::count(file.changed_lines, number) > 0)
            canvas.fill({box.Min.x, place.Min.y, box.Max.x, place.Max.y}, Ink::accent, 0, 0.28F);
        draw_code_line(canvas, place.Min, style, lines[number]);
    }
    // A toggle brings the last line that it changed into view.
    const int last_changed = file.changed_lines.empty() ? 0 : file.changed_lines.back();
    int& known = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("last changed"));
    if (known != last_changed && !ImGui::IsWindowAppearing()) {
        known = last_changed;
        ImGui::SetScrollY(
            canvas.px(style.size) *
            std::max(0.0F, last_changed + 2 - std::floor(box.GetHeight() / canvas.px(style.size))));
        canvas.is_animating = true;
    }
    ImGui::EndChild();
}

}  // namespace wg
