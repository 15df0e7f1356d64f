#include "backends/cuda/cuda_device.h"

#include <fmt/ranges.h>

#include "backends/cuda/blas.h"
#include "backends/cuda/card.h"
#include "backends/cuda/compile_queue.h"
#include "backends/cuda/counters.h"
#include "backends/cuda/disassembler.h"
#include "backends/cuda/driver.h"
#include "backends/cuda/host_sum.h"
#include "backends/cuda/tensor_map.h"
#include "backends/cuda/transfer_runner.h"
#include "backends/cuda/user_kernel_runner.h"
#include "core/lru_cache.h"
#include "core/statistics.h"
#include "core/text.h"
#include "devices/kernel_runner.h"
#include "devices/submissions.h"
#include "platform/system.h"

namespace wg {
namespace {

struct DeviceBuffer {
    cuda::Memory address;
    uint64_t bytes = 0;
};

struct Kernel {
    std::shared_ptr<CUmod_st> module;
    CUfunction function = nullptr;
    std::vector<CUtensorMap> tensor_maps;  // of one launch
};

using Enqueue = std::function<void()>;

std::string name_of(const Operation& operation) {
    const Launch* launch = launch_in(operation);
    return launch != nullptr ? launch->kernel : std::get<LibraryCall>(operation).name();
}

class CudaDevice : public KernelRunner {
public:
    explicit CudaDevice(int index) : card_(index), context_(card_.open_context()), info_(card_.info()) {
        const cuda::Compiler nvrtc(api_.major_version(), info_.architecture);
        why_not_native_ = nvrtc.why_not_native();
        if (!why_not_native_.empty())
            info_.provenance.driver +=
                fmt::format(", compiling PTX made for sm_{}", nvrtc.nearest_architecture());
        compiler_.emplace(nvrtc, nvrtc.nearest_architecture());
        user_kernels_.emplace(index, nvrtc, info_.architecture,
                              counters_.emplace(context_.get(), index, info_.architecture));
    }

    DeviceInfo info() const override { return info_; }

protected:
    int warp_size() const override { return card_.attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE); }

    void fill_buffers(const std::vector<BufferSpec>& buffers) override {
        buffers_.resize(std::max(buffers_.size(), buffers.size()));
        for (size_t i = 0; i < buffers.size(); ++i) {
            if (buffers_[i].bytes < buffers[i].bytes) {
                buffers_[i] = {};
                buffers_[i] = {api_.allocate(buffers[i].bytes), buffers[i].bytes};
            }
            const CUdeviceptr address = *buffers_[i].address;
            api_.check(buffers[i].contents.empty()
                           ? api_.cuMemsetD32(address, buffers[i].fill, buffers[i].bytes / sizeof(uint32_t))
                           : api_.cuMemcpyHtoD(address, buffers[i].contents.data(), buffers[i].bytes),
                       "filling a buffer");
        }
    }

    void execute(const Sources& sources, const Operation& operation) override {
        const auto* transfer = std::get_if<HostTransfer>(&operation);
        if (transfer != nullptr) {
            if (!transfer_ || !transfer_->fits(*transfer)) transfer_.emplace(*transfer);
            transfer_->take_input(address_of(transfer->launch.buffers, 0));
        }
        const Enqueue enqueue = enqueuer(sources, operation);
        if (const auto* sum = std::get_if<HostTimedSum>(&operation))
            return cuda::HostSum(*sum, addresses_of(sum->launch), enqueue).run();
        enqueue();
        api_.check(api_.cuStreamSynchronize(nullptr), "running " + name_of(operation));
        if (transfer != nullptr) transfer_->return_output(address_of(transfer->launch.buffers, 1));
    }

    Bytes read_buffer(size_t index, uint64_t bytes) override {
        return api_.read<uint8_t>(*buffers_.at(index).address, bytes);
    }

    OrReason<std::vector<double>> time(const Sources& sources, const Operation& operation, int batches,
                                       int launches) override {
        const Enqueue enqueue = enqueuer(sources, operation);
        if (const auto* sum = std::get_if<HostTimedSum>(&operation))
            return {cuda::HostSum(*sum, addresses_of(sum->launch), enqueue).time(batches, launches)};
        if (std::holds_alternative<HostTransfer>(operation)) return {time_transfers(enqueue, batches)};
        const std::string doing = "timing " + name_of(operation);
        if (!has_watchdog_) return {time_batches(enqueue, batches, launches, doing)};
        // The driver may put all the launches that are waiting into one submission.
        const double launch_ms = time_batches(enqueue, 1, 1, doing).front();
        if (launches * launch_ms > longest_submission_ms) launches = 1;
        return time_in_submissions(batches, launches * launch_ms, [&](int count) {
            return OrReason<std::vector<double>>{time_batches(enqueue, count, launches, doing)};
        });
    }

    bool try_out(const Sources& sources, const Launch& launch) override {
        constexpr size_t safe_blocks = 64;
        if (!has_watchdog_) return false;
        // A kernel that reads gridDim would share all its work among the trial's few blocks.
        if (compiler_->get(sources, launch)->ptx.find("%nctaid") != std::string::npos) return false;
        const std::string key = fmt::format(
            "{} {} {}", cuda::CompileQueue::key_of(sources, launch),
            std::array{launch.grid.width, launch.grid.height, launch.grid_depth, launch.block_threads()},
            launch.numbers);
        const Stopwatch on_gpu = [&](Extent /*grid*/, const Enqueue& enqueue) {
            return time_batches(enqueue, 1, 1, "trying " + launch.kernel).front();
        };
        bool has_run = false;
        const double milliseconds = predicted_ms_.get(key, [&] {
            const Kernel kernel = ready_to_launch(sources, launch);
            return predict_milliseconds(launch.grid, safe_blocks, on_gpu, [&](Extent grid) {
                Launch part = launch;
                part.grid = grid;
                enqueue_kernel(kernel, part, 1, nullptr, 0);
                has_run = true;
            });
        });
        if (milliseconds > longest_launch_ms)
            throw NoAnswer({too_long_text("This kernel", info_, milliseconds, longest_launch_ms)});
        return has_run;
    }

    OrReason<Counters> count(const KernelRequest& request) override {
        return counters_->read(request.counters, [&] { execute(request.sources, request.operation); });
    }

    void compile(const CompileRequest& request, KernelResult& result) override {
        const auto code = compiler_->get(request.sources, {request.kernel, request.defines});
        result.ptx.value = code->ptx;
        if (why_not_native_.empty()) {
            result.sass = cuda::disassemble(code->cubin);
        } else {
            result.sass.reason =
                "The driver made this kernel's SASS, and does not show it. " + why_not_native_;
        }
    }

    std::optional<Residency> residency_of(const Sources& sources, const Launch& launch) override {
        CUfunction function = kernel_of(sources, launch).function;
        Residency residency;
        for (const CUresult status :
             {api_.cuFuncGetAttribute(&residency.registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function),
              api_.cuFuncGetAttribute(&residency.shared_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function),
              api_.cuOccupancyMaxActiveBlocksPerMultiprocessor(&residency.blocks_per_sm, function,
                                                               launch.block_threads(), launch.shared_bytes)})
            api_.check(status, "asking about a kernel");
        residency.shared_bytes += launch.shared_bytes;
        return residency;
    }

    void describe_run(const KernelRequest& request, KernelResult& result) override {
        if (const auto* call = std::get_if<LibraryCall>(&request.operation);
            call != nullptr && call->kind != LibraryCall::Kind::copy && !blas_) {
            result.wrong_elements.reset();
            result.milliseconds = {.reason = why_no_blas_};
        }
        if (runs_on_cpu(request.operation))
            result.device.provenance = {
                .source = Source::measured, .device = processor_name(), .on_cpu = true};
        if (std::holds_alternative<HostTransfer>(request.operation) && result.milliseconds) {
            const double typical = median(*result.milliseconds);
            result.timeline = std::ranges::min(timelines_, {}, [&](const std::vector<Span>& timeline) {
                return std::abs(timeline.back().end_ms - typical);
            });
        }
    }

    UserKernelDevice& user_kernels() override { return *user_kernels_; }

    void compile_ahead(const Sources& sources, const std::vector<Launch>& launches) override {
        compiler_->compile_ahead(sources, launches);
    }

private:
    // Enqueues all the batches, and only then waits. Returns each one's milliseconds per launch.
    std::vector<double> time_batches(const Enqueue& enqueue, int batches, int launches,
                                     std::string_view doing) {
        while (std::ssize(events_) <= batches) events_.push_back(api_.create_event());
        for (int batch = 0; batch <= batches; ++batch) {
            api_.check(api_.cuEventRecord(events_[batch].get(), nullptr), "recording an event");
            for (int i = 0; batch < batches && i < launches; ++i) enqueue();
        }
        api_.check(api_.cuStreamSynchronize(nullptr), doing);
        std::vector<double> samples(batches);
        for (int batch = 0; batch < batches; ++batch)
            samples[batch] =
                api_.milliseconds_between(events_[batch].get(), events_[batch + 1].get()) / launches;
        return samples;
    }

    // A sample is the length of one transfer's timeline, so that the diagram and the time agree.
    std::vector<double> time_transfers(const Enqueue& enqueue, int count) {
        std::vector<double> samples(count);
        timelines_.clear();
        for (double& sample : samples) {
            enqueue();
            api_.check(api_.cuStreamSynchronize(nullptr), "timing a transfer");
            sample = timelines_.emplace_back(transfer_->timeline()).back().end_ms;
        }
        return samples;
    }

    const Kernel& kernel_of(const Sources& sources, const Launch& launch) {
        const std::string key =
            fmt::format("{} {}", cuda::CompileQueue::key_of(sources, launch), launch.shared_bytes);
        return kernels_.get(key, [&] {
            const auto code = compiler_->get(sources, launch);
            CUmodule module = nullptr;
            const std::string& image = why_not_native_.empty() ? code->cubin : code->ptx;
            api_.check(api_.cuModuleLoadData(&module, image.c_str()), "loading " + launch.kernel);
            Kernel kernel{{module, api_.cuModuleUnload}};
            api_.check(api_.cuModuleGetFunction(&kernel.function, module, launch.kernel.c_str()),
                       "looking for the function " + launch.kernel);
            if (launch.shared_bytes != 0)
                api_.check(
                    api_.cuFuncSetAttribute(kernel.function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                            launch.shared_bytes),
                    fmt::format("giving {} {} bytes of shared memory", launch.kernel, launch.shared_bytes));
            return kernel;
        });
    }

    Kernel ready_to_launch(const Sources& sources, const Launch& launch) {
        Kernel kernel = kernel_of(sources, launch);
        for (const TensorMap& map : launch.tensor_maps) {
            const DeviceBuffer& buffer = buffers_.at(map.buffer);
            kernel.tensor_maps.push_back(cuda::encode_tensor_map(map, *buffer.address, buffer.bytes));
        }
        return kernel;
    }

    CUdeviceptr address_of(const std::vector<int>& arguments, size_t argument) const {
        return *buffers_.at(arguments.at(argument)).address;
    }

    std::vector<CUdeviceptr> addresses_of(const Launch& launch) const {
        std::vector<CUdeviceptr> addresses(launch.buffers.size());
        for (size_t i = 0; i < addresses.size(); ++i) addresses[i] = address_of(launch.buffers, i);
        return addresses;
    }

    // Does the slow preparation now, and returns a function that only enqueues the operation.
    Enqueue enqueuer(const Sources& sources, const Operation& operation) {
        if (const auto* call = std::get_if<LibraryCall>(&operation)) return library_enqueuer(*call);
        if (const auto* sequence = std::get_if<LaunchSequence>(&operation)) {
            std::vector<Kernel> kernels;
            kernels.reserve(sequence->launches.size());
            for (const Launch& launch : sequence->launches)
                kernels.push_back(ready_to_launch(sources, launch));
            return [=, this] {
                for (size_t i = 0; i < kernels.size(); ++i)
                    enqueue_kernel(kernels[i], sequence->launches[i], 1, nullptr, 0);
            };
        }
        const Launch& launch = *launch_in(operation);
        const auto* repeated = std::get_if<RepeatedLaunch>(&operation);
        const auto enqueue = [this, kernel = ready_to_launch(sources, launch), &launch,
                              repeats = repeated != nullptr ? repeated->count : 1](CUstream stream,
                                                                                   uint64_t offset = 0) {
            enqueue_kernel(kernel, launch, repeats, stream, offset);
        };
        if (std::holds_alternative<HostTransfer>(operation))
            return [=, this, &launch] {
                transfer_->enqueue(address_of(launch.buffers, 0), address_of(launch.buffers, 1), enqueue);
            };
        if (repeated == nullptr || !repeated->as_graph) return [=] { enqueue(nullptr); };
        return [this, graph = api_.capture(enqueue)] {
            api_.check(api_.cuGraphLaunch(graph.get(), nullptr), "launching a graph");
        };
    }

    Enqueue library_enqueuer(const LibraryCall& call) {
        const CUdeviceptr first = address_of(call.buffers, 0);
        const CUdeviceptr second = address_of(call.buffers, 1);
        if (call.kind == LibraryCall::Kind::copy) {
            return [=, this, &call] {
                api_.check(api_.cuMemcpyDtoDAsync(second, first, call.matrix.area() * sizeof(float), nullptr),
                           "copying");
            };
        }
        try {
            if (!blas_) blas_.emplace();
        } catch (const DeviceError& error) {
            if (call.kind == LibraryCall::Kind::transpose) throw;
            // A lesson shows the product only for comparison, so its view must not fail. See describe_run().
            why_no_blas_ = error.what();
            return [] {};
        }
        if (call.kind == LibraryCall::Kind::transpose)
            return [=, this, &call] { blas_->transpose(first, second, call.matrix); };
        return [=, this, &call] {
            blas_->multiply(first, second, address_of(call.buffers, 2), call.matrix.width,
                            call.kind == LibraryCall::Kind::half_product);
        };
    }

    // The kernel receives each buffer's address plus `offset` bytes.
    void enqueue_kernel(const Kernel& kernel, const Launch& launch, int repeats, CUstream stream,
                        uint64_t offset) {
        std::vector<CUdeviceptr> addresses = addresses_of(launch);
        std::vector<int32_t> numbers = launch.numbers;
        std::vector<CUtensorMap> maps = kernel.tensor_maps;
        std::vector<void*> arguments;
        arguments.reserve(addresses.size() + numbers.size() + maps.size());
        for (CUdeviceptr& address : addresses) arguments.push_back(&(address += offset));
        for (int32_t& number : numbers) arguments.push_back(&number);
        for (CUtensorMap& map : maps) arguments.push_back(&map);
        for (int i = 0; i < repeats; ++i) {
            api_.check(
                api_.cuLaunchKernel(kernel.function, launch.grid.width, launch.grid.height, launch.grid_depth,
                                    launch.block.width, launch.block.height, launch.block_depth,
                                    launch.shared_bytes, stream, arguments.data(), nullptr),
                "launching a kernel");
        }
    }

    const cuda::Driver& api_ = cuda::driver();
    cuda::Card card_;
    std::shared_ptr<CUctx_st> context_;
    DeviceInfo info_;
    bool has_watchdog_ = card_.has_watchdog();
    std::string why_not_native_;  // empty unless the driver has to compile PTX made for an older GPU
    std::optional<cuda::CompileQueue> compiler_;
    std::optional<cuda::CounterReader> counters_;
    std::optional<cuda::UserKernelRunner> user_kernels_;
    std::optional<cuda::Blas> blas_;
    std::string why_no_blas_;
    std::vector<DeviceBuffer> buffers_;
    std::optional<cuda::TransferRunner> transfer_;
    std::vector<std::vector<Span>> timelines_;  // of the most recently timed transfers
    std::vector<cuda::Event> events_;
    LruCache<std::string, Kernel> kernels_{256};
    LruCache<std::string, double> predicted_ms_{256};
};

}  // namespace

std::unique_ptr<KernelDevice> open_cuda(int index) {
    return std::make_unique<CudaDevice>(index);
}

}  // namespace wg
