#pragma once

#include <string>

#include "platform/stream.h"

namespace wg {

// Sends length-prefixed messages over a byte stream. A newline follows each one, because Slurm's srun buffers
// output by line. Calls throw DeviceError on a timeout.
class Channel {
public:
    Channel(Stream input, Stream output) : input_(input), output_(output) {}

    // Returns a channel on this process's standard streams. From then on, other output goes to standard
    // error, and the process exits when the peer disconnects.
    static Channel claim_standard_streams();

    // A terminal echoes and changes bytes, so messages cannot pass through one.
    bool is_terminal() const;

    // Both return false if the peer has disconnected.
    bool send(std::string_view message, Timeout timeout = {}) const;
    bool send_line(std::string_view line) const;

    // Waits a few hundredths of a second at most. Returns whether data arrived or the peer disconnected.
    bool is_ready() const { return becomes_readable(input_); }
    // Waits until data arrives or the peer disconnects. Throws Cancelled if a stop is requested.
    void wait(const std::stop_token& stop = {}, Timeout timeout = {}) const;
    // Both return nothing if the peer has disconnected. receive() can be stopped only before a message's
    // first byte, so that the channel stays in sync. Stopping receive_line() discards an unfinished line,
    // such as a prompt.
    std::optional<std::string> receive(const std::stop_token& stop = {}, Timeout timeout = {}) const;
    std::optional<std::string> receive_line(const std::stop_token& stop, Timeout timeout) const;

    // Reads the whole output of an ordinary program, which does not send messages.
    std::string read_to_end() const;

private:
    Stream input_;
    Stream output_;
};

}  // namespace wg
