#include "platform/startup.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <span>

#include "platform/windows/console.h"

// These headers need windows.h before them.
#include <shellapi.h>
#include <shlobj.h>

namespace wg {
namespace {

struct StandardStream {
    DWORD id;
    FILE* file;
    const char* console;
    const char* mode;
    HANDLE given = GetStdHandle(id);
    bool is_given = GetFileType(given) != FILE_TYPE_UNKNOWN;
};

bool has_no_standard_error = false;

// A program with no console of its own starts with only the streams that its parent gave it. The others go to
// the parent's console, or else nowhere.
void open_standard_streams() {
    const std::array<StandardStream, 3> streams{{{STD_INPUT_HANDLE, stdin, "CONIN$", "r+b"},
                                                 {STD_OUTPUT_HANDLE, stdout, "CONOUT$", "w+b"},
                                                 {STD_ERROR_HANDLE, stderr, "CONOUT$", "w+b"}}};
    AttachConsole(ATTACH_PARENT_PROCESS);
    const bool has_console = GetConsoleCP() != 0;
    has_no_standard_error = !has_console && !streams.back().is_given;
    for (const StandardStream& stream : streams) {
        if (!stream.is_given &&
            std::freopen(has_console ? stream.console : "NUL", stream.mode, stream.file) == nullptr)
            continue;
        // Output has the same bytes as on Linux.
        _setmode(_fileno(stream.file), _O_BINARY);
        SetStdHandle(stream.id, handle_of(_get_osfhandle(_fileno(stream.file))));
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    static const Utf8Console console;
}

// A double-click starts the program in its own folder. What the user saved there would go with the next
// upgrade.
void work_in_documents() {
    wchar_t* folder = nullptr;
    if (SUCCEEDED(SHGetKnownFolderPath(FOLDERID_Documents, 0, nullptr, &folder)))
        SetCurrentDirectoryW(folder);
    CoTaskMemFree(folder);
}

}  // namespace

std::vector<std::string> start_program(int /*count*/, char** /*words*/) {
    // The current folder may hold anyone's files, so no DLL is loaded from it.
    SetDllDirectoryW(L"");
    // A missing DLL or an empty drive is an error to report, not a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS);
    open_standard_streams();
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (const wchar_t* word : std::span(wide, count)) words.push_back(narrowed(word));
    LocalFree(static_cast<void*>(wide));
    if (has_no_standard_error && count == 1) work_in_documents();
    return words;
}

bool is_started_from_desktop() {
    return has_no_standard_error;
}

}  // namespace wg
