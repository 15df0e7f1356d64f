// What Windows expects of a program: from a shell, from Explorer and in the file's properties.
#include <chrono>
#include <thread>

#include "core/files.h"
#include "core/version.h"
#include "platform/process.h"
#include "platform/system.h"
#include "platform/windows/win32.h"
#include "support/support.h"
#include "support/with_variable.h"

namespace wg {
namespace {

std::filesystem::path launcher() {
    return program_folder() / "warpglass.com";
}

WORD subsystem_of(const std::filesystem::path& program) {
    const std::string bytes = read_file(program, "program", 500);
    const auto* start = reinterpret_cast<const IMAGE_DOS_HEADER*>(bytes.data());
    return reinterpret_cast<const IMAGE_NT_HEADERS64*>(bytes.data() + start->e_lfanew)
        ->OptionalHeader.Subsystem;
}

std::string resource_of(HMODULE module, const char* name, const char* type) {
    HRSRC found = FindResourceA(module, name, type);
    if (found == nullptr) return "";
    return {static_cast<const char*>(LockResource(LoadResource(module, found))),
            SizeofResource(module, found)};
}

// Gives up after a minute.
template <class Find>
auto wait_to_find(const Find& find) {
    for (int tries = 0; tries < 600 && !find(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    return find();
}

HWND dialog_of(DWORD process) {
    HWND dialog = nullptr;
    while ((dialog = FindWindowExW(nullptr, dialog, L"#32770", L"Warpglass")) != nullptr) {
        DWORD owner = 0;
        GetWindowThreadProcessId(dialog, &owner);
        if (owner == process && IsWindowVisible(dialog) != FALSE) break;
    }
    return dialog;
}

std::string text_in(HWND dialog) {
    std::string text;
    for (HWND part = GetWindow(dialog, GW_CHILD); part != nullptr; part = GetWindow(part, GW_HWNDNEXT)) {
        std::wstring words(2000, L'\0');
        words.resize(SendMessageW(part, WM_GETTEXT, words.size(), reinterpret_cast<LPARAM>(words.data())));
        text += narrowed(words);
    }
    return text;
}

TEST(WindowsProgram, OnlyTheLauncherOpensAConsole) {
    EXPECT_EQ(subsystem_of(warpglass_program()), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    EXPECT_EQ(subsystem_of(program_path("warpglass-d3d12")), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    EXPECT_EQ(subsystem_of(launcher()), IMAGE_SUBSYSTEM_WINDOWS_CUI);
}

TEST(WindowsProgram, HasAnIconAVersionAndAManifest) {
    HMODULE module = LoadLibraryExW(warpglass_program().c_str(), nullptr, LOAD_LIBRARY_AS_DATAFILE);
    ASSERT_NE(module, nullptr);
    const std::string block = resource_of(module, "#1", "#16");
    const std::wstring_view details(reinterpret_cast<const wchar_t*>(block.data()), block.size() / 2);
    EXPECT_NE(details.find(widened(version())), std::wstring_view::npos);
    EXPECT_THAT(resource_of(module, "GLFW_ICON", "#14"), Not(IsEmpty()));
    EXPECT_THAT(resource_of(module, "#1", "#24"), HasSubstr("PerMonitorV2"));
    FreeLibrary(module);
}

TEST(WindowsProgram, CmdGetsItsOutputAndItsStatus) {
    const Scratch scratch;
    const Ran good = run_pasted("warpglass --version > version.txt && echo passed", scratch.path());
    EXPECT_THAT(good.out, HasSubstr("passed"));
    EXPECT_EQ(read_file(scratch.path("version.txt"), "output"), std::string(version()) + "\n");
    const Ran bad = run_pasted("warpglass measure no_such_lesson");
    EXPECT_EQ(bad.status, 2);
    EXPECT_THAT(bad.err, HasSubstr("no_such_lesson"));
}

TEST(WindowsProgram, TheLauncherPassesArgumentsUnchanged) {
    const std::string name = "存储体 \"a\" 100%.tour";
    const Ran ran = run_command({launcher().string(), "measure", name});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(name));
}

TEST(WindowsProgram, TheLauncherAloneSaysWhatIsMissing) {
    const Scratch scratch;
    std::filesystem::copy_file(launcher(), scratch.path("warpglass.com"));
    const Ran ran = run_command({scratch.path("warpglass.com"), "--version"});
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("warpglass.exe"), HasSubstr("Unpack the whole zip")));
}

TEST(WindowsProgram, WholeCudaProgramsPointToWsl) {
    const Scratch scratch;
    const Ran ran = run_warpglass({"cuda", scratch.write("main.cu", "int main() {}"), "--compute", "model"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("WSL"));
}

// Explorer has no console and passes no streams. This is what happens to warpglass.exe when it is
// double-clicked inside the zip.
TEST(WindowsProgram, ShowsAnErrorAtStartUpInABox) {
    const Scratch scratch;
    const std::filesystem::path alone = scratch.path("warpglass.exe");
    std::filesystem::copy_file(warpglass_program(), alone);
    const WithVariable preferences(config_variable(), scratch.path());
    FreeConsole();
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION started{};
    ASSERT_NE(CreateProcessW(alone.c_str(), nullptr, nullptr, nullptr, FALSE, DETACHED_PROCESS, nullptr,
                             nullptr, &startup, &started),
              FALSE);
    HWND dialog = wait_to_find([&] { return dialog_of(started.dwProcessId); });
    EXPECT_THAT(text_in(dialog), AllOf(HasSubstr("share"), HasSubstr("unpack")));
    PostMessageW(dialog, WM_CLOSE, 0, 0);
    DWORD status = 0;
    WaitForSingleObject(started.hProcess, 60'000);
    GetExitCodeProcess(started.hProcess, &status);
    TerminateProcess(started.hProcess, 0);
    EXPECT_EQ(status, 1U);
    for (HANDLE handle : {started.hThread, started.hProcess}) CloseHandle(handle);
    AttachConsole(ATTACH_PARENT_PROCESS);
}

}  // namespace
}  // namespace wg
