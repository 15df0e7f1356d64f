#include "ui/listing_widget.h"

#include <cctype>

#include "core/text.h"
#include "ui/widgets.h"

namespace wg {
namespace {

// The sources in cuda/ are formatted to this many columns.
constexpr int columns = 48;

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

void draw_line(Canvas& canvas, ImVec2 at, TextStyle style, std::string_view line) {
    while (!line.empty()) {
        const bool is_comment = line.starts_with("//");
        const size_t word = std::ranges::find_if_not(line, is_word_letter) - line.begin();
        const size_t between =
            std::min<size_t>(std::ranges::find_if(line, is_word_letter) - line.begin(), line.find("//"));
        const std::string_view token = line.substr(0, is_comment ? line.size() : std::max(word, between));
        canvas.text(at, style, is_comment ? Ink::good : is_keyword(token) ? Ink::accent : Ink::text, token);
        at.x +=
            canvas.font(style.face)
                ->CalcTextSizeA(canvas.px(style.size), FLT_MAX, 0, token.data(), token.data() + token.size())
                .x;
        line.remove_prefix(token.size());
    }
}

const SourceFile& draw_tabs(Canvas& canvas, const Listing& listing, ImRect& box) {
    const ImGuiID state = ImGui::GetID((canvas.session.state().lesson->name + "/tab").c_str());
    const size_t current =
        std::min<size_t>(ImGui::GetStateStorage()->GetInt(state), listing.files.size() - 1);
    Flow flow(box.Min, box.GetWidth(), canvas.px(14, 0));
    for (size_t i = 0; i < listing.files.size(); ++i) {
        const std::string& name = listing.files[i].name;
        const ImRect tab = flow.place({canvas.measure(styles::small, name).x, canvas.px(26)});
        if (hit_area(canvas, "tab/" + name, tab))
            ImGui::GetStateStorage()->SetInt(state, static_cast<int>(i));
        canvas.text_in(tab, styles::small, i == current || ImGui::IsItemHovered() ? Ink::text : Ink::muted,
                       name);
        if (i == current)
            canvas.fill({tab.Min.x, tab.Max.y - canvas.px(2), tab.Max.x, tab.Max.y}, Ink::accent);
    }
    cut_top(box, flow.height() + canvas.px(4));
    return listing.files[current];
}

}  // namespace

void draw_listing(Canvas& canvas, const Listing& listing, ImRect box) {
    const SourceFile& file = draw_tabs(canvas, listing, box);
    canvas.fill(box, Ink::well, 8);
    box = inset(box, canvas.px(8, 6));
    TextStyle style = styles::code;
    const float room = box.GetWidth() - ImGui::GetStyle().ScrollbarSize;
    while (canvas.measure(style, std::string(columns, 'm')).x > room && style.size > 12) style.size -= 0.5F;

    ImGui::SetCursorScreenPos(box.Min);
    ImGui::BeginChild(file.name.c_str(), box.GetSize(), 0, ImGuiWindowFlags_HorizontalScrollbar);
    for (const std::string& line : split(trim(file.text), '\n')) {
        const ImRect place = next_box(canvas.measure(style, line).x, canvas.px(style.size));
        if (ImGui::IsItemVisible()) draw_line(canvas, place.Min, style, line);
    }
    ImGui::EndChild();
}

}  // namespace wg
