#pragma once

#include "window/window_painter.h"

namespace wg {

struct WindowShape {
    const char* title;
    Extent size;  // at a monitor scale of 1
    Extent smallest;
};

// The operating system's window and its painter: Vulkan if possible, or else the spare_painter(). The window
// stays hidden until there is something to show, so a bad argument does not make it flash on screen.
class NativeWindow : public Textures {
public:
    // Throws a DeviceError that says which driver to install.
    explicit NativeWindow(const WindowShape& shape);

    GLFWwindow* handle() const { return window_.get(); }

    // Attaches to the current ImGui context until the returned object is destroyed.
    std::shared_ptr<void> attach();
    void begin_frame();
    ImTextureID id_of(const std::shared_ptr<const Image>& image) override { return painter_->id_of(image); }
    // Returns false if the frame must be drawn again.
    bool present(ImDrawData& frame, Extent size, Color background);

    void follow_theme(ThemeKind theme);
    // Uses the monitor that the window is on, which in class is the projector.
    void set_full_screen(bool wanted);
    // Moves to a monitor that the other window is not on, if there is one.
    void move_away_from(const NativeWindow& other) const;

private:
    void open_painter(bool may_replace_window);

    WindowShape shape_;
    std::shared_ptr<GLFWwindow> window_;
    std::unique_ptr<WindowPainter> painter_;
    std::shared_ptr<void> attachment_;
    FailedDevices failed_;
    std::optional<bool> is_dark_;
    int losses_in_a_row_ = 0;
    bool is_full_screen_ = false;
    Pixel windowed_at_;
    Extent windowed_size_;
};

}  // namespace wg
