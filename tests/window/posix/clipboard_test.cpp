#include "core/files.h"
#include "core/text.h"
#include "platform/process.h"
#include "platform/system.h"
#include "support/driver.h"
#include "support/with_variable.h"
#include "window/image_clipboard.h"
#include "window/posix/wayland_clipboard.h"
#include "window/posix/x11_clipboard.h"

namespace wg {
namespace {

// Returns the session's message, with "Error: " before a failure.
std::string copy_image(ImageClipboard& clipboard, Driver& driver, std::string bytes) {
    driver.ui().interaction.png_to_copy = std::move(bytes);
    EXPECT_TRUE(clipboard.take_from(driver.ui()));
    EXPECT_FALSE(clipboard.take_from(driver.ui()));
    return (driver.session().message.is_error ? "Error: " : "") + driver.session().message.text;
}

TEST(Clipboard, AnotherX11ProgramPastesTheNewestImage) {
    if (run_command({"sh", "-c", "command -v Xvfb && command -v xclip"}).status != 0)
        GTEST_SKIP() << "needs Xvfb and xclip";
    const ChildProcess server(shell_command("exec Xvfb -displayfd 1 -nolisten tcp -noreset 2>/dev/null"));
    const WithVariable display("DISPLAY",
                               ":" + std::string(trim(server.channel().receive_line({}, {}).value())));
    const auto paste = [](const char* target) {
        return run_command({"timeout", "120", "xclip", "-selection", "clipboard", "-o", "-t", target});
    };
    Driver driver("banks");
    {
        ImageClipboard clipboard(offer_on_x11_clipboard);
        // The second is larger than a request of the core protocol, which is 256 KiB.
        const std::string png = read_file(test_file("formats/figure_v1.png"), "");
        for (const std::string& bytes : {png, png + std::string(3'000'000, '\0')}) {
            EXPECT_EQ(copy_image(clipboard, driver, bytes), "Copied the image to the clipboard.");
            EXPECT_TRUE(paste("image/png").out == bytes);
        }
        EXPECT_EQ(paste("TARGETS").out, "TARGETS\nimage/png\n");
        EXPECT_NE(paste("UTF8_STRING").status, 0);
        EXPECT_THAT(copy_image(clipboard, driver, std::string(20 << 20, 'x')),
                    testing::StartsWith("Error: The image was not copied. It takes 20 MiB"));
        EXPECT_EQ(paste("image/png").status, 0);
    }
    EXPECT_NE(paste("image/png").status, 0);
}

TEST(Clipboard, OnWaylandItIsHandedToWlCopy) {
    const Scratch scratch;
    Driver driver("banks");
    ImageClipboard clipboard([](std::string png) {  // NOLINT(performance-unnecessary-value-param): a Writer
        copy_with_wl_copy(png);
        return std::shared_ptr<void>();
    });
    const WithVariable path("PATH", scratch.path());
    EXPECT_THAT(copy_image(clipboard, driver, "png"),
                AllOf(HasSubstr("Error: "), HasSubstr("Install wl-clipboard")));
    std::filesystem::permissions(
        scratch.write("wl-copy", "#!/bin/sh\n{ echo \"$@\"; /bin/cat; } >\"$0.got\"\n"),
        std::filesystem::perms::owner_all);
    EXPECT_EQ(copy_image(clipboard, driver, "png"), "Copied the image to the clipboard.");
    EXPECT_EQ(read_file(scratch.path("wl-copy.got"), ""), "--type image/png\npng");
    scratch.write("wl-copy", "#!/bin/sh\nexit 1\n");
    EXPECT_EQ(copy_image(clipboard, driver, "png"),
              "Error: The image was not copied. wl-copy exited with status 1.");
}

}  // namespace
}  // namespace wg
