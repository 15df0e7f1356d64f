#include "ui/blocks/source_editor.h"

#include "core/new_file.h"
#include "core/paths.h"
#include "documents/drafts.h"
#include "ui/code/editor_widget.h"
#include "ui/code/find_bar.h"
#include "ui/export/saving.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

bool is_editing(const Ui& ui, const SourceFile& file) {
    return !ui.is_figure() && ui.interaction.edited && ui.interaction.edited->path() == file.path;
}

// Throws if the draft could not be written, because the editor then holds the only copy of the edits.
void require_edits_kept(const Ui& ui) {
    if (ui.interaction.edited && !ui.interaction.edited->is_saved() && ui.interaction.edited->draft().empty())
        throw InputError("Your edits to {} could not be kept as a draft. Save or discard them first.",
                         ui.interaction.edited->path().filename().string());
}

void open_editor(Ui& ui, EditedFile file, bool takes_focus) {
    ui.interaction.editor = {.text = TextEditor(file.text(), syntax_of(file.path().string())),
                             .wants_focus = takes_focus};
    ui.interaction.edited = std::move(file);
}

void close_editor(Ui& ui) {
    ui.interaction.edited.reset();
    ui.interaction.editor.reset();
}

void save_edits(Ui& ui) {
    // Undo can then return to exactly what was saved.
    ui.interaction.editor->text.end_undo_step();
    const std::filesystem::path other = ui.interaction.edited->save();
    ui.session->message = {};
    if (!other.empty())
        ui.session->message = {
            fmt::format("Something else had changed the file. That version is kept as {}", other.string())};
}

void edit_copy(Ui& ui, const SourceCopy& copy) {
    require_edits_kept(ui);
    const std::filesystem::path file = write_new_file(folder_to_save_in() / ("my_" + copy.name), copy.text);
    const std::string launch = file.string() + launch_extension;
    const bool has_old_launch = !copy.launch.empty() && !create_file(launch, copy.launch);
    // Only what Warpglass ships can be copied, so its main needs no consent.
    ui.session->allow_main(file.string());
    ui.session->open_file(file.string());
    open_editor(ui, EditedFile(file), true);
    ui.session->message = {"Your copy is " + full_path(file).string() +
                           (has_old_launch ? ". It uses the launch file that was already there." : "")};
}

// Places a link at the right of `line`, and shrinks `line`. Returns true when it is clicked.
bool offers(Ui& ui, ImRect& line, const char* id, std::string_view label) {
    const ImRect box = cut_right(line, ui.measure(styles::small, label).x);
    cut_right(line, ui.px(14));
    return link(ui, id, box, label);
}

void discard(Ui& ui, const SourceFile& file, const std::filesystem::path& draft) {
    ui.session->message = {"Discarded the draft. A copy is in " + discard_draft(file.path, draft).string()};
}

// Cuts a coloured strip from the top of `box`, and returns the area for its text.
ImRect notice_line(Ui& ui, ImRect& box) {
    const ImRect line = cut_top(box, ui.px(28));
    ui.fill(line, Ink::warning, 8, 0.16F);
    return inset(line, ui.px(10, 0));
}

// Offers to open the newest draft that differs from the text in the editor.
void draw_draft_notice(Ui& ui, const SourceFile& file, ImRect& box) {
    const std::vector<StoredDraft> drafts =
        is_editing(ui, file) ? ui.interaction.edited->other_drafts() : drafts_of(file.path);
    if (drafts.empty()) return;
    const StoredDraft& draft = drafts.front();
    ImRect line = notice_line(ui, box);
    const bool discards = offers(ui, line, "draft/discard", "Discard");
    const bool opens = offers(ui, line, "draft/open", "Open");
    ui.text_in(
        line, styles::small, Ink::text,
        fmt::format("{}{}",
                    draft.is_outdated ? "Unsaved draft of an older version" : "Unsaved draft of this file",
                    drafts.size() > 1 ? fmt::format(" (1 of {})", drafts.size()) : ""));
    if (discards) discard(ui, file, draft.path);
    if (!opens) return;
    require_edits_kept(ui);
    open_editor(ui, EditedFile(file.path, draft), false);
}

void draw_notices(Ui& ui, const SourceFile& file, ImRect& box) {
    draw_draft_notice(ui, file, box);
    if (!is_editing(ui, file) || ui.interaction.edited->is_saved()) return;
    ui.interaction.edited->restore_draft();
    if (ui.interaction.edited->is_outdated())
        ui.text_in(notice_line(ui, box), styles::small, Ink::text,
                   "The file was changed elsewhere. Saving keeps both versions.");
}

void draw_footer(Ui& ui, const SourceFile& file, ImRect line) {
    EditorState& editor = *ui.interaction.editor;
    if (ui.interaction.edited->is_saved() || line.GetWidth() > ui.px(520)) {
        const char* find = "Find (Ctrl+F)";
        if (link(ui, "edit/find", cut_left(line, ui.measure(styles::badge, find).x), find, styles::badge))
            open_find_bar(editor);
        cut_left(line, ui.px(14));
    }
    if (editor.focus != EditorState::Focus::none &&
        line.GetWidth() > ui.px(ui.interaction.edited->is_saved() ? 100 : 340))
        ui.text_in(cut_left(line, ui.px(80)), styles::badge, Ink::muted,
                   fmt::format("Line {}", editor.text.cursor_line() + 1));
    if (ui.interaction.edited->is_saved()) return;
    const std::filesystem::path draft = ui.interaction.edited->draft();
    const bool discards = offers(ui, line, "edit/discard", "Discard");
    ui.text_in(line, styles::badge, draft.empty() ? Ink::bad : Ink::warning,
               draft.empty() ? "Not saved, and no draft could be kept" : "Not saved; kept as a draft",
               Align::right);
    if (!discards) return;
    if (!draft.empty()) discard(ui, file, draft);
    close_editor(ui);
}

}  // namespace

bool save_open_edits(Ui& ui) {
    if (!ui.interaction.edited || ui.interaction.edited->is_saved()) return false;
    const Settings& settings = ui.session->settings();
    const auto is_edited = [&](const std::filesystem::path& file) {
        return is_same_file(file, ui.interaction.edited->path());
    };
    // A shader's other tabs and included files can be edited too.
    const ViewPtr& view = ui.session->main().view;
    if (settings.code_spec() == nullptr ||
        !(is_edited(settings.get(settings.code_spec()->key)) ||
          (view && std::ranges::any_of(view->watched, is_edited, &WatchedFile::path))))
        return false;
    ui.session->attempt([&] { save_edits(ui); });
    return true;
}

void draw_edit_links(Ui& ui, const Listing& listing, ImRect& line) {
    if (!ui.display.abilities.compiles) {
        const char* why = "Editing needs the desktop app";
        if (listing.copy || !listing.shown.path.empty())
            ui.text_in(cut_right(line, ui.measure(styles::badge, why).x), styles::badge, Ink::muted, why);
        return;
    }
    ui.session->attempt([&] {
        if (is_editing(ui, listing.shown)) {
            if (offers(ui, line, "edit/close", "Close")) {
                require_edits_kept(ui);
                close_editor(ui);
            } else if (!ui.interaction.edited->is_saved() &&
                       offers(ui, line, "edit/save", "Save and run (Ctrl+S)")) {
                save_edits(ui);
            }
        } else if (!listing.shown.path.empty()) {
            if (!offers(ui, line, "edit/open", "Edit")) return;
            require_edits_kept(ui);
            open_editor(ui, EditedFile(listing.shown.path), true);
        } else if (listing.copy && offers(ui, line, "edit/copy", "Edit a copy")) {
            edit_copy(ui, *listing.copy);
        }
    });
}

bool draw_editor(Ui& ui, const SourceFile& file, ImRect& box) {
    // The pinned half of a comparison shows the text that it ran.
    if (ui.is_figure() || file.path.empty() || !ui.id_prefix.empty()) return false;
    if (!ui.display.is_presenting) ui.session->attempt([&] { draw_notices(ui, file, box); });
    if (!is_editing(ui, file) || ui.interaction.editor->last_frame == ImGui::GetFrameCount()) return false;
    EditedFile& edited = *ui.interaction.edited;
    EditorState& editor = *ui.interaction.editor;
    ui.session->attempt([&] {
        // Reload the file if another editor has saved it.
        if (!edited.is_saved() || !edited.is_outdated()) return;
        edited = EditedFile(file.path);
        editor.text.load(edited.text());
    });
    const uint64_t revision = editor.text.revision();
    const bool saves = take_editor_input(ui, editor, box);
    if (editor.text.revision() != revision) ui.session->attempt([&] { edited.change(editor.text.text()); });
    if (saves) ui.session->attempt([&] { save_edits(ui); });

    const ImRect foot = inset(cut_bottom(box, ui.px(24)), ui.px(10, 0));
    draw_editor_widget(ui, editor, file, edited.is_saved(), box);
    ui.session->attempt([&] { draw_footer(ui, file, foot); });
    return true;
}

}  // namespace wg
