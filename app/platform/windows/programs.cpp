#include "platform/programs.h"

#include <random>

#include "core/error.h"
#include "core/paths.h"
#include "core/text.h"
#include "platform/system.h"

namespace wg {
namespace {

[[noreturn]] void refuse_programs() {
    throw InputError(
        "A whole CUDA program needs a host compiler, so Warpglass for Windows cannot run it. Use the Linux "
        "version under WSL, which 'wsl --install' sets up. To run its kernels here, put them in a file with "
        "no host code, and open that.");
}

}  // namespace

std::string signal_text(int /*signal*/) {
    refuse_programs();
}

bool is_program(const std::filesystem::path& file) {
    std::error_code ignored;
    return file.extension() == ".exe" && std::filesystem::is_regular_file(file, ignored);
}

std::vector<std::filesystem::path> search_path() {
    std::vector<std::filesystem::path> folders;
    for (std::string folder : split(environment_variable("PATH").value_or(""), ';')) {
        std::erase(folder, '"');
        if (!folder.empty()) folders.push_back(full_path(folder));
    }
    return folders;
}

InterruptScope::InterruptScope() {
    refuse_programs();
}

InterruptScope::~InterruptScope() = default;

int interrupting_signal() {
    return 0;
}

bool take_interrupt() {
    return false;
}

ToolOutput run_tool(const Invocation& /*invocation*/) {
    refuse_programs();
}

UserProcess::UserProcess() {
    refuse_programs();
}

UserProcess::~UserProcess() = default;

void UserProcess::start(const Invocation& /*invocation*/) {
    refuse_programs();
}

std::optional<std::string> UserProcess::receive() {
    refuse_programs();
}

TemporaryFolder::TemporaryFolder() {
    std::random_device random;
    const std::filesystem::path parent = std::filesystem::temp_directory_path();
    path_ = parent / fmt::format("warpglass-{:08x}{:08x}", random(), random());
    if (std::error_code error; !std::filesystem::create_directory(path_, error))
        throw DeviceError("Cannot create a folder in '{}': {}. Set TMP to another place.", parent.string(),
                          error.message());
}

}  // namespace wg
