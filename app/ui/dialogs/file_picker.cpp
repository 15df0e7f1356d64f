#include "ui/dialogs/file_picker.h"

#include "core/lookup.h"
#include "core/paths.h"
#include "core/text.h"
#include "devices/recording/recording_file.h"
#include "documents/exercise_file.h"
#include "documents/figure_format.h"
#include "lessons/catalogue.h"
#include "platform/system.h"
#include "platform/user_files.h"
#include "scene/model_extensions.h"
#include "settings/spelling.h"
#include "ui/dialogs/system_dialog.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

std::vector<FileKind> kinds_to_open() {
    FileKind code{"Kernels and shaders"};
    for (const Lesson& lesson : lessons())
        code.extensions.insert(code.extensions.end(), lesson.source_extensions.begin(),
                               lesson.source_extensions.end());
    FileKind figures{"Figures"};
    for (const PictureFormat& format : picture_formats()) figures.extensions.emplace_back(format.extension);
    std::vector<FileKind> kinds{{"Tours and exercises", {tour_extension, exercises_extension, ".txt"}},
                                code,
                                {"Models", {model_extensions.begin(), model_extensions.end()}},
                                figures,
                                {"Recordings", {recording_extension}}};
    FileKind all{"All that Warpglass opens"};
    for (const FileKind& kind : kinds)
        all.extensions.insert(all.extensions.end(), kind.extensions.begin(), kind.extensions.end());
    kinds.insert(kinds.begin(), all);
    kinds.push_back({"All files", {".*"}});
    return kinds;
}

void open_with_system_dialog(Session& session) {
    std::optional<fs::path> file;
    session.attempt([&] { file = ask_for_file({FilePurpose::open, "Open a file", kinds_to_open()}); });
    if (file) session.open_file(file->string());
}

}  // namespace

void FilePicker::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = real_path(folder.empty() ? "." : folder);
    entries_.clear();
    for (fs::directory_iterator each(folder_, error); !error && each != fs::directory_iterator();
         each.increment(error)) {
        std::error_code broken_link;
        const Entry entry{each->path(), each->is_directory(broken_link)};
        if ((entry.is_folder || is_document_file(entry.path)) &&
            !entry.path.filename().string().starts_with('.'))
            entries_.push_back(entry);
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        // Few of a folder's pictures are figures of Warpglass's, so they come last.
        const bool is_picture = picture_format_of(entry.path) != nullptr;
        return std::tuple(!entry.is_folder, is_picture, lower_case(entry.path.filename().string()));
    });
    problem_ = error              ? fmt::format("Cannot list this folder: {}.", error.message())
               : entries_.empty() ? "Nothing to open here."
                                  : "";
}

std::optional<fs::path> FilePicker::draw_entries(Ui& ui, const ImRect& box) const {
    std::optional<fs::path> chosen;
    ui.fill(box, Ink::well, 8);
    ImGui::SetCursorScreenPos(box.Min + ui.px(6, 6));
    ImGui::BeginChild(folder_.string().c_str(), box.GetSize() - ui.px(12, 12), ImGuiChildFlags_NavFlattened);
    const auto next_row = [&, width = ImGui::GetContentRegionAvail().x] {
        return next_box(width, ui.px(30));
    };
    if (!problem_.empty()) ui.text_in(inset(next_row(), ui.px(10, 0)), styles::body, Ink::muted, problem_);
    for (const Entry& entry : entries_) {
        const ImRect place = next_row();
        if (!ImGui::IsItemVisible()) continue;
        const std::string name = entry.path.filename().string();
        if (row(ui, "picker/" + name, place, entry.is_folder ? name + "/" : name,
                entry.is_folder ? Look::dimmed : Look::plain))
            chosen = entry.path;
    }
    ImGui::EndChild();
    return chosen;
}

void FilePicker::draw(Ui& ui) {
    if (has_system_dialog() && ui.is_opening(Dialog::file_picker)) open_with_system_dialog(*ui.session);
    const bool opening = ui.is_opening(Dialog::file_picker) && !show_system_file_dialog();
    if (opening) enter(folder_);
    std::optional<ImRect> box = begin_dialog(ui, "picker", "Open a file", opening, {680, 560});
    if (!box) return;

    std::optional<fs::path> chosen;
    ImRect bar = cut_top(*box, ui.control_height());
    for (const auto& [label, folder] : {std::pair("Up", folder_.parent_path()), {"Home", home_folder()}}) {
        if (button(ui, fmt::format("picker/{}", label), cut_left(bar, button_size(ui, label).x), label))
            chosen = folder;
        cut_left(bar, ui.px(6));
    }
    if (const auto typed = text_field(ui, "picker/path", bar, folder_.string())) {
        chosen = path_from(folder_, typed_path(unquoted(*typed)));
    }
    cut_top(*box, ui.px(8));
    ui.text_in(cut_bottom(*box, ui.px(28)), styles::small, Ink::muted,
               "You can also drop a file on the window.");
    if (const auto clicked = draw_entries(ui, *box)) chosen = clicked;

    if (std::error_code ignored; chosen && fs::is_directory(*chosen, ignored)) {
        enter(*chosen);
    } else if (chosen) {
        ui.session->open_file(chosen->string());
        if (std::error_code missing; fs::exists(*chosen, missing)) folder_ = chosen->parent_path();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace wg
