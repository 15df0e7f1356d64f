#include <algorithm>
#include <cstring>
#include <memory>
#include <string>

#include "view/png_file.h"
#include "window/window_system.h"
#include "window/windows/win32_window.h"

namespace wg {
namespace {

// Programs disagree about the alpha of a bitmap, so this one has none: it shows the image on white paper.
std::string bitmap_of(const Image& image) {
    // Rows run from the bottom up, and each fills a whole number of 32-bit words.
    const size_t row_bytes = (3 * static_cast<size_t>(image.size.width) + 3) / 4 * 4;
    const BITMAPINFOHEADER header{.biSize = sizeof(BITMAPINFOHEADER),
                                  .biWidth = image.size.width,
                                  .biHeight = image.size.height,
                                  .biPlanes = 1,
                                  .biBitCount = 24,
                                  .biCompression = BI_RGB,
                                  .biSizeImage = static_cast<DWORD>(row_bytes * image.size.height)};
    std::string bytes(sizeof header + header.biSizeImage, '\0');
    std::memcpy(bytes.data(), &header, sizeof header);
    for (int y = 0; y < image.size.height; ++y) {
        size_t at = sizeof header + row_bytes * (image.size.height - 1 - y);
        for (int x = 0; x < image.size.width; ++x) {
            const Color color = image[{x, y}];
            for (const int channel : {color.b, color.g, color.r})
                bytes[at++] = static_cast<char>(255 - ((255 - channel) * color.a + 127) / 255);
        }
    }
    return bytes;
}

// Clipboard managers and Remote Desktop hold the clipboard for a moment after each change.
std::shared_ptr<void> open_clipboard(HWND owner) {
    constexpr int tries = 20;
    constexpr DWORD pause_ms = 25;
    for (int i = 0; i < tries; ++i) {
        if (OpenClipboard(owner) != FALSE) return {nullptr, [](void*) { CloseClipboard(); }};
        Sleep(pause_ms);
    }
    throw DeviceError("Another program is using the clipboard. Try again.");
}

void add_format(UINT format, const std::string& bytes) {
    HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, bytes.size());
    if (memory == nullptr) throw DeviceError("{}", out_of_memory);
    std::ranges::copy(bytes, static_cast<char*>(GlobalLock(memory)));
    GlobalUnlock(memory);
    if (SetClipboardData(format, memory) != nullptr) return;  // the system now owns the memory
    const DWORD error = GetLastError();
    GlobalFree(memory);
    throw DeviceError("Windows refused it, with error {}.", error);
}

}  // namespace

// Office and browsers paste the PNG, which keeps its transparency. Others take the bitmap, from which Windows
// also makes CF_DIBV5 and CF_BITMAP.
// NOLINTNEXTLINE(performance-unnecessary-value-param): X11's version keeps the bytes
std::shared_ptr<void> put_on_clipboard(std::string png) {
    const std::string bitmap = bitmap_of(decode_png(png));
    // The clipboard takes data only from a window, and keeps it after the window has gone.
    const std::shared_ptr<HWND__> owner(
        CreateWindowExW(0, L"STATIC", nullptr, 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr, nullptr, nullptr),
        DestroyWindow);
    const std::shared_ptr<void> opened = open_clipboard(owner.get());
    EmptyClipboard();
    add_format(RegisterClipboardFormatW(L"PNG"), png);
    add_format(CF_DIB, bitmap);
    return nullptr;
}

}  // namespace wg
