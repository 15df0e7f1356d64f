#include "window/windows/d3d11_painter.h"

#include <array>
#include <exception>
#include <string>
#include <utility>

#include "devices/device.h"
#include "window/picture_cache.h"
#include "window/windows/win32_window.h"

// These follow windows.h.
#include <d3d11.h>
#include <dxgi1_2.h>
#include <imgui_impl_dx11.h>

namespace wg {
namespace {

// ImGui's colours are already in sRGB, so the format must not convert them again.
constexpr DXGI_FORMAT plain_format = DXGI_FORMAT_R8G8B8A8_UNORM;

void check_d3d11(HRESULT result, std::string_view doing) {
    if (result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET || result == E_OUTOFMEMORY)
        throw DeviceLost("The Direct3D 11 device was lost while {}.", doing);
    require_success(result, doing);
}

// ImGui smooths every texture, which only its font needs. This puts a change of sampler before each run of
// pictures, so that their pixels stay sharp.
void sample_pictures_with(ID3D11SamplerState* sampler, ImDrawData& frame) {
    bool is_in_picture = false;
    for (ImDrawList* list : frame.CmdLists) {
        ImVector<ImDrawCmd>& commands = list->CmdBuffer;
        for (int i = 0; i < commands.Size; ++i) {
            const bool is_picture = commands[i].TexRef._TexData == nullptr;
            if (std::exchange(is_in_picture, is_picture) == is_picture) continue;
            ImDrawCmd change;
            change.UserCallbackData = is_picture ? sampler : nullptr;
            change.UserCallback = [](const ImDrawList*, const ImDrawCmd* command) {
                const auto* state =
                    static_cast<ImGui_ImplDX11_RenderState*>(ImGui::GetPlatformIO().Renderer_RenderState);
                auto* wanted = static_cast<ID3D11SamplerState*>(command->UserCallbackData);
                state->DeviceContext->PSSetSamplers(0, 1,
                                                    wanted != nullptr ? &wanted : &state->SamplerDefault);
            };
            commands.insert(commands.begin() + i++, change);
        }
    }
}

class D3d11Painter : public WindowPainter {
public:
    D3d11Painter(std::string name, D3D_DRIVER_TYPE driver, HWND window) : name_(std::move(name)) {
        // ImGui's shaders need level 10.
        constexpr std::array levels{D3D_FEATURE_LEVEL_11_0, D3D_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_10_0};
        check_d3d11(D3D11CreateDevice(nullptr, driver, nullptr, 0, levels.data(), levels.size(),
                                      D3D11_SDK_VERSION, &device_, nullptr, &context_),
                    "starting Direct3D 11");
        const D3D11_SAMPLER_DESC nearest{.Filter = D3D11_FILTER_MIN_MAG_MIP_POINT,
                                         .AddressU = D3D11_TEXTURE_ADDRESS_CLAMP,
                                         .AddressV = D3D11_TEXTURE_ADDRESS_CLAMP,
                                         .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,
                                         .ComparisonFunc = D3D11_COMPARISON_NEVER};
        check_d3d11(device_->CreateSamplerState(&nearest, &sampler_), "creating a sampler");
        create_swapchain(window);
    }

    // Direct3D destroys objects late, and the window cannot get another swapchain until this one has gone.
    ~D3d11Painter() override {
        context_->ClearState();
        target_.Reset();
        swapchain_.Reset();
        context_->Flush();
    }

    D3d11Painter(const D3d11Painter&) = delete;
    D3d11Painter& operator=(const D3d11Painter&) = delete;

    std::string device() const override { return name_; }

    std::shared_ptr<void> attach() override {
        ImGui_ImplDX11_Init(device_.Get(), context_.Get());
        std::shared_ptr<void> attachment(nullptr, [](void*) { ImGui_ImplDX11_Shutdown(); });
        if (!ImGui_ImplDX11_CreateDeviceObjects()) throw DeviceError("ImGui could not start on {}.", name_);
        return attachment;
    }

    void begin_frame() override { ImGui_ImplDX11_NewFrame(); }

    ImTextureID id_of(const std::shared_ptr<const Image>& image) override {
        try {
            return reinterpret_cast<ImTextureID>(
                pictures_.get(image, [this](const Image& pixels) { return upload(pixels); }).Get());
        } catch (const DeviceError&) {
            failed_upload_ = std::current_exception();
            return ImTextureID_Invalid;
        }
    }

    bool present(ImDrawData& frame, Extent size, Color background) override {
        if (failed_upload_) std::rethrow_exception(failed_upload_);
        // ImGui does not check its own uploads, so it must not get a lost device.
        if (FAILED(device_->GetDeviceRemovedReason())) check_d3d11(DXGI_ERROR_DEVICE_REMOVED, "it was idle");
        if (size != size_) resize(size);
        const std::array<float, 4> page{background.r / 255.0F, background.g / 255.0F, background.b / 255.0F,
                                        1};
        context_->OMSetRenderTargets(1, target_.GetAddressOf(), nullptr);
        context_->ClearRenderTargetView(target_.Get(), page.data());
        sample_pictures_with(sampler_.Get(), frame);
        ImGui_ImplDX11_RenderDrawData(&frame);
        pictures_.drop_unused([](const Picture&) {});
        check_d3d11(swapchain_->Present(1, 0), "showing a frame");
        return true;
    }

private:
    using Picture = ComPtr<ID3D11ShaderResourceView>;

    // A Vulkan driver may have used the flip model on this window, and then only that model still shows.
    void create_swapchain(HWND window) {
        constexpr std::string_view doing = "opening the window";
        ComPtr<IDXGIDevice> device;
        ComPtr<IDXGIAdapter> adapter;
        ComPtr<IDXGIFactory2> factory;
        check_d3d11(device_.As(&device), doing);
        check_d3d11(device->GetAdapter(&adapter), doing);
        check_d3d11(adapter->GetParent(IID_PPV_ARGS(&factory)), doing);
        const DXGI_SWAP_CHAIN_DESC1 description{.Format = plain_format,
                                                .SampleDesc = {1, 0},
                                                .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                                .BufferCount = 2,
                                                .Scaling = DXGI_SCALING_NONE,
                                                .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
        check_d3d11(factory->CreateSwapChainForHwnd(device_.Get(), window, &description, nullptr, nullptr,
                                                    &swapchain_),
                    doing);
        // Otherwise DXGI takes Alt+Enter for a full-screen mode of its own.
        factory->MakeWindowAssociation(window, DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER);
    }

    void resize(Extent size) {
        constexpr std::string_view doing = "resizing the window";
        context_->ClearState();
        target_.Reset();
        check_d3d11(swapchain_->ResizeBuffers(0, size.width, size.height, DXGI_FORMAT_UNKNOWN, 0), doing);
        ComPtr<ID3D11Texture2D> buffer;
        check_d3d11(swapchain_->GetBuffer(0, IID_PPV_ARGS(&buffer)), doing);
        check_d3d11(device_->CreateRenderTargetView(buffer.Get(), nullptr, &target_), doing);
        size_ = size;
    }

    Picture upload(const Image& image) const {
        constexpr std::string_view doing = "uploading a picture";
        const D3D11_TEXTURE2D_DESC description{.Width = static_cast<UINT>(image.size.width),
                                               .Height = static_cast<UINT>(image.size.height),
                                               .MipLevels = 1,
                                               .ArraySize = 1,
                                               .Format = plain_format,
                                               .SampleDesc = {1, 0},
                                               .Usage = D3D11_USAGE_IMMUTABLE,
                                               .BindFlags = D3D11_BIND_SHADER_RESOURCE};
        const D3D11_SUBRESOURCE_DATA pixels{image.values.data(), description.Width * UINT{sizeof(Color)}};
        ComPtr<ID3D11Texture2D> texture;
        check_d3d11(device_->CreateTexture2D(&description, &pixels, &texture), doing);
        Picture view;
        check_d3d11(device_->CreateShaderResourceView(texture.Get(), nullptr, &view), doing);
        return view;
    }

    std::string name_;
    ComPtr<ID3D11Device> device_;
    ComPtr<ID3D11DeviceContext> context_;
    ComPtr<ID3D11SamplerState> sampler_;
    ComPtr<IDXGISwapChain1> swapchain_;
    ComPtr<ID3D11RenderTargetView> target_;
    Extent size_;
    PictureCache<Picture> pictures_;
    std::exception_ptr failed_upload_;  // rethrown by present(), so ImGui's frame can end first
};

}  // namespace

std::unique_ptr<WindowPainter> open_d3d11_painter(GLFWwindow* window, FailedDevices& failed) {
    std::string reasons;
    for (const auto& [name, driver] :
         {std::pair("Direct3D 11", D3D_DRIVER_TYPE_HARDWARE), {"WARP", D3D_DRIVER_TYPE_WARP}}) {
        if (failed.contains(name)) continue;
        try {
            return std::make_unique<D3d11Painter>(name, driver, glfwGetWin32Window(window));
        } catch (const DeviceError& error) {
            failed.insert(name);
            reasons += fmt::format(" {}: {}", name, error.what());
        }
    }
    throw DeviceError("No device can draw the window.{}", reasons);
}

}  // namespace wg
