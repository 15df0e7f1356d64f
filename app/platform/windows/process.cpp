#include "platform/process.h"

#include <array>
#include <charconv>
#include <mutex>
#include <utility>

#include "core/error.h"
#include "platform/system.h"
#include "platform/windows/job.h"

namespace wg {
namespace {

// Quotes an argument so that the child's C library parses it as one. Backslashes are special only before a
// quote.
std::string quoted(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\"") == std::string::npos) return word;
    std::string text = "\"";
    size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

std::wstring command_line(const std::vector<std::string>& command) {
    // cmd.exe has its own rules: after /s /c, it takes everything between the outer quotes literally.
    const bool is_for_shell = command.size() == 5 && command[2] == "/s" && command[3] == "/c";
    std::string line;
    for (const std::string& word : command)
        line.append(line.empty() ? "" : " ")
            .append(is_for_shell && &word == &command.back() ? '"' + word + '"' : quoted(word));
    return widened(line);
}

std::string system_message(DWORD error) {
    std::string text = std::system_category().message(static_cast<int>(error));
    return text.erase(text.find_last_not_of(".\r\n ") + 1);
}

}  // namespace

std::vector<std::string> shell_command(const std::string& line) {
    // /d leaves out the user's AutoRun commands, which might print.
    return {environment_variable("COMSPEC").value_or("cmd.exe"), "/d", "/s", "/c", line};
}

ChildProcess::ChildProcess(const std::vector<std::string>& command) {
    // Start one child at a time. Otherwise one could inherit another's pipe handles and keep them open.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    constexpr DWORD pipe_bytes = 1 << 20;
    // A worker opens no window, so Windows must not show the busy pointer while it waits for one.
    STARTUPINFOW startup{.cb = sizeof startup,
                         .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                         .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    HANDLE input = nullptr;
    HANDLE output = nullptr;
    std::wstring line = command_line(command);
    HANDLE job = create_job();
    // Writing to a full pipe then returns at once, so that it can time out.
    DWORD never_waits = PIPE_NOWAIT;
    const bool has_pipes =
        CreatePipe(&startup.hStdInput, &output, nullptr, pipe_bytes) != FALSE &&
        CreatePipe(&input, &startup.hStdOutput, nullptr, pipe_bytes) != FALSE &&
        SetNamedPipeHandleState(output, &never_waits, nullptr, nullptr) != FALSE &&
        SetHandleInformation(startup.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != FALSE &&
        SetHandleInformation(startup.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != FALSE;
    HANDLE process = has_pipes ? start_in_job(job, nullptr, line.data(), startup) : nullptr;
    const DWORD error = GetLastError();
    for (HANDLE theirs : {startup.hStdInput, startup.hStdOutput}) CloseHandle(theirs);
    if (process == nullptr) {
        for (HANDLE ours : {input, output, job}) CloseHandle(ours);
        throw DeviceError("Cannot start '{}': {}.", command.at(0), system_message(error));
    }
    id_ = reinterpret_cast<intptr_t>(process);
    job_ = reinterpret_cast<intptr_t>(job);
    input_ = reinterpret_cast<Stream>(input);
    output_ = reinterpret_cast<Stream>(output);
}

ChildProcess::~ChildProcess() {
    for (const Stream ours : {input_, output_}) CloseHandle(handle_of(ours));
    if (id_ != 0) wait_for_end(parting_ms);
}

std::string ChildProcess::wait_for_end(int grace_ms) {
    HANDLE process = handle_of(std::exchange(id_, 0));
    const bool is_stuck = WaitForSingleObject(process, grace_ms) != WAIT_OBJECT_0;
    if (is_stuck && TerminateProcess(process, 1) != FALSE) WaitForSingleObject(process, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    CloseHandle(handle_of(job_));  // ends what the child started, such as the ssh under a shell
    constexpr DWORD first_exception = 0xC0000000;
    if (is_stuck) return "had to be ended";
    if (status < first_exception) exit_status_ = static_cast<int>(status);
    // Avoid fmt here: it can throw, and the destructor calls this function.
    std::array<char, 16> hex{};
    std::to_chars(hex.data(), &hex.back(), status, 16);
    return status >= first_exception ? "crashed with exception 0x" + std::string(hex.data())
                                     : "exited with status " + std::to_string(status);
}

}  // namespace wg
