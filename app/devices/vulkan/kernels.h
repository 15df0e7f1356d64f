#pragma once

#include "devices/kernel_runner.h"
#include "devices/vulkan/pipelines.h"

namespace wg::vk {

// Runs a kernel's GLSL twin.
class Kernels : public KernelRunner {
public:
    explicit Kernels(std::shared_ptr<const Gpu> gpu) : gpu_(std::move(gpu)), pipelines_(*gpu_) {}

    DeviceInfo info() const override { return gpu_->adapter().info; }

protected:
    int warp_size() const override { return static_cast<int>(gpu_->adapter().subgroups.subgroupSize); }
    void fill_buffers(const std::vector<BufferSpec>& buffers) override;
    void launch(const Sources& sources, const Launch& launch) override;
    Bytes read_buffer(size_t index, uint64_t bytes) override;
    Maybe<std::vector<double>> time(const Sources& sources, const Launch& launch, int batches,
                                    int launches) override;

private:
    std::function<void(VkCommandBuffer)> prepare(const Sources& sources, const Launch& launch, int repeats);

    std::shared_ptr<const Gpu> gpu_;
    Pipelines pipelines_;
    std::vector<Buffer> buffers_;
};

}  // namespace wg::vk
