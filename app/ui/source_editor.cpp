#include "ui/source_editor.h"

#include <imgui_stdlib.h>

#include "core/text.h"
#include "ui/saving.h"
#include "ui/widgets.h"

namespace wg {
namespace {

bool is_editing(const Canvas& canvas, const SourceFile& file) {
    return !canvas.is_figure() && canvas.edited && canvas.edited->path() == file.path;
}

void save_edits(Canvas& canvas) {
    const std::filesystem::path other = canvas.edited->save();
    if (!other.empty())
        canvas.session->message = {
            fmt::format("Something else had changed the file. That version is kept as {}", other.string())};
}

void edit_copy(Canvas& canvas, const SourceCopy& copy) {
    const std::filesystem::path name = copy.name;
    const std::filesystem::path file = unused_file_name(
        (folder_to_save_in() / ("my_" + name.stem().string())).string(), name.extension().string());
    write_file(file, copy.text);
    if (const std::string launch = file.string() + launch_extension;
        !copy.launch.empty() && !std::filesystem::exists(launch))
        write_file(launch, copy.launch);
    canvas.session->open_file(file.string());
    canvas.edited.emplace(file);
    canvas.session->message = {"Your copy is " + std::filesystem::absolute(file).string()};
}

}  // namespace

bool save_open_edits(Canvas& canvas) {
    const Settings& settings = canvas.session->settings();
    if (!canvas.edited || canvas.edited->is_saved() || !settings.has("source") ||
        !is_same_file(settings.get("source"), canvas.edited->path()))
        return false;
    canvas.session->attempt([&] { save_edits(canvas); });
    return true;
}

void draw_edit_links(Canvas& canvas, const Listing& listing, ImRect& line) {
    const auto offers = [&](const char* id, std::string_view label) {
        const ImRect box = cut_right(line, canvas.measure(styles::small, label).x);
        cut_right(line, canvas.px(14));
        return link(canvas, id, box, label);
    };
    canvas.session->attempt([&] {
        if (is_editing(canvas, listing.shown)) {
            if (offers("edit/close", "Close")) return canvas.edited.reset();
            if (!canvas.edited->is_saved() && offers("edit/save", "Save and run (Ctrl+S)"))
                save_edits(canvas);
        } else if (!listing.shown.path.empty()) {
            if (offers("edit/open", "Edit")) canvas.edited.emplace(listing.shown.path);
        } else if (listing.copy && offers("edit/copy", "Edit a copy")) {
            edit_copy(canvas, *listing.copy);
        }
    });
}

bool draw_editor(Canvas& canvas, const SourceFile& file, TextStyle style, const ImRect& box) {
    if (!is_editing(canvas, file)) return false;
    std::string text = canvas.edited->text();
    ImRect field = box;
    const ImRect foot = inset(cut_bottom(field, canvas.px(24)), canvas.px(10, 0));
    ImGui::SetCursorScreenPos(field.Min);
    ImGui::PushFont(canvas.font(style.face), canvas.line_height(style));
    ImGui::PushStyleColor(ImGuiCol_FrameBg, canvas.color(Ink::none));
    int cursor_line = 0;
    const auto find_line = [](ImGuiInputTextCallbackData* data) {
        *static_cast<int*>(data->UserData) =
            1 + static_cast<int>(std::count(data->Buf, data->Buf + data->CursorPos, '\n'));
        return 0;
    };
    const bool has_changed = ImGui::InputTextMultiline(
        "##editor", &text, field.GetSize(),
        ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways, find_line, &cursor_line);
    const bool is_typing = cursor_line > 0 && !ImGui::IsKeyPressed(ImGuiKey_Escape);
    ImGui::PopStyleColor();
    ImGui::PopFont();
    canvas.note_item("editor", field);
    canvas.text_in(foot, styles::badge, Ink::muted,
                   cursor_line > 0 ? fmt::format("Line {}", cursor_line) : "");
    if (!canvas.edited->is_saved())
        canvas.text_in(foot, styles::badge, Ink::warning, "Not saved; kept as a draft", Align::right);
    canvas.session->attempt([&] {
        // Escape makes ImGui put back the text that it started with, which must not count as an edit.
        if (has_changed && is_typing) canvas.edited->change(text);
        if (is_typing && ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_S)) save_edits(canvas);
        // Another editor may have saved it.
        if (!is_typing && canvas.edited->is_saved() && replaced(text, "\t", "    ") != file.text)
            canvas.edited = EditedFile(file.path);
    });
    return true;
}

}  // namespace wg
