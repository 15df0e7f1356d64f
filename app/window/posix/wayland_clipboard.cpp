#include "window/posix/wayland_clipboard.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "platform/process.h"
#include "platform/programs.h"

namespace wg {

void copy_with_wl_copy(const std::string& png) {
    constexpr int not_found = 127;
    constexpr int longest_wait_ms = 3000;
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.path() / "figure.png";
    write_file(file, png);
    ChildProcess copier(shell_command("exec wl-copy --type image/png <" + shell_word(file.string())));
    const std::string ending = copier.wait_for_end(longest_wait_ms);
    if (copier.exit_status() == not_found)
        throw DeviceError(
            "On Wayland this needs wl-copy. Install wl-clipboard, or save the image as a file.");
    if (copier.exit_status() != 0) throw DeviceError("wl-copy {}.", ending);
}

}  // namespace wg
