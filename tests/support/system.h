#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What tests ask of the operating system. posix/ and windows/ each have a version.
namespace wg {

// No value removes the variable. Child processes inherit the change.
void set_variable(const std::string& name, const std::optional<std::string>& value);
// The variable that names the parent of config_folder().
const char* config_variable();

// Makes a new, empty folder among the temporary files.
std::filesystem::path make_scratch_folder();

// A folder in which not even an administrator can make a file. Empty if the system has none.
std::string unwritable_folder();
constexpr const char* why_no_unwritable_folder =
    "Windows has no folder that an administrator cannot write to.";

struct Ran {
    int status = 0;
    std::string out;
    std::string err;
};

// Runs a program to its end, with no input. The status is 127 if it cannot be started.
Ran run_command(const std::vector<std::string>& words, const std::string& folder = ".");
// Runs a line as a user would who pastes it into a terminal, with our programs on the path. The shell is sh,
// or cmd on Windows.
Ran run_pasted(const std::string& line, const std::string& folder = ".");
// Whether run_command() can start a program of this name, such as xmllint.
bool has_tool(const std::string& name);

// Like run_command(), but the program can allocate only this much memory.
Ran run_with_memory(int megabytes, const std::vector<std::string>& words);
// What this process has allocated, or 0 if the allocator does not tell.
size_t heap_bytes();
bool is_under_wine();

// The workers that this process has started.
std::vector<int> child_processes();
// Ends a process at once, as SIGKILL does.
void kill_process(int id);
// Freezes a process, as SIGSTOP does. It can still be killed.
void suspend_process(int id);

}  // namespace wg
