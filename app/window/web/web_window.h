#pragma once

#include "ui/screen/saved_preferences.h"
#include "ui/screen/screen.h"
#include "window/type_ahead.h"
#include "window/web/touch.h"
#include "window/web/webgl_painter.h"

namespace wg {

// The window, as a page. The page's scripts call it for each event and each animation frame.
class WebWindow {
public:
    WebWindow(const Document& document, BackendsPtr backends, const DeviceChoice& chosen);

    // Collects finished work, and draws if anything has changed. `pixels` is the canvas's size, and
    // `pixel_ratio` the number of those to a CSS pixel. Without `may_work` it only draws. Returns true if it
    // wants the next animation frame.
    bool advance(Extent pixels, float pixel_ratio, bool may_work);
    // Call after changing anything from outside a frame.
    void redraw();

    Ui& ui() { return ui_; }
    WebGlPainter& painter() { return painter_; }

    Finger finger;
    std::string pasted;  // a page can read the clipboard only during a paste event

private:
    void connect_imgui();
    bool is_working() const;
    void draw_frame(Extent pixels, float pixel_ratio);
    void tell_page();

    WebGlPainter painter_;
    Session session_;
    Ui ui_{&session_, painter_};
    TypeAhead type_ahead_;
    Screen screen_;
    SavedPreferences saved_preferences_;
    int frames_due_ = 0;
    double drawn_at_ = 0;  // in seconds
    bool has_drawn_ = false;
};

}  // namespace wg
