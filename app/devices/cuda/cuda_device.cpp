#include "devices/cuda/cuda_device.h"

#include <array>

#include "core/recent.h"
#include "core/text.h"
#include "devices/cuda/compiler.h"
#include "devices/cuda/driver.h"
#include "devices/kernel_runner.h"

namespace wg {
namespace {

struct DeviceBuffer {
    std::shared_ptr<CUdeviceptr> address;
    uint64_t bytes = 0;
};

struct Kernel {
    std::shared_ptr<CUmod_st> module;
    CUfunction function = nullptr;
};

class CudaDevice : public KernelRunner {
public:
    explicit CudaDevice(int index) {
        int count = 0;
        api_.check(api_.cuDeviceGetCount(&count), "counting GPUs");
        if (index >= count) {
            throw DeviceError("There is no device cuda:{}. This machine has {}, numbered from 0.", index,
                              count_of(count, "NVIDIA GPU"));
        }
        api_.check(api_.cuDeviceGet(&device_, index), "opening the GPU");
        CUcontext context = nullptr;
        api_.check(api_.cuDevicePrimaryCtxRetain(&context, device_), "opening the GPU");
        context_ = {context, [this](CUcontext) { api_.cuDevicePrimaryCtxRelease(device_); }};
        api_.check(api_.cuCtxSetCurrent(context), "opening the GPU");

        std::array<char, 256> name{};
        size_t memory = 0;
        api_.cuDeviceGetName(name.data(), name.size(), device_);
        api_.cuDeviceTotalMem(&memory, device_);
        info_ = {.provenance = {.source = Source::measured, .device = name.data(), .driver = api_.version()},
                 .language = Language::cuda,
                 .sm_count = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                 .l2_bytes = static_cast<uint64_t>(attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)),
                 .memory_bytes = memory};
    }

    DeviceInfo info() const override { return info_; }

protected:
    int warp_size() const override { return attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE); }

    void fill_buffers(const std::vector<BufferSpec>& buffers) override {
        buffers_.resize(std::max(buffers_.size(), buffers.size()));
        for (size_t i = 0; i < buffers.size(); ++i) {
            if (buffers_[i].bytes < buffers[i].bytes) {
                buffers_[i] = {};
                buffers_[i] = allocate(buffers[i].bytes);
            }
            api_.check(
                api_.cuMemsetD32(*buffers_[i].address, buffers[i].fill, buffers[i].bytes / sizeof(uint32_t)),
                "filling a buffer");
        }
    }

    void launch(const Sources& sources, const Launch& launch) override {
        enqueue(kernel_of(sources, launch), launch);
        api_.check(api_.cuStreamSynchronize(nullptr), "running " + launch.kernel);
    }

    Bytes read_buffer(size_t index, uint64_t bytes) override {
        Bytes contents(bytes);
        api_.check(api_.cuMemcpyDtoH(contents.data(), *buffers_.at(index).address, bytes),
                   "reading a buffer");
        return contents;
    }

    Maybe<std::vector<double>> time(const Sources& sources, const Launch& launch, int batches,
                                    int launches) override {
        const Kernel& kernel = kernel_of(sources, launch);
        while (std::ssize(events_) <= batches) {
            CUevent event = nullptr;
            api_.check(api_.cuEventCreate(&event, CU_EVENT_DEFAULT), "creating an event");
            events_.emplace_back(event, api_.cuEventDestroy);
        }
        for (int batch = 0; batch <= batches; ++batch) {
            api_.check(api_.cuEventRecord(events_[batch].get(), nullptr), "recording an event");
            for (int i = 0; batch < batches && i < launches; ++i) enqueue(kernel, launch);
        }
        api_.check(api_.cuStreamSynchronize(nullptr), "timing " + launch.kernel);
        std::vector<double> samples;
        for (int batch = 0; batch < batches; ++batch) {
            float milliseconds = 0;
            api_.check(api_.elapsed_time(&milliseconds, events_[batch].get(), events_[batch + 1].get()),
                       "reading an event");
            samples.push_back(static_cast<double>(milliseconds) / launches);
        }
        return {samples};
    }

private:
    int attribute(CUdevice_attribute which) const {
        int value = 0;
        api_.check(api_.cuDeviceGetAttribute(&value, which, device_), "asking about the GPU");
        return value;
    }

    DeviceBuffer allocate(uint64_t bytes) const {
        CUdeviceptr address = 0;
        api_.check(api_.cuMemAlloc(&address, bytes), fmt::format("allocating {} MiB", bytes >> 20));
        const auto release = [this](const CUdeviceptr* owned) {
            api_.cuMemFree(*owned);
            delete owned;
        };
        return {{new CUdeviceptr(address), release}, bytes};
    }

    const Kernel& kernel_of(const Sources& sources, const Launch& launch) {
        const std::string key = fmt::format("{} {} {}", source_hash(sources, Language::cuda), launch.kernel,
                                            describe(launch.defines));
        return kernels_.get(key, [&] {
            const int architecture = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                                     attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
            const cuda::Compiled code = compiler_.compile(sources, kernel_file(launch.kernel, Language::cuda),
                                                          launch.defines, architecture);
            CUmodule module = nullptr;
            api_.check(api_.cuModuleLoadData(&module, code.cubin.data()), "loading " + launch.kernel);
            Kernel kernel{{module, api_.cuModuleUnload}};
            api_.check(api_.cuModuleGetFunction(&kernel.function, module, launch.kernel.c_str()),
                       "looking for the function " + launch.kernel);
            return kernel;
        });
    }

    void enqueue(const Kernel& kernel, const Launch& launch) {
        std::vector<int32_t> numbers = launch.numbers;
        std::vector<void*> arguments;
        arguments.reserve(launch.buffers.size() + numbers.size());
        for (const int index : launch.buffers) arguments.push_back(buffers_.at(index).address.get());
        for (int32_t& number : numbers) arguments.push_back(&number);
        api_.check(
            api_.cuLaunchKernel(kernel.function, launch.grid.width, launch.grid.height, 1, launch.block.width,
                                launch.block.height, 1, 0, nullptr, arguments.data(), nullptr),
            "launching a kernel");
    }

    const cuda::Driver& api_ = cuda::driver();
    cuda::Compiler compiler_{api_.major_version()};
    CUdevice device_ = 0;
    std::shared_ptr<CUctx_st> context_;
    DeviceInfo info_;
    std::vector<DeviceBuffer> buffers_;
    std::vector<std::shared_ptr<CUevent_st>> events_;
    Recent<std::string, Kernel> kernels_{256};
};

}  // namespace

std::unique_ptr<KernelDevice> open_cuda(int index) {
    return std::make_unique<CudaDevice>(index);
}

}  // namespace wg
