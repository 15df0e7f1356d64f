#pragma once

#include "ui/ui.h"

namespace wg {

// Puts images on the system's clipboard, which GLFW does only for text.
class ImageClipboard {
public:
    // Takes a PNG file's bytes, and throws an Error if it fails. On X11 the image can be pasted only while
    // the returned object exists.
    using Writer = std::shared_ptr<void> (*)(std::string png);

    explicit ImageClipboard(Writer write) : write_(write) {}

    // Copies the image that the screen asks to copy, and reports the result in the session's message. Returns
    // false if there is none.
    bool take_from(Ui& ui);

private:
    Writer write_;
    std::shared_ptr<void> offer_;
};

}  // namespace wg
