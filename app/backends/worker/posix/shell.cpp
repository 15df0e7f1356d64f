#include "backends/worker/shell.h"

#include <cstdlib>
#include <string_view>

#include "platform/lifetime.h"
#include "platform/programs.h"
#include "platform/system.h"

namespace wg {
namespace {

constexpr std::string_view supervised_prefix = "shell:";

}  // namespace

std::vector<std::string> supervised_command(const std::string& line) {
    return {warpglass_program().string(), "worker", std::string(supervised_prefix) + line};
}

void supervise_if_asked(const std::string& argument) {
    if (argument.starts_with(supervised_prefix))
        std::exit(supervise(argument.substr(supervised_prefix.size())));
}

std::optional<std::filesystem::path> find_ssh() {
    for (const std::filesystem::path& folder : search_path()) {
        if (is_program(folder / "ssh")) return folder / "ssh";
    }
    return std::nullopt;
}

std::string how_to_install_ssh() {
    return "On Debian and Ubuntu the package is openssh-client.";
}

}  // namespace wg
