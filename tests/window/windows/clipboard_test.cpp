#include <future>
#include <string>

#include "support/support.h"
#include "support/waiting.h"
#include "view/png_file.h"
#include "window/window_system.h"
#include "window/windows/desktop_lock.h"

namespace wg {
namespace {

std::string pasted_bytes(UINT format) {
    HANDLE memory = GetClipboardData(format);
    if (memory == nullptr) return {};
    std::string bytes(static_cast<const char*>(GlobalLock(memory)), GlobalSize(memory));
    GlobalUnlock(memory);
    return bytes;
}

// Windows makes this bitmap from ours, so its own code reads our header and rows.
std::vector<COLORREF> pasted_pixels(Extent size) {
    HDC canvas = CreateCompatibleDC(nullptr);
    SelectObject(canvas, GetClipboardData(CF_BITMAP));
    std::vector<COLORREF> pixels;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) pixels.push_back(GetPixel(canvas, x, y));
    }
    DeleteDC(canvas);
    return pixels;
}

TEST(Clipboard, HoldsThePngAndABitmapOnWhite) {
    const DesktopLock lock;
    // Rows of three pixels need padding.
    Image image({3, 2});
    std::ranges::copy(std::array{rgb(0xFF0000), rgb(0x00FF00), rgb(0x0000FF), rgb(0x102030),
                                 Color{0, 0, 0, 0}, Color{255, 0, 0, 51}},
                      image.values.begin());
    put_on_clipboard(encode_png(Image({8, 8})));
    const std::string png = encode_png(image, "the recipe");
    put_on_clipboard(png);

    ASSERT_TRUE(eventually([] { return OpenClipboard(nullptr) != FALSE; }));
    EXPECT_TRUE(pasted_bytes(RegisterClipboardFormatW(L"PNG")).starts_with(png));
    EXPECT_THAT(pasted_bytes(CF_DIB), Not(IsEmpty()));
    EXPECT_THAT(pasted_bytes(CF_DIBV5), Not(IsEmpty()));
    EXPECT_THAT(pasted_pixels(image.size),
                ElementsAre(RGB(255, 0, 0), RGB(0, 255, 0), RGB(0, 0, 255), RGB(16, 32, 48),
                            RGB(255, 255, 255), RGB(255, 204, 204)));
    CloseClipboard();
}

TEST(Clipboard, SaysWhenAnotherProgramHoldsIt) {
    const DesktopLock lock;
    ASSERT_TRUE(eventually([] { return OpenClipboard(nullptr) != FALSE; }));
    auto copying = std::async(std::launch::async, [] {
        return error_of<DeviceError>([] { put_on_clipboard(encode_png(Image({8, 8}))); });
    });
    EXPECT_THAT(copying.get(), HasSubstr("Another program is using the clipboard"));
    CloseClipboard();
}

}  // namespace
}  // namespace wg
