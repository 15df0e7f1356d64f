// Tests the real window on a private X server.
#include <future>

#include "backends/vulkan/vulkan_device.h"
#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"
#include "support/driver.h"
#include "support/vulkan_faults.h"
#include "support/waiting.h"
#include "ui/export/figure_page.h"
#include "view/png_file.h"
#include "window/look_alike.h"
#include "window/window.h"

// Last, because Xlib defines macros with common names.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace wg {
namespace {

// Xvfb picks a free display, and ends when its last client has gone.
class XServer {
public:
    XServer() {
        const char* command =
            "exec Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -terminate 2>/dev/null";
        process_ = popen(command, "r");  // NOLINT(bugprone-command-processor): a fixed command
        std::array<char, 16> number{};
        if (std::fgets(number.data(), number.size(), process_) == nullptr)
            throw DeviceError("Xvfb did not start.");
        name = fmt::format(":{}", std::stoi(number.data()));
        display_ = XOpenDisplay(name.c_str());
    }

    ~XServer() {
        XCloseDisplay(display_);
        pclose(process_);
    }

    XServer(const XServer&) = delete;
    XServer& operator=(const XServer&) = delete;

    std::string xdotool(std::vector<std::string> words) const {
        words.insert(words.begin(), {"env", "DISPLAY=" + name, "timeout", "120", "xdotool"});
        return run_command(words).out;
    }

    Image screenshot(Extent size) const {
        XImage* shot = XGetImage(display_, DefaultRootWindow(display_), 0, 0, size.width, size.height,
                                 AllPlanes, ZPixmap);
        Image image(size);
        for (size_t i = 0; i < size.area(); ++i)
            image.values[i] = rgb(XGetPixel(shot, image.pixel(i).x, image.pixel(i).y));
        XDestroyImage(shot);
        return image;
    }

    // Sends the message that a window manager sends when the close button is clicked.
    void ask_to_close(::Window window) const {
        XEvent event{.xclient = {.type = ClientMessage,
                                 .window = window,
                                 .message_type = XInternAtom(display_, "WM_PROTOCOLS", 0),
                                 .format = 32}};
        event.xclient.data.l[0] = static_cast<long>(XInternAtom(display_, "WM_DELETE_WINDOW", 0));
        XSendEvent(display_, window, 0, NoEventMask, &event);
        XFlush(display_);
    }

    std::string name;

private:
    FILE* process_;
    ::Display* display_;
};

bool has_x_tools() {
    return run_command({"sh", "-c", "command -v Xvfb && command -v xdotool"}).status == 0;
}

TEST(Window, ComesBackWhenItsDeviceIsLost) {
    if (!has_x_tools()) GTEST_SKIP() << "needs Xvfb and xdotool";
    const Scratch scratch;
    const WorkingFolder inside(scratch);
    constexpr Extent size{1400, 800};
    // ImGui has one current context, so the windowless copy is destroyed before the window opens.
    const auto [state, expected] = [&] {
        Driver twin("ids", "model", "none", size);
        return std::pair(twin.session().state(), twin.image());
    }();
    const XServer server;
    setenv("DISPLAY", server.name.c_str(), 1);
    std::atomic<bool> has_picture = false;
    auto program = std::async(std::launch::async, [&] {
        return run_window({.document = {state},
                           .backends = local_backends(),
                           .on_first_picture = [&](Session&) { has_picture = true; }});
    });
    const std::string window(
        trim(server.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Warpglass$"})));
    EXPECT_TRUE(eventually([&] { return has_picture.load(); }));

    // ImGui ignores an error in its own uploads, so the device is lost several times.
    for (const char* width : {"1500", "1450", "1400"}) {
        loses_device = true;
        server.xdotool({"windowmove", window, "0", "0", "windowsize", window, width, "800", "mousemove",
                        "1900", "1000"});
        EXPECT_TRUE(eventually([] { return !loses_device; }));
        std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    EXPECT_TRUE(eventually([&] { return look_alike(server.screenshot(size), expected); }));
    server.ask_to_close(std::stoul(window));
    EXPECT_TRUE(program.get());
    unsetenv("DISPLAY");
}

TEST(Window, OpensWhenTheFirstGpuOnlyClaimsToPresent) {
    if (!has_x_tools()) GTEST_SKIP() << "needs Xvfb and xdotool";
    if (list_vulkan_devices().size() < 2) GTEST_SKIP() << "needs two Vulkan devices";
    const Scratch scratch;
    const WorkingFolder inside(scratch);
    const XServer server;
    setenv("DISPLAY", server.name.c_str(), 1);
    swapchains_to_refuse = 1;
    std::atomic<bool> has_picture = false;
    auto program = std::async(std::launch::async, [&] {
        return run_window(
            {.document = {opening_state(lessons().front(), {parse_graphics("model"), parse_compute("none")})},
             .backends = local_backends(),
             .on_first_picture = [&](Session&) { has_picture = true; }});
    });
    EXPECT_TRUE(eventually([&] { return has_picture.load(); }));
    EXPECT_EQ(swapchains_to_refuse, 0);
    server.ask_to_close(
        std::stoul(server.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Warpglass$"})));
    EXPECT_TRUE(program.get());
    unsetenv("DISPLAY");
}

TEST(Window, OpensOnOpenGlWithNoVulkanDriver) {
    if (!has_x_tools()) GTEST_SKIP() << "needs Xvfb and xdotool";
    if (run_command({"sh", "-c", "/sbin/ldconfig -p | grep libGLX_mesa"}).status != 0)
        GTEST_SKIP() << "needs libglx-mesa0";
    const Scratch scratch;
    const XServer server;
    auto program = std::async(std::launch::async, [&] {
        return run_command({"env", "DISPLAY=" + server.name, "XDG_CONFIG_HOME=" + scratch.path(),
                            "VK_DRIVER_FILES=/nonexistent", "timeout", "300", warpglass_program().string(),
                            "ids", "--graphics", "model", "--compute", "none"});
    });
    const std::string window(
        trim(server.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Warpglass$"})));
    constexpr Extent size{1400, 800};
    server.xdotool(
        {"windowmove", window, "0", "0", "windowsize", window, "1400", "800", "mousemove", "1900", "1000"});
    EXPECT_TRUE(eventually([&, expected = Driver("ids", "model", "none", size).image()] {
        return look_alike(server.screenshot(size), expected);
    }));
    server.ask_to_close(std::stoul(window));
    EXPECT_EQ(program.get().status, 0);
}

TEST(Window, FromTheDesktopsMenuAnErrorIsShownInADialog) {
    const Scratch scratch;
    std::filesystem::permissions(scratch.write("zenity", "#!/bin/sh\necho \"$@\" >shown\n"),
                                 std::filesystem::perms::owner_all);
    std::filesystem::create_symlink(warpglass_program(), scratch.path("warpglass"));
    const std::string entry = read_file(data_path("assets/desktop/warpglass.desktop"), "entry");
    const std::string command = split(entry.substr(entry.find("\nExec=") + 6), '\n').at(0);
    const Ran ran = run_command({"sh", "-c", "PATH=$PWD:$PATH; " + replaced(command, "%f", "absent.tour")},
                                scratch.path());
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(read_file(scratch.path("shown"), "dialog"), HasSubstr("absent.tour"));
}

// Without a Vulkan driver the windows use OpenGL, each with a context of its own.
TEST(Window, TheSpeakersWindowPassesKeysOnAndClosesAlone) {
    if (!has_x_tools()) GTEST_SKIP() << "needs Xvfb and xdotool";
    for (const char* variable : {"UNUSED=", "VK_DRIVER_FILES=/none"}) {
        SCOPED_TRACE(variable);
        const Scratch scratch;
        const XServer server;
        auto program = std::async(std::launch::async, [&] {
            return run_command(
                {"env", variable, "DISPLAY=" + server.name, "XDG_CONFIG_HOME=" + scratch.path(), "timeout",
                 "300", warpglass_program().string(), "ten_minutes", "--compute", "none"},
                scratch.path());
        });
        const auto press_in = [&](const std::string& title, const std::string& key) {
            const std::string window(
                trim(server.xdotool({"search", "--sync", "--onlyvisible", "--name", title})));
            server.xdotool({"windowfocus", "--sync", window, "key", "--delay", "200", key});
            return std::stoul(window);
        };
        press_in("^Warpglass$", "shift+n");
        press_in("speaker", "Right");
        const ::Window speaker = press_in("speaker", "ctrl+s");
        EXPECT_TRUE(eventually([&] { return std::filesystem::exists(scratch.path("warpglass-ids.png")); }));
        server.ask_to_close(speaker);
        EXPECT_TRUE(eventually([&] { return server.xdotool({"search", "--name", "speaker"}).empty(); }));
        press_in("^Warpglass$", "Right");
        press_in("^Warpglass$", "shift+n");
        press_in("speaker", "ctrl+q");
        const Ran ran = program.get();
        EXPECT_EQ(ran.status, 0);
        EXPECT_THAT(ran.err, AllOf(HasSubstr("2 / 7"), HasSubstr("3 / 7"), Not(HasSubstr("[vulkan-")),
                                   Not(HasSubstr("[imgui-"))));
    }
}

TEST(Window, IsResizedClickedPresentedAndClosed) {
    if (!has_x_tools()) GTEST_SKIP() << "needs Xvfb and xdotool";
    const Scratch scratch;
    const XServer server;
    auto program = std::async(std::launch::async, [&] {
        return run_command(
            {"env", "DISPLAY=" + server.name, "XDG_CONFIG_HOME=" + scratch.path(), "timeout", "300",
             warpglass_program().string(), "ids", "--graphics", "model", "--compute", "none"},
            scratch.path());
    });
    const ::Window window =
        std::stoul(server.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Warpglass$"}));

    // A windowless copy of the screen provides the widgets' positions and the expected image.
    constexpr Extent size{1400, 800};
    Driver twin("ids", "model", "none", size);
    const auto click = [&](const std::string& id) {
        const ImVec2 at = twin.in(id);
        server.xdotool({"mousemove", fmt::format("{:.0f}", at.x), fmt::format("{:.0f}", at.y), "sleep", "0.3",
                        "click", "1"});
    };
    // Shrink the window to one pixel and hide it, as when it is minimised.
    server.xdotool({"windowsize", std::to_string(window), "1", "1", "sleep", "1", "windowunmap", "--sync",
                    std::to_string(window), "sleep", "0.5", "windowmap", "--sync", std::to_string(window)});
    server.xdotool({"windowmove", std::to_string(window), "0", "0", "windowsize", std::to_string(window),
                    "1400", "800", "mousemove", "1900", "1000"});
    EXPECT_TRUE(eventually([&, expected = twin.image()] {
        return look_alike(server.screenshot(size), expected);
    })) << "after the resize";

    click("color=order");
    twin.click("color=order");
    EXPECT_TRUE(eventually([&, expected = twin.image()] {
        return look_alike(server.screenshot(size), expected);
    })) << "after the click";

    server.xdotool({"windowfocus", "--sync", std::to_string(window), "key", "--delay", "200", "ctrl+s"});
    const std::string saved = scratch.path("warpglass-ids.png");
    EXPECT_TRUE(
        eventually([&] { return std::filesystem::exists(saved); }) &&
        read_png(saved) ==
            FigurePage(twin.session().results(), {.scale = 2, .caption = "Coloured by order"}).image());

    server.xdotool({"mousemove", "1900", "1000", "key", "--delay", "200", "Escape", "F5", "ctrl+t"});
    twin.size() = {1920, 1080};
    twin.point({1900, 1000});
    twin.press(ImGuiKey_F5);
    twin.press(ImGuiMod_Ctrl | ImGuiKey_T);
    EXPECT_TRUE(eventually([&, expected = twin.image()] {
        return look_alike(server.screenshot(twin.size()), expected);
    })) << "presenting";
    EXPECT_TRUE(eventually([&] {
        return read_preferences(scratch.path("warpglass/preferences.txt")).theme == ThemeKind::light;
    }));

    server.ask_to_close(window);
    const Ran ran = program.get();
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.err, AllOf(Not(HasSubstr("[vulkan-")), Not(HasSubstr("[imgui-"))));
}

}  // namespace
}  // namespace wg
