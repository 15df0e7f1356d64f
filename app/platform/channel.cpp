#include "platform/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <span>

#include "core/error.h"

namespace wg {
namespace {

using Clock = std::chrono::steady_clock;

void wait_for(pollfd ready, const std::stop_token& stop, Patience patience) {
    constexpr int check_every_ms = 50;
    const Clock::time_point start = Clock::now();
    while (poll(&ready, 1, check_every_ms) <= 0) {
        if (stop.stop_requested()) throw Cancelled();
        if (patience && Clock::now() - start > *patience)
            throw DeviceError("The worker gave no answer in {} seconds.", patience->count());
    }
}

bool write_all(int file, std::string_view bytes, Patience patience) {
    while (!bytes.empty()) {
        wait_for({.fd = file, .events = POLLOUT}, {}, patience);
        // send() reports a dead peer without raising SIGPIPE, but takes sockets only.
        ssize_t written = ::send(file, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (written < 0 && errno == ENOTSOCK) written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

bool read_all(int file, std::span<char> bytes, Patience patience) {
    while (!bytes.empty()) {
        wait_for({.fd = file, .events = POLLIN}, {}, patience);
        const ssize_t count = read(file, bytes.data(), bytes.size());
        if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return false;
        if (count > 0) bytes = bytes.subspan(count);
    }
    return true;
}

}  // namespace

Channel Channel::claim_standard_streams() {
    const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return {STDIN_FILENO, output};
}

bool Channel::send(std::string_view message, Patience patience) const {
    const uint64_t length = message.size();
    return write_all(output_, {reinterpret_cast<const char*>(&length), sizeof length}, patience) &&
           write_all(output_, message, patience) && write_all(output_, "\n", patience);
}

bool Channel::send_line(std::string_view line) const {
    return write_all(output_, fmt::format("{}\n", line), {});
}

void Channel::wait(const std::stop_token& stop, Patience patience) const {
    wait_for({.fd = input_, .events = POLLIN}, stop, patience);
}

std::optional<std::string> Channel::receive(const std::stop_token& stop, Patience patience) const {
    wait(stop, patience);
    uint64_t length = 0;
    if (!read_all(input_, {reinterpret_cast<char*>(&length), sizeof length}, patience)) return std::nullopt;
    if (length > UINT32_MAX) throw DeviceError("What arrived is not a Warpglass message.");
    std::string message(length + 1, '\0');
    if (!read_all(input_, message, patience)) return std::nullopt;
    message.pop_back();
    return message;
}

std::optional<std::string> Channel::receive_line(const std::stop_token& stop, Patience patience) const {
    constexpr size_t longest = 4096;
    wait(stop, patience);
    std::string line;
    for (char letter = 0; line.size() < longest; line += letter) {
        if (!read_all(input_, {&letter, 1}, patience)) return std::nullopt;
        if (letter == '\n') break;
    }
    return line;
}

}  // namespace wg
