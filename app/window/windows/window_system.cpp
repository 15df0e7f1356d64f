#include "window/window_system.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "window/monitors.h"
#include "window/windows/d3d11_painter.h"
#include "window/windows/win32_window.h"

// This follows windows.h.
#include <dwmapi.h>

namespace wg {
namespace {

WNDPROC glfw_procedure = nullptr;  // the same for every window

// While the user drags a window or has its menu open, Windows runs a message loop of its own.
struct ModalLoop {
    bool is_running = false;
    const std::function<void()>* draw = nullptr;  // null while the program is busy, as it is in a frame
    std::exception_ptr failure;                   // an exception cannot pass through Windows's code

    void draw_frame() {
        if (!is_running || draw == nullptr || failure) return;
        const std::function<void()>* taken = std::exchange(draw, nullptr);
        try {
            (*taken)();
        } catch (...) {
            failure = std::current_exception();
        }
        draw = taken;
    }
};
ModalLoop modal_loop;

MONITORINFO monitor_info(HWND window) {
    MONITORINFO info{.cbSize = sizeof(MONITORINFO)};
    GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &info);
    return info;
}

// GLFW's limit is in pixels. It grows with the monitor's scale, but the window can still be snapped to a
// half.
void scale_smallest_size(HWND window, POINT& smallest) {
    const RECT room = monitor_info(window).rcWork;
    float scale = 1;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows keeps the pointer as a number
    glfwGetWindowContentScale(reinterpret_cast<GLFWwindow*>(GetWindowLongPtrW(window, GWLP_USERDATA)), &scale,
                              nullptr);
    const auto scaled = [scale](LONG least, LONG half) {
        return std::max(least, std::min(static_cast<LONG>(least * scale), half));
    };
    smallest = {scaled(smallest.x, (room.right - room.left) / 2),
                scaled(smallest.y, (room.bottom - room.top) / 2)};
}

// GLFW keeps a full-screen window above all others, where it would hide the program that Alt+Tab chooses.
void cover_monitor(HWND window) {
    const RECT all = monitor_info(window).rcMonitor;
    SetWindowPos(window, HWND_NOTOPMOST, all.left, all.top, all.right - all.left, all.bottom - all.top,
                 SWP_NOACTIVATE);
}

LRESULT CALLBACK window_procedure(HWND window, UINT message, WPARAM word, LPARAM data) {
    constexpr UINT_PTR frame_timer = 1;
    constexpr UINT frame_ms = 15;
    const LRESULT result = CallWindowProcW(glfw_procedure, window, message, word, data);
    switch (message) {
        case WM_ENTERSIZEMOVE:
        case WM_ENTERMENULOOP:
            modal_loop.is_running = true;
            SetTimer(window, frame_timer, frame_ms, nullptr);
            break;
        case WM_EXITSIZEMOVE:
        case WM_EXITMENULOOP:
            modal_loop.is_running = false;
            KillTimer(window, frame_timer);
            break;
        case WM_SIZE:
        case WM_TIMER: modal_loop.draw_frame(); break;
        case WM_GETMINMAXINFO:
            // NOLINTNEXTLINE(performance-no-int-to-ptr): this message carries a pointer
            scale_smallest_size(window, reinterpret_cast<MINMAXINFO*>(data)->ptMinTrackSize);
            break;
        case WM_DISPLAYCHANGE:  // as when a projector is plugged in during presenter mode
        case WM_DPICHANGED:
            if ((GetWindowLongW(window, GWL_STYLE) & (WS_CAPTION | WS_MINIMIZE)) == 0) cover_monitor(window);
            break;
        default: break;
    }
    return result;
}

// A service, such as an SSH server, can open windows that nobody sees.
bool has_visible_desktop() {
    USEROBJECTFLAGS station{};
    GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station, nullptr);
    return (station.dwFlags & WSF_VISIBLE) != 0;
}

}  // namespace

std::optional<std::shared_ptr<void>> connect_to_display() {
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    if (!has_visible_desktop() || glfwInit() == GLFW_FALSE) return std::nullopt;
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    return std::shared_ptr<void>(nullptr, [](void*) { glfwTerminate(); });
}

SparePainter spare_painter() {
    return {"Direct3D 11", GLFW_NO_API,
            "The window needs Vulkan 1.3 or Direct3D 11. Install the newest driver from your GPU's vendor.",
            open_d3d11_painter};
}

// GLFW takes the icon from the program's resource GLFW_ICON.
void prepare_new_window(GLFWwindow* window, Extent size) {
    HWND handle = glfwGetWin32Window(window);
    SetWindowLongPtrW(handle, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(window));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows passes the procedure as a number
    glfw_procedure = reinterpret_cast<WNDPROC>(
        SetWindowLongPtrW(handle, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(window_procedure)));
    // Windows staggers new windows, which would push a large one off the screen.
    GLFWmonitor* monitor = monitor_under(window);
    if (monitor == nullptr) monitor = glfwGetPrimaryMonitor();
    if (monitor != nullptr) centre_on(monitor, window, size);
}

void prepare_full_screen(GLFWwindow* window) {
    cover_monitor(glfwGetWin32Window(window));
}

// Versions of Windows 10 from before 2020 ignore this.
void set_dark_title_bar(GLFWwindow* window, bool is_dark) {
    const BOOL value = is_dark ? TRUE : FALSE;
    DwmSetWindowAttribute(glfwGetWin32Window(window), DWMWA_USE_IMMERSIVE_DARK_MODE, &value, sizeof value);
}

void handle_events(const std::function<void()>& wait, const std::function<void()>& meanwhile) {
    modal_loop.draw = &meanwhile;
    wait();
    if (const std::exception_ptr failure = std::exchange(modal_loop, {}).failure)
        std::rethrow_exception(failure);
}

}  // namespace wg
