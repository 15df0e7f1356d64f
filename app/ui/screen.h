#pragma once

#include "ui/file_picker.h"

namespace wg {

// The window's contents. The real window, `shot --window` and the tests all draw their frames with it.
class Screen {
public:
    // Between the canvas's begin_frame() and end_frame().
    void draw(Canvas& canvas);
    // After end_frame(): does what the frame asked for that cannot happen during one.
    void finish_frame(Canvas& canvas);

private:
    void draw_lesson(Canvas& canvas, ImRect box);
    void draw_header(Canvas& canvas, ImRect& box);
    void draw_things_to_try(Canvas& canvas, ImRect& box);
    float panel_width(Canvas& canvas, const ImRect& box);

    FilePicker picker_;
    Blocks explanation_;
    float panel_share_ = 0.26F;
    bool wants_figure_ = false;
};

// Follows the monitor's scale, grows with a large window, and shrinks only as far as it must to fit.
float scale_for(Extent window, float monitor_scale);

}  // namespace wg
