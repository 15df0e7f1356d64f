#pragma once

#include "core/error.h"
#include "platform/windows/win32.h"

namespace wg {

// Tests that run side by side share one screen and one clipboard, so they take turns.
class DesktopLock {
public:
    DesktopLock() {
        constexpr DWORD longest_wait_ms = 400'000;
        if (WaitForSingleObject(mutex_, longest_wait_ms) == WAIT_TIMEOUT)
            throw DeviceError("Another test has kept the desktop for too long.");
    }
    ~DesktopLock() {
        ReleaseMutex(mutex_);
        CloseHandle(mutex_);
    }
    DesktopLock(const DesktopLock&) = delete;
    DesktopLock& operator=(const DesktopLock&) = delete;

private:
    HANDLE mutex_ = CreateMutexW(nullptr, FALSE, L"Warpglass tests: the desktop");
};

}  // namespace wg
