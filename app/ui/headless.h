#pragma once

#include "ui/software_painter.h"

namespace wg {

// Frames with no window, display or GPU.
class Headless {
public:
    using Draw = std::function<void(Canvas&)>;

    Headless(Session& session, Extent display_size, float scale);

    Canvas& canvas() { return canvas_; }
    void frame(const Draw& draw);
    // Enough frames for the layout to come to rest.
    void settle(const Draw& draw);
    // Of the last frame.
    Image image();

    Extent size;

private:
    SoftwarePainter painter_;
    Canvas canvas_;
};

// The whole window, as it would look at this size.
Image render_window(Session& session, const Theme& theme, Extent size, float scale);

}  // namespace wg
