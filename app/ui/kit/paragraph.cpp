#include "ui/kit/paragraph.h"

#include "core/text.h"
#include "core/unicode.h"
#include "ui/kit/dialog_log.h"

namespace wg {
namespace {

// Returns how many bytes of `text` fit on its first line. A word wider than a line is broken anywhere.
size_t first_line_length(const Canvas& canvas, TextStyle style, std::string_view text, float width) {
    size_t last_break = 0;
    float taken = 0;
    char32_t before = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const size_t at = text.size() - rest.size();
        const char32_t character = take_character(rest);
        if (character == '\n') return at + 1;
        if (at > 0 && may_break_between(before, character)) last_break = at;
        taken += canvas.exact_width(style, text.substr(at, text.size() - rest.size() - at));
        if (taken > width && character != ' ' && at > 0) return last_break > 0 ? last_break : at;
        before = character;
    }
    return text.size();
}

}  // namespace

float line_pitch(const Canvas& canvas, TextStyle style) {
    return canvas.line_height(style) + (canvas.display.is_presenting ? 0 : canvas.px(2));
}

size_t offset_in(std::string_view whole, std::string_view part) {
    return std::to_address(part.begin()) - std::to_address(whole.begin());
}

std::vector<std::string_view> wrapped(const Canvas& canvas, TextStyle style, std::string_view text,
                                      float width) {
    return exact_lines(canvas, style, canvas.reworded(style, text), width);
}

std::vector<std::string_view> exact_lines(const Canvas& canvas, TextStyle style, std::string_view text,
                                          float width) {
    std::vector<std::string_view> lines;
    for (text = trim(text); !text.empty();) {
        const size_t length = first_line_length(canvas, style, text, width);
        lines.push_back(trim(text.substr(0, length)));
        text.remove_prefix(length);
    }
    return lines;
}

float paragraph_height(const Canvas& canvas, TextStyle style, std::string_view text, float width) {
    return line_pitch(canvas, style) * wrapped(canvas, style, text, width).size();
}

float draw_paragraph(Canvas& canvas, ImVec2 origin, float width, TextStyle style, const Paint& paint,
                     std::string_view text, Align align) {
    const std::string_view shown = canvas.reworded(style, text);
    const std::vector<std::string_view> lines = exact_lines(canvas, style, shown, width);
    const float pitch = line_pitch(canvas, style);
    const float x = origin.x + width * static_cast<float>(align) / 2;
    const float top = origin.y + (pitch - canvas.line_height(style)) / 2;
    for (size_t i = 0; i < lines.size(); ++i) {
        const bool was_pointed_at = canvas.pointed.has_value();
        canvas.exact_text({x, top + pitch * i}, style, paint, lines[i], align);
        // Store the whole paragraph, because a glossary term may span two lines.
        if (canvas.pointed && !was_pointed_at)
            canvas.pointed = {std::string(shown), canvas.pointed->at + offset_in(shown, lines[i])};
    }
    log_dialog_text({origin, origin + ImVec2(width, pitch * lines.size())}, style, shown);
    if (lines.size() > 1) canvas.log.texts.emplace_back(shown);
    if (canvas.rewordings) {
        const ImVec2 size(std::min(width, canvas.exact_width(style, shown)), pitch * lines.size());
        canvas.note_label({x, origin.y}, size, style, text, align);
    }
    return pitch * lines.size();
}

}  // namespace wg
