#include "support/system.h"

#include <cstdlib>
#include <memory>
#include <random>

#include "core/files.h"
#include "platform/system.h"
#include "platform/windows/win32.h"
#include "support/basics.h"
#include "support/scratch.h"
#include "support/with_variable.h"

// This header needs windows.h before it.
#include <tlhelp32.h>

namespace wg {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

OwnedHandle owned(HANDLE handle) {
    return {handle, CloseHandle};
}

OwnedHandle inheritable_file(const std::string& name, DWORD access, DWORD disposition) {
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return owned(CreateFileW(widened(name).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                             disposition, 0, nullptr));
}

// The C library's rule: backslashes are doubled before a quote, and are plain anywhere else.
std::string c_argument(const std::string& word) {
    std::string text = "\"";
    size_t slashes = 0;
    for (const char letter : word) {
        if (letter == '"') text.append(slashes + 1, '\\');
        text += letter;
        slashes = letter == '\\' ? slashes + 1 : 0;
    }
    return text.append(slashes, '\\') + '"';
}

std::string line_of(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + c_argument(word);
    return line;
}

Ran run_line(const std::string& line, const std::string& folder, HANDLE job = nullptr) {
    const Scratch streams;
    DWORD status = 0;
    {
        const OwnedHandle in = inheritable_file("NUL", GENERIC_READ, OPEN_EXISTING);
        const OwnedHandle out = inheritable_file(streams.path("out"), GENERIC_WRITE, CREATE_NEW);
        const OwnedHandle err = inheritable_file(streams.path("err"), GENERIC_WRITE, CREATE_NEW);
        STARTUPINFOW startup{.cb = sizeof startup,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = in.get(),
                             .hStdOutput = out.get(),
                             .hStdError = err.get()};
        PROCESS_INFORMATION started{};
        if (CreateProcessW(nullptr, widened(line).data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                           std::filesystem::absolute(folder).c_str(), &startup, &started) == FALSE)
            return {127, "", fmt::format("Cannot start {}: Windows error {}.", line, GetLastError())};
        if (job != nullptr) AssignProcessToJobObject(job, started.hProcess);
        ResumeThread(owned(started.hThread).get());
        const OwnedHandle process = owned(started.hProcess);
        WaitForSingleObject(process.get(), INFINITE);
        GetExitCodeProcess(process.get(), &status);
    }
    return {static_cast<int>(status), read_file(streams.path("out"), "output"),
            read_file(streams.path("err"), "output")};
}

}  // namespace

void set_variable(const std::string& name, const std::optional<std::string>& value) {
    // This changes both the C library's copy and the process's own. An empty value removes the variable.
    _wputenv_s(widened(name).c_str(), widened(value.value_or("")).c_str());
}

const char* config_variable() {
    return "APPDATA";
}

std::filesystem::path make_scratch_folder() {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("warpglass-{:08x}", std::random_device()());
    if (!std::filesystem::create_directory(folder)) throw DeviceError("Cannot make a scratch folder.");
    return folder;
}

// Wine shows Linux's files as the drive Z.
std::string unwritable_folder() {
    return is_under_wine() ? "Z:/proc/self" : "";
}

Ran run_command(const std::vector<std::string>& words, const std::string& folder) {
    return run_line(line_of(words), folder);
}

Ran run_pasted(const std::string& line, const std::string& folder) {
    const WithVariable path("PATH", program_folder().string() + ";" + environment_variable("PATH").value());
    return run_line("cmd.exe /d /s /c \"" + line + '"', folder);
}

bool has_tool(const std::string& name) {
    return SearchPathW(nullptr, widened(name).c_str(), L".exe", 0, nullptr, nullptr) != 0;
}

Ran run_with_memory(int megabytes, const std::vector<std::string>& words) {
    const OwnedHandle job = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.ProcessMemoryLimit = megabytes * size_t{1'000'000}};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return run_line(line_of(words), ".", job.get());
}

size_t heap_bytes() {
    size_t bytes = 0;
    HeapLock(GetProcessHeap());
    for (PROCESS_HEAP_ENTRY entry{}; HeapWalk(GetProcessHeap(), &entry) != FALSE;) {
        if ((entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) != 0) bytes += entry.cbData;
    }
    HeapUnlock(GetProcessHeap());
    return bytes;
}

bool is_under_wine() {
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
}

std::vector<int> child_processes() {
    const OwnedHandle all = owned(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    std::vector<int> children;
    PROCESSENTRY32W process{.dwSize = sizeof process};
    for (BOOL found = Process32FirstW(all.get(), &process); found != FALSE;
         found = Process32NextW(all.get(), &process)) {
        // Windows starts conhost.exe for a process that has a console, and Wine starts explorer.exe.
        if (process.th32ParentProcessID == GetCurrentProcessId() &&
            narrowed(process.szExeFile) != "conhost.exe" && narrowed(process.szExeFile) != "explorer.exe")
            children.push_back(static_cast<int>(process.th32ProcessID));
    }
    return children;
}

void kill_process(int id) {
    TerminateProcess(owned(OpenProcess(PROCESS_TERMINATE, FALSE, id)).get(), 1);
}

void suspend_process(int id) {
    const OwnedHandle all = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
    THREADENTRY32 thread{.dwSize = sizeof thread};
    for (BOOL found = Thread32First(all.get(), &thread); found != FALSE;
         found = Thread32Next(all.get(), &thread)) {
        if (thread.th32OwnerProcessID == static_cast<DWORD>(id))
            SuspendThread(owned(OpenThread(THREAD_SUSPEND_RESUME, FALSE, thread.th32ThreadID)).get());
    }
}

}  // namespace wg
