#pragma once

#include "platform/windows/win32.h"

namespace wg {

// While this object exists, the console shows bytes as UTF-8. The shell shares that setting, so it is put
// back.
class Utf8Console {
public:
    Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
    ~Utf8Console() {
        if (before_ != CP_UTF8) SetConsoleOutputCP(before_);
    }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;

private:
    UINT before_ = GetConsoleOutputCP();
};

}  // namespace wg
