#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "core/files.h"
#include "core/paths.h"
#include "core/text.h"
#include "window/window_system.h"
#include "window/windows/win32_window.h"

// This follows windows.h.
#include <shobjidl.h>

namespace wg {
namespace {

constexpr std::string_view showing_the_dialog = "showing its dialog for files";

void set_kinds(IFileDialog& dialog, const FileQuestion& question) {
    std::vector<std::wstring> texts;
    for (const FileKind& kind : question.kinds) {
        texts.push_back(widened(kind.name));
        texts.push_back(widened("*" + join(kind.extensions, ";*")));
    }
    std::vector<COMDLG_FILTERSPEC> filters;
    for (size_t i = 0; i < texts.size(); i += 2) filters.push_back({texts[i].c_str(), texts[i + 1].c_str()});
    require_success(dialog.SetFileTypes(filters.size(), filters.data()), showing_the_dialog);
    if (question.purpose == FilePurpose::open) return;
    const std::string extension = lower_case_extension(question.suggested);
    for (UINT i = 0; i < question.kinds.size(); ++i) {
        if (question.kinds[i].extensions.front() != extension) continue;
        dialog.SetFileTypeIndex(i + 1);
        // The dialog adds this to a name before it asks about replacing, and changes it with the kind.
        dialog.SetDefaultExtension(widened(extension.substr(1)).c_str());
    }
}

void suggest(IFileDialog& dialog, const std::filesystem::path& file) {
    if (file.has_filename()) dialog.SetFileName(file.filename().c_str());
    if (!file.has_parent_path()) return;
    // The shell takes only absolute paths with backslashes.
    std::filesystem::path path = normal_path(full_path(file.parent_path()));
    ComPtr<IShellItem> folder;
    if (SUCCEEDED(SHCreateItemFromParsingName(path.make_preferred().c_str(), nullptr, IID_PPV_ARGS(&folder))))
        dialog.SetFolder(folder.Get());
}

std::optional<std::filesystem::path> show_file_dialog(HWND owner, const FileQuestion& question) {
    require_success(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE),
                    showing_the_dialog);
    const std::shared_ptr<void> com(nullptr, [](void*) { CoUninitialize(); });
    const bool opens = question.purpose == FilePurpose::open;
    ComPtr<IFileDialog> dialog;
    require_success(CoCreateInstance(opens ? CLSID_FileOpenDialog : CLSID_FileSaveDialog, nullptr,
                                     CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog)),
                    showing_the_dialog);
    // Relative paths in the settings depend on the working folder, so it must not change.
    FILEOPENDIALOGOPTIONS options = FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST;
    options |= opens ? FOS_FILEMUSTEXIST : FOS_NOREADONLYRETURN;
    if (question.purpose == FilePurpose::save) options |= FOS_OVERWRITEPROMPT;
    require_success(dialog->SetOptions(options), showing_the_dialog);
    dialog->SetTitle(widened(question.title).c_str());
    set_kinds(*dialog.Get(), question);
    suggest(*dialog.Get(), question.suggested);

    const HRESULT shown = dialog->Show(owner);
    if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return std::nullopt;
    require_success(shown, showing_the_dialog);
    ComPtr<IShellItem> item;
    require_success(dialog->GetResult(&item), showing_the_dialog);
    wchar_t* name = nullptr;
    require_success(item->GetDisplayName(SIGDN_FILESYSPATH, &name), showing_the_dialog);
    const std::shared_ptr<void> owned(name, CoTaskMemFree);
    return std::filesystem::path(name);
}

}  // namespace

FileDialog file_dialog_over(GLFWwindow* window) {
    return [owner = glfwGetWin32Window(window)](const FileQuestion& question) {
        return show_file_dialog(owner, question);
    };
}

}  // namespace wg
