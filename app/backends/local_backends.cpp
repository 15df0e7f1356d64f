#include "backends/local_backends.h"

#include <mutex>

#include "backends/cuda/local_tools.h"
#include "backends/cuda/offline_compiler.h"
#include "backends/vulkan/glsl_compiler.h"
#include "backends/vulkan/vulkan_device.h"
#include "backends/worker/shell.h"
#include "backends/worker/worker_device.h"
#include "core/text.h"
#include "platform/system.h"
#include "prebuilt/prebuilt_fallback.h"

namespace wg {
namespace {

std::vector<std::string> worker_command_for(const std::string& device) {
    return {warpglass_program().string(), "worker", device};
}

// Windows's number for the GPU that Vulkan uses by default, or 0.
uint64_t vulkan_luid() {
    try {
        const std::vector<VulkanListing> devices = list_vulkan_devices();
        return !devices.empty() && devices.front().lacks.empty() ? devices.front().luid : 0;
    } catch (const DeviceError&) {
        return 0;
    }
}

std::vector<std::string> d3d12_command() {
    if (const auto command = environment_variable("WARPGLASS_D3D12")) return supervised_command(*command);
    const std::filesystem::path program = program_path("warpglass-d3d12");
    // Windows always has the worker, as an .exe.
    if (program.has_extension() && !std::filesystem::exists(program))
        throw DeviceError("'{}' is missing. Unpack the whole zip file again.", program.string());
    if (!std::filesystem::exists(program)) {
        throw DeviceError(
            "This Warpglass was built without Direct3D 12, which needs vkd3d's headers. On Debian and "
            "Ubuntu, install the package libvkd3d-dev and build again.");
    }
    return {program.string(), std::to_string(vulkan_luid())};
}

// Draws in this process, but sends user shaders to a worker, because they may crash it.
class VulkanDraws : public DrawDevice {
public:
    explicit VulkanDraws(const DeviceName& name) : name_(name.text), here_(open_vulkan_draws(name.index)) {}

    DeviceInfo info() const override { return here_->info(); }

    DrawResult draw(const GraphicsRequest& request, const std::stop_token& stop) override {
        if (!std::holds_alternative<UserShaderRequest>(request)) return here_->draw(request, stop);
        if (!worker_) worker_.emplace(worker_command_for("draws:" + name_), say);
        return worker_->draw(request, stop);
    }

private:
    std::string name_;
    std::unique_ptr<DrawDevice> here_;
    std::optional<WorkerDevice> worker_;
};

class LocalBackends : public Backends {
public:
    std::unique_ptr<DrawDevice> open_draws(const DeviceName& name, const std::stop_token& /*stop*/) override {
        if (name.kind == DeviceKind::vulkan) return std::make_unique<VulkanDraws>(name);
        return std::make_unique<WorkerDevice>(
            name.kind == DeviceKind::d3d12 ? d3d12_command() : worker_command_for("opengl"), say);
    }

    std::unique_ptr<KernelDevice> open_kernels(const DeviceName& name, const Reporter& report,
                                               const std::stop_token& /*stop*/) override {
        return std::make_unique<WorkerDevice>(worker_command_for(name.text), report);
    }

    OrReason<CodeReport> compile_offline(const OfflineCompileRequest& request) override {
        const std::scoped_lock lock(compiler_mutex_);
        return compiler_.report(request);
    }

    OrReason<std::string> compile_ptx(const PtxRequest& request) override {
        const std::scoped_lock lock(compiler_mutex_);
        return compiler_.ptx_of(request);
    }

    std::string spirv_of(const Sources& sources, const std::string& file) override {
        const std::scoped_lock lock(listings_mutex_);
        return listings_.get(fmt::format("{} {}", source_hash(sources, Language::glsl), file),
                             [&] { return vk::spirv_listing(sources, file); });
    }

    CudaTools* cuda_tools() override { return cuda_tools_.get(); }

private:
    std::unique_ptr<CudaTools> cuda_tools_ = cuda::local_tools();
    std::mutex compiler_mutex_;
    cuda::OfflineCompiler compiler_;
    std::mutex listings_mutex_;
    LruCache<std::string, std::string> listings_{4};
};

}  // namespace

BackendsPtr installed_backends() {
    return std::make_shared<LocalBackends>();
}

BackendsPtr local_backends() {
    BackendsPtr local = installed_backends();
    const std::filesystem::path prebuilt = data_path("prebuilt");
    if (!std::filesystem::is_directory(prebuilt)) return local;
    return with_prebuilt_fallback(local, std::make_shared<CodeStore>(prebuilt));
}

}  // namespace wg
