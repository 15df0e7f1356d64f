#include "backends/remote/remote.h"

#include "backends/worker/device_proxy.h"
#include "backends/worker/shell.h"
#include "core/text.h"
#include "core/version.h"
#include "requests/wire/compression.h"

namespace wg {
namespace {

// Time to type a password, or to wait in a cluster's queue.
constexpr std::chrono::seconds login_timeout(600);
constexpr int most_lines_before_greeting = 1000;

[[noreturn]] void throw_no_greeting(ChildProcess& process, const std::string& command) {
    constexpr int command_not_found = 127;
    const std::string ending = process.wait_for_end();
    if (command.starts_with("ssh ") && !find_ssh())
        throw DeviceError("ssh is not installed here. {}", how_to_install_ssh());
    constexpr const char* not_found =
        " That means that a program was not found. ssh does not read the server's ~/.profile, so give the "
        "path there, as in 'ssh gpu-server .local/bin/warpglass'.";
    throw DeviceError("The command {} before Warpglass answered.{}", ending,
                      process.exit_status() == command_not_found ? not_found : "");
}

class RemoteDevice : public DeviceProxy {
public:
    // `named` identifies the device on the server.
    RemoteDevice(Remote& remote, WorkerRequest named, const std::stop_token& stop)
        : remote_(remote), named_(std::move(named)) {
        const WorkerReply reply = remote.ask(named_, stop);
        if (!reply.device) throw DeviceError("On the server: {}", reply.error);
        device_info = *reply.device;
    }

protected:
    WorkerReply ask(WorkerRequest request, const std::stop_token& stop) override {
        request.graphics = named_.graphics;
        request.compute = named_.compute;
        return remote_.ask(request, stop);
    }

private:
    Remote& remote_;
    WorkerRequest named_;
};

}  // namespace

Remote::Remote(std::string command, BackendsPtr local, std::chrono::seconds silence)
    : command_(std::move(command)), local_(std::move(local)), silence_(silence) {}

std::unique_ptr<DrawDevice> Remote::open_draws(const DeviceName& name, const std::stop_token& stop) {
    return std::make_unique<RemoteDevice>(*this, WorkerRequest{.graphics = name.text}, stop);
}

std::unique_ptr<KernelDevice> Remote::open_kernels(const DeviceName& name, const Reporter& /*report*/,
                                                   const std::stop_token& stop) {
    return std::make_unique<RemoteDevice>(*this, WorkerRequest{.compute = name.text}, stop);
}

WorkerReply Remote::ask(const WorkerRequest& request, const std::stop_token& stop) {
    const FairLock turn(turn_, stop);
    if (const std::string reason = why_lost(); !reason.empty()) throw LinkLost("{}", reason);
    try {
        if (!is_greeted_) connect(stop);
        if (owes_reply_) next_reply(stop);
        process_->channel().send(chars_of(compress(encode(request), Effort::quick)), silence_);
        owes_reply_ = true;
        return decode<WorkerReply>(decompress(bytes_of(next_reply(stop))));
    } catch (const InputError& error) {
        lose(fmt::format("A message came through it, but {}.", error.what()));
    } catch (const DeviceError& error) {
        lose(error.what());
    }
}

void Remote::connect(const std::stop_token& stop) {
    if (!process_) process_.emplace(supervised_command(command_ + " serve"));
    // Login scripts may print first.
    for (int i = 0; i < most_lines_before_greeting; ++i) {
        const std::optional<std::string> line = process_->channel().receive_line(stop, login_timeout);
        if (!line) throw_no_greeting(*process_, command_);
        if (line->find(link_on_terminal) != std::string::npos) throw DeviceError("{}", link_on_terminal);
        const size_t start = line->find(link_greeting);
        if (start == std::string::npos) continue;
        if (line->ends_with('\r')) throw DeviceError("{}", link_on_terminal);
        if (const std::string theirs = line->substr(start + link_greeting.size()); theirs != version()) {
            throw DeviceError("The server has Warpglass {} and this is {}. Install one version on both.",
                              theirs, version());
        }
        is_greeted_ = true;
        return;
    }
    throw DeviceError("What the command prints is not from Warpglass.");
}

std::string Remote::next_reply(const std::stop_token& stop) {
    while (true) {
        std::optional<std::string> message = process_->channel().receive(stop, silence_);
        if (!message) throw DeviceError("The command {}.", process_->wait_for_end());
        if (message->empty()) continue;  // a heartbeat: the server is still working
        owes_reply_ = false;
        return std::move(*message);
    }
}

void Remote::lose(const std::string& reason) {
    const std::string report =
        fmt::format("The link through '{}' {}. {}", command_, is_greeted_ ? "dropped" : "failed", reason);
    process_.reset();
    is_greeted_ = owes_reply_ = false;
    const std::scoped_lock lock(loss_mutex_);
    why_lost_ = report;
    ++epoch_;
    throw LinkLost("{}", report);
}

std::string Remote::why_lost() const {
    const std::scoped_lock lock(loss_mutex_);
    return why_lost_;
}

void Remote::retry() {
    const std::scoped_lock lock(loss_mutex_);
    if (!std::exchange(why_lost_, "").empty()) ++epoch_;
}

}  // namespace wg
