#pragma once

#include <set>
#include <string>

#include "ui/kit/canvas.h"

struct GLFWwindow;

namespace wg {

// The names of the devices that could not paint a window.
using FailedDevices = std::set<std::string>;

// Paints ImGui's frames into a window.
class WindowPainter : public Textures {
public:
    // Its name in FailedDevices.
    virtual std::string device() const = 0;
    // Attaches to the current ImGui context until the returned object is destroyed.
    virtual std::shared_ptr<void> attach() = 0;
    virtual void begin_frame() = 0;
    // Returns false if the window changed meanwhile, so the frame must be drawn again. After a DeviceError,
    // this painter must be replaced.
    virtual bool present(ImDrawData& frame, Extent size, Color background) = 0;
};

}  // namespace wg
