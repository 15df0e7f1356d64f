#pragma once

#include <string>
#include <vector>
#include "platform/channel.h"

namespace wg {

// Returns the arguments that run a command line in the system's shell.
std::vector<std::string> shell_command(const std::string& line);

// A child process with a channel on its standard streams. The destructor ends the process.
class ChildProcess {
public:
    explicit ChildProcess(const std::vector<std::string>& command);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    Channel channel() const { return {input_, output_}; }

    // Waits for a child that has closed its channel, and terminates it after `grace_ms`. Returns how it
    // ended: "was ended by signal 11 (Segmentation fault)".
    std::string wait_for_end(int grace_ms = 5000);
    // Set by wait_for_end(), if the child exited normally.
    std::optional<int> exit_status() const { return exit_status_; }

private:
    static constexpr int parting_ms = 300;

    std::optional<int> exit_status_;
    intptr_t id_ = 0;                    // the process ID, or a handle on Windows
    [[maybe_unused]] intptr_t job_ = 0;  // on Windows, holds the process and its descendants
    Stream input_ = -1;
    Stream output_ = -1;
};

}  // namespace wg
