#include "backends/worker/shell.h"

#include "platform/process.h"
#include "platform/programs.h"
#include "platform/startup.h"
#include "platform/windows/win32.h"

namespace wg {

// ChildProcess's job object does the supervisor's work.
std::vector<std::string> supervised_command(const std::string& line) {
    // ssh asks for a password on the console, and a program that was started from a shortcut has none.
    if (is_started_from_desktop()) AllocConsole();
    return shell_command(line);
}

void supervise_if_asked(const std::string& /*argument*/) {}

std::optional<std::filesystem::path> find_ssh() {
    for (const std::filesystem::path& folder : search_path()) {
        if (is_program(folder / "ssh.exe")) return folder / "ssh.exe";
    }
    return std::nullopt;
}

std::string how_to_install_ssh() {
    return "Add OpenSSH Client in Windows's Settings, under Optional features.";
}

}  // namespace wg
