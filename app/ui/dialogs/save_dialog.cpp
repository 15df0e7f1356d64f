#include "ui/dialogs/save_dialog.h"

#include <imgui_stdlib.h>

#include "core/new_file.h"
#include "core/text.h"
#include "documents/command_text.h"
#include "platform/user_files.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/system_dialog.h"
#include "ui/export/caption.h"
#include "ui/export/figure_file.h"
#include "ui/export/saving.h"
#include "ui/kit/dialog_log.h"
#include "ui/kit/paragraph.h"
#include "view/resample.h"

namespace wg {
namespace {

bool is_animation(const FigureOptions& options) {
    return options.replay || !options.sweep.empty();
}

// Returns only the options that decide which results a figure needs.
FigureOptions deciding_frames(const FigureOptions& options) {
    if (!is_animation(options)) return {};
    return {.panel = options.panel, .bare = options.bare, .sweep = options.sweep, .replay = options.replay};
}

void name_unused_file(SaveChoices& choices, const Lesson& lesson) {
    if (!choices.is_named)
        choices.name = unused_file_name(usual_file(lesson, "").string(), choices.format->extension).string();
}

// The name's extension chooses the format, as it does when it is typed. Returns nothing after Cancel.
std::optional<std::filesystem::path> name_with_system_dialog(SaveChoices& choices) {
    const std::filesystem::path usual = choices.file();
    FileQuestion question{
        FilePurpose::save, "Save the figure as", {}, choices.is_named ? usual : usual.filename()};
    const bool is_fixed = choices.options.shows_window();
    for (const PictureFormat& format : picture_formats()) {
        if (!is_fixed || &format == choices.format)
            question.kinds.push_back({std::string(format.name), {std::string(format.extension)}});
    }
    std::optional<std::filesystem::path> file = ask_for_file(question);
    if (!file) return std::nullopt;
    choices.name = file->string();
    choices.is_named = true;
    if (const PictureFormat* named = picture_format_of(*file); named != nullptr && !is_fixed)
        choices.choose(*named);
    return file;
}

}  // namespace

void SaveDialog::follow_lesson(Ui& ui) {
    Session& session = *ui.session;
    if (const std::optional<Recipe> opened = std::exchange(session.figure_to_edit, std::nullopt)) {
        SaveChoices choices{.options = opened->options, .name = opened->file.string(), .is_named = true};
        if (const PictureFormat* format = picture_format_of(opened->file)) choices.format = format;
        figures_.insert_or_assign(opened->state.lesson, LessonFigure{choices});
        existing_.clear();
    }
    const auto [entry, is_new] = figures_.try_emplace(session.state().lesson);
    SaveChoices& choices = entry->second.choices;
    if (is_new && figure_ != nullptr) {
        // The figures of one document should look alike.
        const FigureOptions& last = figure_->choices.options;
        choices = {{.theme = last.theme,
                    .scale = last.scale,
                    .width = last.width,
                    .bare = last.bare,
                    .transparent = last.transparent},
                   figure_->choices.format};
    } else if (is_new) {
        choices.options = {.theme = ui.display.preferences.theme, .scale = print_scale};
    }
    if (std::exchange(figure_, &entry->second) != &entry->second) name_unused_file(choices, *entry->first);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    choices.options.window_size = {std::max(static_cast<int>(size.x), smallest_screen.width),
                                   std::max(static_cast<int>(size.y), smallest_screen.height)};
}

void SaveDialog::draw_caption(Ui& ui, ImRect& box) {
    if (caption_.empty()) return;
    cut_top(box, ui.px(6));
    ImRect line = cut_top(box, ui.control_height());
    if (button(ui, "save/copy_caption", cut_right(line, button_size(ui, "Copy").x), "Copy")) {
        ImGui::SetClipboardText(caption_.c_str());
        status_ = {"Copied the caption."};
    }
    ui.text_in(line, styles::body, Ink::muted, "A caption that names the source");
    cut_top(box, ui.px(4));
    cut_top(box, draw_paragraph(ui, box.Min, box.GetWidth(), styles::small, Ink::text, caption_));
}

void SaveDialog::draw_column(Ui& ui, const ImRect& box) {
    SaveChoices& choices = figure_->choices;
    const PictureFormat* format = choices.format;
    ImGui::SetCursorScreenPos(box.Min);
    ImGui::BeginChild("choices", ImMax(box.GetSize(), {1, 1}), ImGuiChildFlags_NavFlattened);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    ImRect rest(origin, origin + ImGui::GetContentRegionAvail());
    if (ImGui::GetScrollMaxY() > 0) cut_right(rest, ui.px(6));
    draw_save_choices(ui, rest, choices, preview_ ? preview_->layout_size : ImVec2());
    draw_caption(ui, rest);
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({1, rest.Min.y - origin.y});
    ImGui::EndChild();
    if (choices.format == format) return;
    name_unused_file(choices, *ui.session->state().lesson);
    existing_.clear();
}

void SaveDialog::draw_file_line(Ui& ui, ImRect& box) {
    SaveChoices& choices = figure_->choices;
    ImRect line = cut_bottom(box, ui.control_height());
    const auto offers = [&](const char* id, const char* label, ImGuiKeyChord key, const char* help,
                            Look look = Look::plain) {
        const bool clicked = dialog_button(ui, line, id, label, look);
        tooltip(ui, help);
        return clicked || (!ImGui::GetIO().WantTextInput && ImGui::IsKeyChordPressed(key));
    };
    const bool saves = offers("save/save", has_system_dialog() ? "Save…" : "Save", ImGuiMod_Ctrl | ImGuiKey_S,
                              "Ctrl+S", Look::selected);
    if (saves && !has_system_dialog()) task_ = Task::save;
    if (saves && has_system_dialog()) {
        ui.session->attempt([&] {
            const std::optional<std::filesystem::path> file = name_with_system_dialog(choices);
            if (!file) return;
            // If this file exists, the system has asked. It has not if the name still gets an extension.
            std::error_code ignored;
            existing_ = std::filesystem::exists(*file, ignored) ? *file : "";
            task_ = Task::replace;
        });
    }
    if (offers("save/copy_image", "Copy image", ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_C,
               "Put the image on the clipboard (Ctrl+Shift+C)"))
        task_ = Task::copy_image;
    if (offers("save/copy_command", "Copy as command", ImGuiMod_Ctrl | ImGuiKey_C,
               "Copy a command line that makes this figure (Ctrl+C)")) {
        ui.session->attempt([&] {
            ImGui::SetClipboardText(
                figure_command(ui.session->state(), choices.applicable(), choices.file().string()).c_str());
            status_ = {"Copied the command that makes this figure."};
        });
    }
    if (has_system_dialog()) return;
    if (line.GetWidth() < ui.px(200))
        line = inset(cut_bottom(box, ui.control_height() + ui.px(12)), ui.px(0, 6));
    ui.text_in(cut_left(line, ui.px(44)), styles::body, Ink::muted, "File");
    ImGui::SetCursorScreenPos(line.Min);
    ImGui::SetNextItemWidth(std::max(line.GetWidth(), 1.0F));
    if (ImGui::InputText("##save/file", &choices.name,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
        (ImGui::IsItemActive() && ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_S)))
        task_ = Task::save;
    ui.note_item("save/file", line);
    log_dialog_text(line, styles::body, choices.name);
    if (!ImGui::IsItemEdited()) return;
    choices.is_named = true;
    existing_.clear();
    const PictureFormat* named = picture_format_of(choices.name);
    if (named != nullptr && !choices.options.shows_window()) choices.choose(*named);
}

void SaveDialog::draw_status(Ui& ui, ImRect& box) {
    cut_bottom(box, ui.px(6));
    ImRect line = cut_bottom(box, ui.control_height());
    cut_bottom(box, ui.px(6));
    std::string text = status_.text;
    Ink ink = status_.is_error ? Ink::bad : Ink::text;
    if (!existing_.empty() && !task_) {
        if (dialog_button(ui, line, "save/replace", "Replace it")) task_ = Task::replace;
        text = fmt::format("'{}' exists. Replace it, or type another name.", existing_.filename().string());
        ink = Ink::warning;
    } else if (text.empty() && preview_ && !preview_->problems.empty()) {
        Annotations& annotations = figure_->choices.options.annotations;
        if (!preview_->unmatched.empty() && dialog_button(ui, line, "save/forget", "Forget that wording"))
            figure_->editor.change(ui, annotations,
                                   [&] { annotations.labels.erase(preview_->unmatched.front()); });
        text = preview_->problems.front();
        ink = Ink::warning;
    }
    if (task_) std::tie(text, ink) = std::pair("Working…", Ink::muted);
    ui.text_in(line, styles::body, ink, text);
}

void SaveDialog::draw_frame_buttons(Ui& ui, ImRect& box) {
    const size_t count = frames_.size();
    if (count < 2) return;
    ImRect line = cut_bottom(box, ui.control_height());
    cut_bottom(box, ui.px(6));
    line = inset(line, {std::max((line.GetWidth() - ui.px(240)) / 2, 0.0F), 0});
    if (button(ui, "save/previous_frame", cut_left(line, line.GetHeight()), "←"))
        frame_ = (frame_ + count - 1) % count;
    if (button(ui, "save/next_frame", cut_right(line, line.GetHeight()), "→")) frame_ = (frame_ + 1) % count;
    ui.text_in(line, styles::body, Ink::text, fmt::format("Frame {} of {}", frame_ + 1, count),
               Align::center);
}

void SaveDialog::draw_preview(Ui& ui, const ImRect& box) {
    ui.fill(box, ui.theme->button, 8);
    const ImRect room = inset(box, ui.px(12, 12));
    if (room.GetWidth() < 1 || room.GetHeight() < 1) return;
    if (!preview_) {
        const std::string progress = ui.session->animation().progress();
        draw_paragraph(ui, {room.Min.x, room.GetCenter().y - ui.px(20)}, room.GetWidth(), styles::body,
                       problem_.empty() ? Ink::muted : Ink::bad,
                       !problem_.empty()  ? problem_
                       : progress.empty() ? "Working…"
                                          : progress,
                       Align::center);
        return;
    }
    const ImVec2 layout = preview_->layout_size;
    const float unit = std::min({room.GetWidth() / layout.x, room.GetHeight() / layout.y, 2 * ui.scale});
    const ImVec2 size = ImMax(ImFloor(layout * unit), {1, 1});
    // Textures are not smoothed, so this one must have exactly the screen's pixels.
    const ImVec2 pixels = ImFloor(size * ImMax(ImGui::GetIO().DisplayFramebufferScale, {1, 1}));
    const Extent extent{static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
    if (!fitted_ || fitted_->size != extent)
        fitted_ = std::make_shared<const Image>(resampled(preview_->image, extent));
    const ImVec2 corner = ImFloor(room.GetCenter() - size / 2);
    const FigurePlace place{{corner, corner + size}, unit};
    ui.image(place.box, fitted_, {{0, 0}, pixels});
    FigureOptions& options = figure_->choices.options;
    if (options.shows_window()) return;
    for (const LoggedLabel& label : preview_->labels) {
        const ImVec2 middle = label.box.GetCenter();
        const ImVec2 at = place.at({middle.x, middle.y});
        ui.log_item("annotate/label=" + label.text, {at, at});
    }
    figure_->editor.draw(ui, place, options.theme, preview_->labels, options.annotations);
}

void SaveDialog::draw(Ui& ui) {
    const bool opening = ui.is_opening(Dialog::save);
    std::optional<ImRect> box =
        begin_dialog(ui, "save_dialog", "Save a figure", opening, {1360, 820}, keeps_escape_);
    is_open_ = box.has_value();
    if (!box) return;
    follow_lesson(ui);
    SaveChoices& choices = figure_->choices;
    if (opening) {
        name_unused_file(choices, *ui.session->state().lesson);
        figure_->editor.put_down();
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) status_ = {};
    draw_file_line(ui, *box);
    draw_status(ui, *box);
    const bool is_upright = ui.is_narrow && box->GetHeight() > box->GetWidth();
    ImRect column = is_upright ? cut_bottom(*box, std::floor(box->GetHeight() * 0.4F))
                               : cut_right(*box, std::min(ui.px(400), box->GetWidth() / 2));
    is_upright ? cut_bottom(*box, ui.px(10)) : cut_right(*box, ui.px(18));
    // On a low screen the preview needs all the height.
    if (!choices.options.shows_window())
        figure_->editor.draw_tools(ui, ui.is_narrow && !is_upright ? column : *box,
                                   choices.options.annotations);
    draw_column(ui, column);
    if (!preview_ || choices.options.shows_window()) figure_->editor.put_down();
    draw_frame_buttons(ui, *box);
    draw_preview(ui, *box);
    // ImGui has closed a menu or left a field before the next frame sees the Escape that did so.
    keeps_escape_ = figure_->editor.is_busy() || ImGui::IsAnyItemActive() ||
                    ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    if (std::exchange(is_saved_, false)) {
        ImGui::CloseCurrentPopup();
        ui.is_animating = true;
    }
    ImGui::EndPopup();
}

void SaveDialog::forget_frames(Session& session) {
    session.animation().cancel();
    frames_options_.reset();
    frames_.clear();
    frame_ = 0;
    previewed_.reset();
    preview_.reset();
    fitted_.reset();
    caption_.clear();
    problem_.clear();
}

void SaveDialog::update_frames(Ui& ui) {
    Session& session = *ui.session;
    const bool is_stale = session.main_stale_seconds() > 0 || session.panel_stale_seconds() > 0;
    if (results_ && (is_stale || results_->state != session.state())) {
        results_.reset();
        forget_frames(session);
    }
    ui.is_animating |= !results_ && !is_stale;
    // Work that finished during this frame may have started more work, so poll first.
    if (!results_ && !is_stale && !session.poll()) results_ = session.results();
    if (!results_) return;
    if (const FigureOptions options = deciding_frames(figure_->choices.applicable());
        options != frames_options_) {
        forget_frames(session);
        frames_options_ = options;
        ui.is_animating = true;
        if (is_animation(options)) {
            session.animation().start([state = session.state(), options](BlockingSession& blocking) {
                return frames_of(blocking, state, options);
            });
        } else {
            frames_ = {*results_};
        }
    }
    if (std::optional<AnimationLoader::Loaded> loaded = session.animation().take()) {
        frames_ = std::move(loaded->frames);
        problem_ = loaded->problem;
        ui.is_animating = true;
    }
}

void SaveDialog::update_preview(Ui& ui) {
    Previewed wanted{figure_->choices.applicable(), figure_->choices.format->is_vector, frame_};
    wanted.options.annotations.marks.clear();
    if (frames_.empty() || wanted == previewed_) return;
    const FigureOptions& options = previewed_.emplace(wanted).options;
    preview_.reset();
    fitted_.reset();
    caption_.clear();
    problem_.clear();
    try {
        require_current_results(*ui.session,
                                options.bare && options.panel == Panel::all ? Panel::main : options.panel);
        preview_ = options.shows_window() ? preview_of_window(*ui.session, ui.display, options)
                                          : preview_of_figure(frames_, frame_, options, wanted.is_vector);
        if (options.bare) caption_ = suggested_caption(frames_.front(), options);
    } catch (const std::exception&) {
        problem_ = message_of(std::current_exception());
    }
    ui.is_animating = true;
}

void SaveDialog::perform(Ui& ui, Task task) {
    if (!preview_) throw InputError("There is no figure to save or copy.");
    const SaveChoices& choices = figure_->choices;
    FigureOptions options = choices.applicable();
    const State& state = results_->state;
    if (task == Task::copy_image) {
        if (choices.format->is_vector) options.scale = print_scale;
        ui.interaction.png_to_copy =
            picture_file(ui, frames_, state, options, usual_file(*state.lesson, ".png"));
        return;
    }
    const std::filesystem::path file = choices.file();
    const bool replaces = task == Task::replace && file == existing_;
    existing_.clear();
    require_writable(file);
    std::error_code ignored;
    if (replaces) {
        write_file(file, picture_file(ui, frames_, state, options, file));
    } else if (std::filesystem::exists(file, ignored) ||
               !create_file(file, picture_file(ui, frames_, state, options, file))) {
        existing_ = file;
        return;
    }
    ui.session->message = {saved_message(file)};
    is_saved_ = true;
}

void SaveDialog::finish_frame(Ui& ui) {
    Session& session = *ui.session;
    if (!is_open_) {
        if (std::exchange(results_, std::nullopt)) forget_frames(session);
        task_.reset();
        status_ = {};
        existing_.clear();
        return;
    }
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;  // it closed in this frame
    // The page's own message would be hidden behind the dialog.
    const auto take_message = [&] {
        if (session.message.text.empty()) return;
        status_ = std::exchange(session.message, {});
        ui.is_animating = true;
    };
    take_message();
    update_frames(ui);
    update_preview(ui);
    const bool is_waiting = !preview_ && problem_.empty();
    if (task_ && !is_waiting) {
        session.attempt([&] { perform(ui, *std::exchange(task_, std::nullopt)); });
        if (!is_saved_) take_message();
        ui.is_animating = true;
    }
    ui.make_current();
}

}  // namespace wg
