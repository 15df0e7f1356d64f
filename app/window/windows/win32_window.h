#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.h"
#include "platform/windows/win32.h"
#include "window/glfw.h"

// This follows GLFW's own header.
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>
#include <wrl/client.h>

namespace wg {

using Microsoft::WRL::ComPtr;

// `doing` completes "Windows failed while ...".
inline void require_success(HRESULT result, std::string_view doing) {
    if (FAILED(result))
        throw DeviceError("Windows failed while {}, with error {:#x}.", doing, static_cast<uint32_t>(result));
}

}  // namespace wg
