#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace wg {

// Whole messages over a byte stream, each behind its length.
class Channel {
public:
    Channel(int input, int output) : input_(input), output_(output) {}

    // This process's standard streams. Whatever else it prints goes to standard error from here on.
    static Channel claim_standard_streams();

    // False when the other side has gone.
    bool send(std::string_view message) const;
    // Nothing when the other side has gone. Throws Cancelled on a stop, and DeviceError after `patience`.
    std::optional<std::string> receive(const std::stop_token& stop = {},
                                       std::optional<std::chrono::seconds> patience = {}) const;

private:
    int input_;
    int output_;
};

// Stops this process from handing freed memory back to the system. A compiler that runs again and again
// would otherwise fault in the same pages each time.
void keep_freed_memory();

// A child process with a channel on its standard streams. It ends with this object.
class ChildProcess {
public:
    explicit ChildProcess(const std::vector<std::string>& command);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    Channel channel() const { return {socket_, socket_}; }
    // All that an ordinary program prints.
    std::string read_to_end() const;
    // For a child that has closed its channel: "was ended by signal 11 (Segmentation fault)".
    std::string wait_for_end();

private:
    int id_ = 0;
    int socket_ = -1;
};

}  // namespace wg
