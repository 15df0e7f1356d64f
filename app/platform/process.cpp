#include "platform/process.h"

#include <malloc.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <span>
#include <thread>

#include "core/error.h"

namespace wg {
namespace {

using Clock = std::chrono::steady_clock;

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        // send() reports a dead peer without raising SIGPIPE, but takes sockets only.
        ssize_t written = ::send(file, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (written < 0 && errno == ENOTSOCK) written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

template <class KeepWaiting>
bool read_all(int file, std::span<char> bytes, const KeepWaiting& keep_waiting) {
    constexpr int check_every_ms = 50;
    while (!bytes.empty()) {
        pollfd readable{.fd = file, .events = POLLIN};
        if (poll(&readable, 1, check_every_ms) <= 0) {
            keep_waiting();
            continue;
        }
        const ssize_t count = read(file, bytes.data(), bytes.size());
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) bytes = bytes.subspan(count);
    }
    return true;
}

}  // namespace

Channel Channel::claim_standard_streams() {
    const int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return {STDIN_FILENO, output};
}

bool Channel::send(std::string_view message) const {
    const uint64_t length = message.size();
    return write_all(output_, {reinterpret_cast<const char*>(&length), sizeof length}) &&
           write_all(output_, message);
}

std::optional<std::string> Channel::receive(const std::stop_token& stop,
                                            std::optional<std::chrono::seconds> patience) const {
    const Clock::time_point start = Clock::now();
    const auto keep_waiting = [&] {
        if (stop.stop_requested()) throw Cancelled();
        if (patience && Clock::now() - start > *patience) {
            throw DeviceError("The worker gave no answer in {} seconds.", patience->count());
        }
    };
    uint64_t length = 0;
    if (!read_all(input_, {reinterpret_cast<char*>(&length), sizeof length}, keep_waiting))
        return std::nullopt;
    if (length > UINT32_MAX) throw DeviceError("What arrived is not a Warpglass message.");
    std::string message(length, '\0');
    if (!read_all(input_, message, keep_waiting)) return std::nullopt;
    return message;
}

void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
#endif
}

ChildProcess::ChildProcess(const std::vector<std::string>& command) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw DeviceError("Cannot connect to a worker: {}.", std::strerror(errno));
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw DeviceError("Cannot start '{}': {}.", command[0], std::strerror(error));
    }
    socket_ = ends[0];
}

ChildProcess::~ChildProcess() {
    // A worker leaves when its channel closes; one stuck in a kernel has to be ended.
    close(socket_);
    if (id_ == 0) return;
    const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(300);
    while (Clock::now() < deadline) {
        if (waitpid(id_, nullptr, WNOHANG) != 0) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

std::string ChildProcess::read_to_end() const {
    std::string text;
    std::array<char, 4096> chunk{};
    while (true) {
        const ssize_t count = read(socket_, chunk.data(), chunk.size());
        if (count == 0 || (count < 0 && errno != EINTR)) return text;
        if (count > 0) text.append(chunk.data(), count);
    }
}

std::string ChildProcess::wait_for_end() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    if (WIFSIGNALED(status)) {
        return fmt::format("was ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
    }
    return fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace wg
