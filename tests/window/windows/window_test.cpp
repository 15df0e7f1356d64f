// Tests the real window, on the desktop that the tests run on.
#include "window/window.h"

#include <cstring>
#include <future>

#include "backends/vulkan/instance.h"
#include "platform/system.h"
#include "support/driver.h"
#include "support/vulkan_faults.h"
#include "support/waiting.h"
#include "window/look_alike.h"
#include "window/window_system.h"
#include "window/windows/desktop_lock.h"

// These follow windows.h.
#include <d3d11.h>
#include <shlobj.h>
#include <wrl/client.h>

namespace wg {
namespace {

// The first visible window with this title, of this process or one that it has started.
HWND own_window(const wchar_t* title) {
    std::vector<int> processes = child_processes();
    processes.push_back(static_cast<int>(GetCurrentProcessId()));
    for (HWND window = nullptr; (window = FindWindowExW(nullptr, window, nullptr, title)) != nullptr;) {
        DWORD process = 0;
        GetWindowThreadProcessId(window, &process);
        if (IsWindowVisible(window) != FALSE && std::ranges::count(processes, static_cast<int>(process)) > 0)
            return window;
    }
    return nullptr;
}

Image screenshot_of(HWND window, Extent size) {
    POINT corner{};
    ClientToScreen(window, &corner);
    const BITMAPINFO format{{sizeof(BITMAPINFOHEADER), size.width, -size.height, 1, 32, BI_RGB}};
    HDC screen = GetDC(nullptr);
    HDC copy = CreateCompatibleDC(screen);
    void* pixels = nullptr;
    HBITMAP bitmap = CreateDIBSection(screen, &format, DIB_RGB_COLORS, &pixels, nullptr, 0);
    SelectObject(copy, bitmap);
    BitBlt(copy, 0, 0, size.width, size.height, screen, corner.x, corner.y, SRCCOPY);
    GdiFlush();
    Image image = Image::of(size, [&](size_t i) { return rgb(static_cast<const uint32_t*>(pixels)[i]); });
    DeleteDC(copy);
    DeleteObject(bitmap);
    ReleaseDC(nullptr, screen);
    return image;
}

// Makes the next `left` frames report a removed device, in this process. The device itself is not touched.
class RemovedDevices {
public:
    RemovedDevices() {
        // All swapchains share one table of methods, so any of them leads to it.
        const std::shared_ptr<HWND__> window(
            CreateWindowW(L"STATIC", nullptr, 0, 0, 0, 64, 64, nullptr, nullptr, nullptr, nullptr),
            DestroyWindow);
        const DXGI_SWAP_CHAIN_DESC description{.BufferDesc = {.Format = DXGI_FORMAT_R8G8B8A8_UNORM},
                                               .SampleDesc = {1, 0},
                                               .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                               .BufferCount = 1,
                                               .OutputWindow = window.get(),
                                               .Windowed = TRUE};
        Microsoft::WRL::ComPtr<IDXGISwapChain> swapchain;
        Microsoft::WRL::ComPtr<ID3D11Device> device;
        if (FAILED(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_WARP, nullptr, 0, nullptr, 0,
                                                 D3D11_SDK_VERSION, &description, &swapchain, &device,
                                                 nullptr, nullptr)))
            throw DeviceError("Cannot make a swapchain.");
        constexpr int index_of_present = 8;
        slot_ = *reinterpret_cast<Present**>(swapchain.Get()) + index_of_present;
        DWORD before = 0;
        VirtualProtect(static_cast<void*>(slot_), sizeof *slot_, PAGE_EXECUTE_READWRITE, &before);
        real = *slot_;
        *slot_ = [](IDXGISwapChain* self, UINT interval, UINT flags) {
            if (left == 0) return real(self, interval, flags);
            --left;
            return DXGI_ERROR_DEVICE_REMOVED;
        };
    }
    ~RemovedDevices() { *slot_ = real; }
    RemovedDevices(const RemovedDevices&) = delete;
    RemovedDevices& operator=(const RemovedDevices&) = delete;

    static inline std::atomic<int> left = 0;

private:
    using Present = HRESULT (*)(IDXGISwapChain*, UINT, UINT);

    static inline Present real = nullptr;
    Present* slot_ = nullptr;
};

class RealWindow : public testing::Test {
protected:
    static constexpr Extent first_size{1000, 600};
    static constexpr Extent second_size{1100, 640};

    void SetUp() override {
        if (!connect_to_display() || GetSystemMetrics(SM_CXSCREEN) < 1280 ||
            GetSystemMetrics(SM_CYSCREEN) < 720)
            GTEST_SKIP() << "needs a desktop of 1280×720 pixels";
        SetCursorPos(GetSystemMetrics(SM_CXSCREEN) - 1, GetSystemMetrics(SM_CYSCREEN) - 1);
    }

    void TearDown() override {
        swapchains_to_refuse = 0;
        loses_device = false;
        if (!program.valid()) return;
        if (window != nullptr) PostMessageW(window, WM_CLOSE, 0, 0);
        EXPECT_TRUE(program.get());
    }

    // Large pixels of many colours, which a painter must not smooth.
    static State zoomed_in() {
        State state = opening_state(*find_lesson("ids"), {parse_graphics("model"), parse_compute("none")});
        state.settings.set("color", "lane");
        state.settings.set("zoom", "14");
        return state;
    }

    // ImGui has one current context, so call this before the window opens.
    static Image expected_at(Extent size, const std::string& opened = "") {
        Driver twin("ids", "model", "none", size,
                    static_cast<float>(GetDpiForSystem()) / USER_DEFAULT_SCREEN_DPI);
        twin.session().open({zoomed_in()});
        if (!opened.empty()) twin.session().open_file(opened);
        twin.settle();
        return twin.image();
    }

    void start(const std::function<bool()>& run = [] {
        return run_window({.document = {zoomed_in()}, .backends = local_backends()});
    }) {
        program = std::async(std::launch::async, run);
        EXPECT_TRUE(eventually([&] { return (window = own_window(L"Warpglass")) != nullptr; }));
    }

    // Resizes the window to the image, and waits until it looks the same.
    bool comes_to_show(const Image& expected) const {
        RECT outer;
        RECT inner;
        GetWindowRect(window, &outer);
        GetClientRect(window, &inner);
        SetWindowPos(window, HWND_TOPMOST, 0, 0, expected.size.width + outer.right - outer.left - inner.right,
                     expected.size.height + outer.bottom - outer.top - inner.bottom, 0);
        return eventually([&] { return look_alike(screenshot_of(window, expected.size), expected); });
    }

    DesktopLock lock;
    Scratch scratch;
    WorkingFolder inside{scratch};
    std::future<bool> program;
    HWND window = nullptr;
};

TEST_F(RealWindow, GoesFromVulkanToDirect3DWhenNoDeviceCanPresent) {
    if (const std::string error = error_of<DeviceError>([] { const vk::Instance instance; });
        error != "(no error)")
        GTEST_SKIP() << error;
    const std::array expected{expected_at(first_size), expected_at(second_size)};
    start();
    ASSERT_TRUE(comes_to_show(expected[0]));

    loses_device = true;
    EXPECT_TRUE(comes_to_show(expected[1])) << "after Vulkan's device was lost";
    EXPECT_FALSE(loses_device) << "Vulkan paints";

    swapchains_to_refuse = 100;
    EXPECT_TRUE(comes_to_show(expected[0]));
    loses_device = true;
    EXPECT_TRUE(comes_to_show(expected[1]));
    EXPECT_TRUE(loses_device) << "Vulkan no longer paints";
}

TEST_F(RealWindow, ReopensALostDirect3DDeviceAndThenUsesWarp) {
    const std::array expected{expected_at(first_size), expected_at(second_size)};
    swapchains_to_refuse = 100;
    const RemovedDevices removed;
    start();
    ASSERT_TRUE(comes_to_show(expected[0]));
    RemovedDevices::left = 1;
    EXPECT_TRUE(comes_to_show(expected[1]));
    // After three losses in a row the window gives up on a device.
    RemovedDevices::left = 3;
    EXPECT_TRUE(comes_to_show(expected[0]));
    EXPECT_EQ(RemovedDevices::left, 0);
}

// A program's own folder is searched first, and any call into this vulkan-1.dll would crash.
TEST_F(RealWindow, OpensWithoutAUsableVulkanLoader) {
    namespace fs = std::filesystem;
    const fs::path folder = program_folder() / "without Vulkan";  // from here it finds share/
    fs::remove_all(folder);
    fs::create_directory(folder);
    const std::string copy = (folder / "warpglass.exe").string();
    fs::copy_file(warpglass_program(), copy);
    fs::copy_file(program_path("platform_probe"), folder / "vulkan-1.dll");

    const Ran named = run_command({copy, "measure", "ids", "--graphics", "vulkan", "--compute", "none"});
    EXPECT_EQ(named.status, 1);
    EXPECT_THAT(named.err, HasSubstr("vulkan-1.dll is older than Vulkan 1.3"));
    const Ran automatic = run_command({copy, "measure", "ids", "--graphics", "auto", "--compute", "none"});
    EXPECT_EQ(automatic.status, 0);
    EXPECT_THAT(automatic.out, HasSubstr("model"));

    const std::array expected{expected_at(first_size), expected_at(second_size)};
    start([copy] {
        return run_command({copy, "ids", "--graphics", "model", "--compute", "none", "--set", "color=lane",
                            "--set", "zoom=14"})
                   .status == 0;
    });
    for (const Image& image : expected) EXPECT_TRUE(comes_to_show(image));
    TearDown();
    std::error_code still_in_use;
    fs::remove_all(folder, still_in_use);
}

TEST_F(RealWindow, OpensADroppedFileWithAChineseName) {
    const std::string file = scratch.write("三角 形.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::array expected{expected_at(first_size), expected_at(first_size, file)};
    ASSERT_FALSE(look_alike(expected[0], expected[1]));
    start();
    ASSERT_TRUE(comes_to_show(expected[0]));

    // This is what Explorer sends: a header, then names that end with an empty one.
    const std::wstring names = widened(file) + std::wstring(2, L'\0');
    const DROPFILES header{.pFiles = sizeof(DROPFILES), .pt = {-1, -1}, .fWide = TRUE};
    HGLOBAL drop = GlobalAlloc(GMEM_MOVEABLE, sizeof header + names.size() * sizeof(wchar_t));
    auto* bytes = static_cast<char*>(GlobalLock(drop));
    std::memcpy(bytes, &header, sizeof header);
    names.copy(reinterpret_cast<wchar_t*>(bytes + sizeof header), names.size());
    GlobalUnlock(drop);
    PostMessageW(window, WM_DROPFILES, reinterpret_cast<WPARAM>(drop), 0);
    EXPECT_TRUE(comes_to_show(expected[1]));
}

TEST(OwnPicker, TakesDriveLettersAndBackslashes) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("模型"));
    scratch.write("模型/one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    Driver driver("banks");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_O);
    // Explorer's "Copy as path" adds quotes.
    driver.type("picker/path", '"' + scratch.path("模型") + "\\\"");
    EXPECT_TRUE(driver.log().items.contains("picker/one.obj"));
    driver.click("picker/Up");
    EXPECT_TRUE(driver.log().items.contains("picker/模型"));
    driver.type("picker/path", "模型\\one.obj");
    EXPECT_EQ(driver.session().state().lesson->name, "ids");
}

}  // namespace
}  // namespace wg
