#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "ui/dialogs/system_dialog.h"
#include "window/window_painter.h"

// What the window does in one way on Linux, and in another on Windows.
namespace wg {

// Initialises GLFW until the returned object is destroyed. Returns nothing if there is no display.
std::optional<std::shared_ptr<void>> connect_to_display();

// The painter for a window that Vulkan cannot paint.
struct SparePainter {
    const char* name;
    int client_api;      // the GLFW_CLIENT_API that its window needs
    const char* advice;  // for when it fails too
    std::unique_ptr<WindowPainter> (*open)(GLFWwindow* window, FailedDevices& failed);
};
SparePainter spare_painter();

// `size` is at a monitor scale of 1.
void prepare_new_window(GLFWwindow* window, Extent size);
void prepare_full_screen(GLFWwindow* window);
void set_dark_title_bar(GLFWwindow* window, bool is_dark);

// Calls `wait`, which handles GLFW's events. On Windows that does not return while the user moves or resizes
// a window, so `meanwhile` is then called for each frame.
void handle_events(const std::function<void()>& wait, const std::function<void()>& meanwhile);

// An ImageClipboard::Writer.
std::shared_ptr<void> put_on_clipboard(std::string png);

// Empty if Warpglass must show its own dialogs.
FileDialog file_dialog_over(GLFWwindow* window);

}  // namespace wg
