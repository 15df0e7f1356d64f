#include "ui/code/code_view.h"

#include "ui/code/code_line.h"
#include "ui/kit/paragraph.h"
#include "ui/kit/widgets.h"
#include "view/palette.h"

namespace wg {
namespace {

// Line widths: the sources in cuda/ are formatted to `panel_columns`, and the examples to
// `user_code_columns`.
constexpr size_t panel_columns = 48;
constexpr size_t user_code_columns = 64;
constexpr size_t note_columns = 4;
constexpr ImVec2 code_margin(8, 6);

// A listing leaves out the blank lines at the end.
int lines_to_show(const CodeViewContents& contents) {
    const TextBuffer& text = contents.text;
    return contents.is_editor ? text.line_count() : text.line_at(text.text().find_last_not_of(" \n") + 1) + 1;
}

bool has_counts(const SourceFile& file, size_t column) {
    return std::ranges::any_of(file.notes, [&](const auto& entry) { return entry.second.column == column; });
}

bool has_warning(const SourceFile& file, size_t column) {
    return std::ranges::any_of(file.notes, [&](const auto& entry) {
        const LineNote& note = entry.second;
        return note.column == column && (note.ink == Ink::warning || note.ink == Ink::bad);
    });
}

TextStyle tag_style(TextStyle code) {
    return {Face::bold, code.size, code.in_picture};
}

}  // namespace

CodeView::CodeView(Ui& shown_in, const CodeViewContents& contents, float width)
    : ui_(shown_in),
      contents_(contents),
      file_(contents.file),
      line_count_(lines_to_show(contents)),
      style_(styles::code) {
    const bool fills_slide = ui_.display.is_presenting && width > x_of(user_code_columns);
    // On a slide the counts give way to the code that is being stepped through.
    const bool has_notes = !ui_.display.is_presenting || !file_.current_line || fills_slide;
    style_.in_picture = ui_.display.is_presenting && !has_notes;
    // A phone has room only for the first column, and for those that show a flaw.
    const bool is_cramped = ui_.is_narrow && width < x_of(user_code_columns);
    const size_t gap = is_cramped ? 3 : 1;  // there the titles cannot shrink
    size_t end = 0;
    for (size_t i = 0; has_notes && i < file_.note_titles.size(); ++i) {
        // A slide's text cannot shrink, so the code gets the room of a column with no counts.
        const bool is_shown = !file_.note_titles[i].empty() && (!fills_slide || has_counts(file_, i)) &&
                              (!is_cramped || i == 0 || has_warning(file_, i));
        gutter_.push_back(end += !is_shown ? 0 : end > 0 ? note_columns + gap : note_columns);
    }
    gutter_.push_back(has_numbers() ? end + std::to_string(line_count_).size() + (end > 0 ? 3 : 1) : 0);

    size_t columns = file_.note_titles.empty() ? panel_columns : user_code_columns;
    if (file_.columns > 0) columns = std::clamp(file_.columns, panel_columns, user_code_columns);
    if (ui_.is_figure()) {
        columns = std::max(columns, contents.text.widest_columns());
        for (const auto& [line, tag] : file_.tags) {
            if (line >= 0 && line < line_count_)
                columns = std::max(columns, columns_of(contents.text.line(line)) + columns_of(tag.text) + 3);
        }
    }
    if (!file_.note_titles.empty()) style_.size += 4;
    const float room = width - 2 * ui_.px(code_margin.x) - ImGui::GetStyle().ScrollbarSize;
    const float smallest = ui_.is_figure()                                            ? 6
                           : file_.note_titles.empty() || !has_notes || ui_.is_narrow ? 12
                                                                                      : 14;
    while (x_of(gutter_.back() + columns) > room && style_.size > smallest) style_.size -= 0.5F;
    pitch_ = std::max(ui_.line_height(style_), 1.0F);

    for (const auto& [marked, message] : file_.errors) {
        if (const auto line = contents.matching.edited_line(marked);
            line && *line >= 0 && *line < line_count_)
            error_rows_[*line] = wrapped(ui_, style_, message, std::max(room - gutter_width(), x_of(20)));
    }
}

float CodeView::natural_height(int most_lines) const {
    const int rows = row_of(std::min(line_count_, most_lines)) + (file_.note_titles.empty() ? 0 : 1);
    return pitch_ * rows + 2 * ui_.px(code_margin.y) + 1;
}

void CodeView::begin(ImRect box) {
    box = inset(box, ui_.px(code_margin.x, code_margin.y));
    if (gutter_.size() > 1) {
        // The titles are longer than the counts, so they are in narrower letters.
        const TextStyle title_style{Face::regular, 0.8F * ui_.line_height(style_) / ui_.scale,
                                    !ui_.is_narrow};
        const ImVec2 at = cut_top(box, pitch_).Min;
        for (size_t i = 0; i + 1 < gutter_.size(); ++i) {
            if (gutter_[i] == (i > 0 ? gutter_[i - 1] : 0)) continue;
            ui_.text(at + ImVec2(x_of(gutter_[i]), 0), title_style, Ink::muted, file_.note_titles[i],
                     Align::right);
        }
    }
    ImGui::SetCursorScreenPos(box.Min);
    const size_t columns = gutter_.back() + contents_.text.widest_columns() + (contents_.is_editor ? 1 : 0);
    ImGui::SetNextWindowContentSize({std::max(x_of(columns), 1.0F), pitch_ * row_of(line_count_)});
    ImGui::BeginChild(file_.name.c_str(), ImMax(box.GetSize(), {1, 1}), 0,
                      ImGuiWindowFlags_HorizontalScrollbar);
    area_ = ImGui::GetCurrentWindow()->InnerRect;
    scroll_ = ImGui::GetCurrentWindow()->Scroll;
}

void CodeView::end() {
    // The glossary would cover what is being typed.
    if (contents_.is_editor && ImGui::IsWindowHovered()) ui_.pointed.reset();
    ImGui::EndChild();
}

void CodeView::follow_file(bool may_scroll) {
    // Without a current line, a lesson's code shows its focus, or the last line that a toggle changed.
    const bool is_toggled = file_.note_titles.empty() && !file_.current_line && file_.focus == 0;
    const int changed = file_.changed_lines.empty() ? 0 : file_.changed_lines.back();
    const int focus = file_.current_line.value_or(is_toggled ? changed : file_.focus);
    int& known = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("focus"));
    if (known == focus) return;
    // A new window's height is not settled yet.
    ui_.is_animating = true;
    if (ImGui::IsWindowAppearing()) return;
    known = focus;
    const std::optional<int> line = contents_.matching.edited_line(focus);
    if (!may_scroll || !line) return;
    if (!is_toggled && top_of(*line) >= area_.Min.y && top_of(*line + 1) + pitch_ <= area_.Max.y) return;
    const int above = std::max(static_cast<int>(rows_in_view() * (is_toggled ? 1 : 0.7F)) - 2, 0);
    scroll_to({scroll_.x, pitch_ * (row_of(*line) - above)});
}

void CodeView::reveal(size_t offset, bool centers) {
    const float y = pitch_ * row_of(contents_.text.line_at(offset));
    const float x = x_of(contents_.text.column_at(offset));
    const ImVec2 room = code_area().GetSize();
    const float margin = std::min(x_of(4), room.x / 2);
    ImVec2 scroll = ImMin(ImMax(scroll_, ImVec2(x + margin, y + pitch_) - room), {x - margin, y});
    if (centers && scroll.y != scroll_.y) scroll.y = y - pitch_ * std::floor(rows_in_view() / 2.0F);
    scroll_to(scroll);
}

void CodeView::scroll_by(int rows) {
    scroll_to(scroll_ + ImVec2(0, pitch_ * rows));
}

void CodeView::draw(const std::function<void(int)>& highlight) {
    const int last = std::min(line_in_row(static_cast<int>((scroll_.y + area_.GetHeight() - 1) / pitch_)),
                              line_count_ - 1);
    for (int line = line_in_row(static_cast<int>(scroll_.y / pitch_)); line <= last; ++line) {
        const int marked = contents_.matching.older_line(line).value_or(-1);
        draw_background(line, marked);
        ImGui::PushClipRect(code_area().Min - ImVec2(1, 0), code_area().Max, true);
        if (highlight) highlight(line);
        draw_code_line(ui_, {code_area().Min.x - scroll_.x, top_of(line)}, style_,
                       contents_.text.lexer(line));
        ImGui::PopClipRect();
        draw_number(line);
        draw_error(line);
        if (marked < 0) continue;
        // Where these overlap, the first gets the mouse.
        draw_tag(line, marked);
        draw_notes(line, marked);
        take_line_click(line, marked);
    }
}

ImRect CodeView::box_of(int line, TextSpan span) const {
    const TextSpan whole = contents_.text.span_of(line);
    const auto x_at = [&](size_t offset) {
        const size_t column = contents_.text.column_at(std::clamp(offset, whole.start, whole.end));
        return code_area().Min.x - scroll_.x + x_of(column + (offset > whole.end ? 1 : 0));
    };
    return {x_at(span.start), top_of(line), x_at(span.end), top_of(line) + pitch_};
}

size_t CodeView::offset_at(ImVec2 point) const {
    point += scroll_ - code_area().Min;
    if (point.y < 0) return 0;
    const int line = line_in_row(static_cast<int>(point.y / pitch_));
    if (line >= line_count_) return contents_.text.text().size();
    return contents_.text.span_of(line).start +
           offset_at_column(contents_.text.line(line), point.x / column_width(ui_, style_));
}

int CodeView::first_line_in_view() const {
    return std::min(line_in_row(static_cast<int>(std::ceil(scroll_.y / pitch_))), line_count_ - 1);
}

int CodeView::rows_in_view() const {
    return std::max(static_cast<int>(area_.GetHeight() / pitch_), 1);
}

bool CodeView::has_numbers() const {
    return contents_.is_editor || !file_.note_titles.empty() || file_.current_line || !file_.tags.empty() ||
           !file_.on_line_click.empty();
}

float CodeView::x_of(size_t columns) const {
    return std::round(column_width(ui_, style_) * columns);
}

int CodeView::row_of(int line) const {
    int row = line;
    for (const auto& [above, rows] : error_rows_) row += above < line ? static_cast<int>(rows.size()) : 0;
    return row;
}

int CodeView::line_in_row(int row) const {
    for (const auto& [line, rows] : error_rows_) {
        if (row > line) row = std::max(line, row - static_cast<int>(rows.size()));
    }
    return row;
}

float CodeView::top_of(int line) const {
    return area_.Min.y + (pitch_ * row_of(line) - scroll_.y);
}

void CodeView::scroll_to(ImVec2 scroll) {
    scroll = ImFloor(ImClamp(scroll, {0, 0}, ImGui::GetCurrentWindow()->ScrollMax));
    if (scroll == scroll_) return;
    // ImGui scrolls in the next frame, but this one is already drawn at the new place.
    scroll_ = scroll;
    ImGui::SetScrollX(scroll.x);
    ImGui::SetScrollY(scroll.y);
    ui_.is_animating = true;
}

Color CodeView::mark_color(Ink ink) const {
    return contents_.is_stale ? mix(ui_.theme->of(ink), ui_.theme->well, 0.5F) : ui_.theme->of(ink);
}

void CodeView::show_mark_tooltip(const std::string& text) const {
    if (text.empty() || ImGui::IsAnyItemActive()) return;
    show_tooltip(ui_, contents_.is_stale ? "From before your edits: " + text : text);
    ui_.pointed.reset();
}

void CodeView::draw_background(int line, int marked) const {
    if (marked < 0) return;
    const ImRect band(area_.Min.x, top_of(line), area_.Max.x, top_of(line) + pitch_);
    const float strength = contents_.is_stale ? 0.5F : 1;
    if (file_.current_line == marked) {
        ui_.fill(band, ui_.theme->selection, 4, strength);
    } else if (std::ranges::count(file_.changed_lines, marked) > 0) {
        ui_.fill(band, Ink::accent, 0, 0.2F * strength);
    }
    if (file_.errors.contains(marked)) ui_.fill(band, Ink::bad, 0, 0.2F * strength);
}

void CodeView::draw_notes(int line, int marked) const {
    const ImRect band(area_.Min.x, top_of(line), area_.Max.x, top_of(line) + pitch_);
    // If there is only one column of notes, a click anywhere else in the line has no other meaning.
    const bool takes_line = file_.note_titles.size() == 1 && !contents_.is_editor &&
                            !file_.on_line_click.contains(marked) && !file_.tags.contains(marked);
    for (auto [each, end] = file_.notes.equal_range(marked); each != end; ++each) {
        const LineNote& note = each->second;
        if (note.column + 1 >= gutter_.size()) continue;
        const ImRect cell(band.Min.x + (note.column > 0 ? x_of(gutter_[note.column - 1]) : 0), band.Min.y,
                          band.Min.x + x_of(gutter_[note.column]), band.Max.y);
        if (cell.GetWidth() <= 0) continue;
        if (!ui_.is_figure()) {
            const ImRect area = takes_line ? band : cell;
            if (hit_area(ui_, fmt::format("line/{}/{}", line + 1, note.column), area, 0) && note.on_click)
                ui_.session->perform(*note.on_click);
            if (note.on_click && ImGui::IsItemHovered()) {
                ui_.fill(area, Ink::accent, 0, 0.15F);
                ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            }
            if (ImGui::IsItemHovered() && cell.Contains(ImGui::GetMousePos()))
                show_mark_tooltip(note.tooltip);
        }
        ui_.text(cell.GetTR(), style_, mark_color(note.ink), note.text, Align::right);
    }
}

void CodeView::draw_number(int line) const {
    if (!has_numbers()) return;
    const bool has_cursor = contents_.cursor && contents_.text.line_at(*contents_.cursor) == line;
    ui_.text({area_.Min.x + x_of(gutter_.back() - 1), top_of(line)}, style_,
             has_cursor ? ui_.theme->text : mix(ui_.theme->muted, ui_.theme->well, 0.15F),
             std::to_string(line + 1), Align::right);
}

std::optional<ImRect> CodeView::tag_box(int line, int marked) const {
    const auto tag = file_.tags.find(marked);
    if (tag == file_.tags.end()) return std::nullopt;
    const float width = ui_.measure(tag_style(style_), tag->second.text).x + ui_.px(12);
    const ImRect box(std::max(area_.Max.x - width, code_area().Min.x), top_of(line), area_.Max.x,
                     top_of(line) + pitch_);
    // It makes way for the text that is being edited.
    if (contents_.cursor && contents_.text.line_at(*contents_.cursor) == line &&
        box_of(line, contents_.text.span_of(line)).Max.x >= box.Min.x)
        return std::nullopt;
    return box;
}

void CodeView::draw_tag(int line, int marked) const {
    const std::optional<ImRect> box = tag_box(line, marked);
    if (!box) return;
    const LineNote& tag = file_.tags.at(marked);
    ui_.fill(*box, mix(ui_.theme->well, mark_color(tag.ink), 0.12F), 4);
    ui_.text(box->GetCenter() - ImVec2(0, pitch_ / 2), tag_style(style_), mark_color(tag.ink), tag.text,
             Align::center);
    if (ui_.is_figure()) return;
    if (hit_area(ui_, fmt::format("{}tag/{}", contents_.is_editor ? "editor/" : "", line + 1), *box, 0) &&
        tag.on_click)
        ui_.session->perform(*tag.on_click);
    if (!ImGui::IsItemHovered()) return;
    if (tag.on_click) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    show_mark_tooltip(tag.tooltip);
}

void CodeView::take_line_click(int line, int marked) const {
    const auto action = file_.on_line_click.find(marked);
    if (ui_.is_figure() || action == file_.on_line_click.end()) return;
    // In the editor a click on the code places the cursor, so only the line's number acts.
    const std::optional<ImRect> tag = tag_box(line, marked);
    const ImRect area(area_.Min.x + (gutter_.size() > 1 ? x_of(gutter_[gutter_.size() - 2]) : 0),
                      top_of(line),
                      contents_.is_editor ? code_area().Min.x
                      : tag               ? tag->Min.x
                                          : area_.Max.x,
                      top_of(line) + pitch_);
    if (hit_area(ui_, fmt::format("code/{}", line + 1), area, 0)) ui_.session->perform(action->second);
    if (!ImGui::IsItemHovered()) return;
    ui_.fill(area, Ink::accent, 4, 0.1F);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    show_mark_tooltip(action->second.label);
}

void CodeView::draw_error(int line) const {
    const auto rows = error_rows_.find(line);
    if (rows == error_rows_.end()) return;
    ImVec2 at(code_area().Min.x, top_of(line));
    for (const std::string_view row : rows->second) {
        at.y += pitch_;
        if (at.y < area_.Max.y) ui_.text(at, style_, mark_color(Ink::bad), row);
    }
    // As for a paragraph, the log has the whole message.
    if (rows->second.size() > 1)
        ui_.log.texts.push_back(file_.errors.at(*contents_.matching.older_line(line)));
}

const std::shared_ptr<const TextBuffer>& indexed_text(Ui& ui, const SourceFile& file) {
    std::shared_ptr<const TextBuffer>& kept =
        ui.indexed_texts[ImGui::GetID(file.note_titles.empty() ? "code" : "source")];
    const Syntax syntax = syntax_of(file.name);
    if (!kept || kept->syntax() != syntax || kept->text() != file.text)
        kept = std::make_shared<const TextBuffer>(file.text, syntax);
    return kept;
}

}  // namespace wg
