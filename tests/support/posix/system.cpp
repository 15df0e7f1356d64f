#include "support/system.h"

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"
#include "support/basics.h"
#include "support/scratch.h"

namespace wg {

void set_variable(const std::string& name, const std::optional<std::string>& value) {
    value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
}

const char* config_variable() {
    return "XDG_CONFIG_HOME";
}

std::filesystem::path make_scratch_folder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "warpglass-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw DeviceError("Cannot make a scratch folder.");
    return pattern;
}

std::string unwritable_folder() {
    return "/proc/self";
}

Ran run_command(const std::vector<std::string>& words, const std::string& folder) {
    const Scratch streams;
    std::string line = "cd " + shell_word(folder) + " &&";
    for (const std::string& word : words) line += " " + shell_word(word);
    line +=
        fmt::format(" </dev/null >{} 2>{}", shell_word(streams.path("out")), shell_word(streams.path("err")));
    const int status =
        std::system(line.c_str());  // NOLINT(bugprone-command-processor): users run it from a shell too
    return {WEXITSTATUS(status), read_file(streams.path("out"), "output"),
            read_file(streams.path("err"), "output")};
}

Ran run_pasted(const std::string& line, const std::string& folder) {
    return run_command({"sh", "-c", fmt::format("PATH={}; {}", shell_word(program_folder().string()), line)},
                       folder);
}

bool has_tool(const std::string& name) {
    return run_command({"sh", "-c", "command -v " + shell_word(name)}).status == 0;
}

Ran run_with_memory(int megabytes, const std::vector<std::string>& words) {
    std::vector<std::string> all{"sh", "-c", R"(ulimit -d "$0"; exec "$@")",
                                 std::to_string(megabytes * 1000)};
    all.insert(all.end(), words.begin(), words.end());
    return run_command(all);
}

size_t heap_bytes() {
    const struct mallinfo heap =
        mallinfo();  // NOLINT(clang-diagnostic-deprecated-declarations): glibc 2.28 has no other
    return size_t{static_cast<unsigned>(heap.uordblks)} + static_cast<unsigned>(heap.hblkhd);
}

bool is_under_wine() {
    return false;
}

std::vector<int> child_processes() {
    std::vector<int> children;
    for (const auto& process : std::filesystem::directory_iterator("/proc")) {
        const auto id = parse_integer(process.path().filename().string());
        std::string line;
        if (!id || !std::getline(std::ifstream(process.path() / "stat"), line)) continue;
        const std::vector<std::string> fields = split(line.substr(line.rfind(')')), ' ');
        if (parse_integer(fields.at(2)) == getpid()) children.push_back(static_cast<int>(*id));
    }
    return children;
}

void kill_process(int id) {
    kill(id, SIGKILL);
}

void suspend_process(int id) {
    kill(id, SIGSTOP);
}

}  // namespace wg
