#pragma once

#include "ui/dialogs/file_picker.h"
#include "ui/dialogs/glossary_dialog.h"
#include "ui/dialogs/save_dialog.h"
#include "ui/dialogs/share_dialog.h"
#include "ui/dialogs/step_dialog.h"
#include "ui/export/saving.h"
#include "ui/screen/commands.h"
#include "ui/screen/explanation.h"
#include "ui/screen/narrow_page.h"
#include "ui/screen/pen.h"
#include "ui/screen/withheld.h"
#include "ui/ui.h"

namespace wg {

// The window's contents. The real window, `shot --window` and the tests all draw their frames with it.
class Screen {
public:
    // Call between the canvas's begin_frame() and end_frame().
    void draw(Ui& ui);
    // Call after end_frame(). Does work that cannot happen during a frame, such as saving a figure.
    void finish_frame(Ui& ui);

private:
    void draw_columns(Ui& ui, ImRect box);
    float panel_width(Ui& ui, const ImRect& box);

    Keyboard keyboard_;
    FilePicker picker_;
    Explanation explanation_;
    Pen pen_;
    Withheld withheld_;
    GlossaryDialog glossary_;
    StepDialog step_dialog_;
    SaveDialog save_dialog_;
    ShareDialog share_dialog_;
    NarrowPage narrow_page_;
    float panel_share_ = 0.26F;
    bool is_panel_open_ = true;
    bool is_launch_open_ = false;  // for views that fold the panel
};

// Chooses the layout and its scale. The scale follows the monitor's, grows with a large window, and shrinks
// only as far as needed to fit. The user's text size multiplies it.
void fit_to_window(Canvas& canvas, Extent window, float monitor_scale);

}  // namespace wg
