// warpglass.com. A shell neither waits for a program with no console nor reads its exit status. But it
// prefers .com to .exe, so "warpglass" starts this console program, which runs warpglass.exe and waits.
#include <cstdio>
#include <string>

#include "platform/windows/console.h"
#include "platform/windows/job.h"

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws
int main() {
    const wg::Utf8Console console;
    const std::filesystem::path program = wg::file_of(nullptr).replace_filename(L"warpglass.exe");
    // The program gets Ctrl+C too, and decides what to do.
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
    STARTUPINFOW startup{.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                         .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                         .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                         .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    // What the program starts stays out of this job, so that a browser outlives it.
    HANDLE job = wg::create_job(JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK);
    HANDLE process = wg::start_in_job(job, program.c_str(), GetCommandLineW(), startup);
    if (process == nullptr) {
        std::fprintf(stderr, "warpglass: Cannot start '%s' (Windows error %lu). Unpack the whole zip.\n",
                     program.string().c_str(), GetLastError());
        return 1;
    }
    DWORD status = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    return static_cast<int>(status);
}
