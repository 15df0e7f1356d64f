// Uses app/platform as the program does, and prints what happened. It is built for Linux and for Windows,
// and starts copies of itself as its children.
#include <fmt/format.h>

#include <cstdlib>
#include <thread>

#include "core/error.h"
#include "platform/process.h"
#include "platform/shared_library.h"
#include "platform/startup.h"
#include "platform/system.h"

namespace wg {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

int be_child(const Words& words) {
    const Channel channel = Channel::claim_standard_streams();
    std::puts("noise that must stay out of the channel");
    std::fflush(stdout);
    if (words[0] == "exit") return 7;
    if (words[0] == "hang") std::this_thread::sleep_for(1h);
    for (const std::string& word : words) channel.send(word);
    while (const auto message = channel.receive()) channel.send(*message);
    return 0;
}

template <class Work>
std::string error_of(const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "none";
}

void probe_processes(const std::string& self) {
    const Words words{"echo",         "two words", "", "a \"quote\"", "end\\", "back\\\\\" slash\\",
                      "$HOME %PATH%", "存储体"};
    Words command = words;
    command.insert(command.begin(), self);
    const ChildProcess child(command);
    Words received;
    while (received.size() < words.size()) received.push_back(child.channel().receive().value());
    fmt::print("words: {}\n", received == words ? "same" : "changed");
    std::string bytes(3 << 20, '\0');
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i % 251);
    child.channel().send(bytes);
    fmt::print("bytes: {}\n", child.channel().receive() == bytes ? "same" : "changed");

    ChildProcess leaving({self, "exit"});
    fmt::print("gone: {}\n", leaving.channel().receive() ? "no" : leaving.wait_for_end());
    const ChildProcess hanging({self, "hang"});
    std::stop_source stop;
    stop.request_stop();
    fmt::print("stop: {}\n", error_of([&] { hanging.channel().receive(stop.get_token()); }));
    fmt::print("silence: {}\n", error_of([&] { hanging.channel().receive({}, 1s); }));
    fmt::print("absent: {}\n", error_of([] { ChildProcess({"no-such-program"}); }));
    fmt::print("shell: {}", ChildProcess(shell_command("echo one&& echo two")).channel().read_to_end());
}

int probe(const Words& words) {
    if (!words.empty()) return be_child(words);
    const std::u8string self = program_path("platform_probe").u8string();
    probe_processes({self.begin(), self.end()});
    const SharedLibrary library = SharedLibrary::open({"no-such-library", "libc.so.6", "msvcrt.dll"}).value();
    fmt::print("library: {} {}\n", library.function<int(int)>("abs")(-5),
               std::filesystem::is_directory(library.folder()));
    fmt::print("symbol: {}\n", error_of([&] { library.function<void()>("no_such_function"); }));
    fmt::print("variable: {} {}\n", environment_variable("PROBED").value_or("unset"),
               environment_variable("NOT_SET").value_or("unset"));
    fmt::print("data: {}\n", std::filesystem::exists(data_path("shaders/scene/scene.hlsl")));
    fmt::print("folders: {} {} {}\n", config_folder().is_absolute(), is_writable_folder(home_folder()),
               is_writable_folder("no-such-folder"));
    return 0;
}

}  // namespace
}  // namespace wg

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): the test reports a crash
    const wg::Words all = wg::start_program(count, words);
    return wg::probe({all.begin() + 1, all.end()});
}
