#pragma once

#include "ui/canvas.h"

namespace wg {

// Keeps the preferences and the progress in exercises from one run of the window to the next. A file that
// cannot be read may be a newer Warpglass's, so it is left as it is, with a message.
class Keepsakes {
public:
    void load(Canvas& canvas);
    // For what the command line chose, which is for this run only.
    void overlook_changes(const Canvas& canvas);
    // Writes whatever has changed.
    void store(Canvas& canvas);

private:
    // As last read or written; absent once that has failed.
    std::optional<Preferences> preferences_;
    std::optional<Progress> progress_;
    std::optional<Shade> stored_theme_;  // which the command line's does not replace
};

}  // namespace wg
