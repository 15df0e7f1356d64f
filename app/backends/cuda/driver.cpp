#include "backends/cuda/driver.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "backends/cuda/installation.h"
#include "backends/cuda/versions.h"
#include "devices/device.h"

namespace wg::cuda {
namespace {

Driver load_driver() {
    const auto library = SharedLibrary::open({driver_library_name()});
    if (!library) {
        throw DeviceError(
            "No NVIDIA driver was found ({}). Live CUDA needs an NVIDIA GPU and its "
            "driver; without one, choose the recording or Vulkan (--compute recorded or vulkan).",
            driver_library_name());
    }
    // Check the version before looking up the other functions, because an old driver lacks some.
    int version = 0;
    if (library->function<CUresult(int*)>("cuDriverGetVersion")(&version) == CUDA_SUCCESS)
        require_recent_driver(version);
    Driver loaded{*library};
    loaded.check(loaded.cuInit(0), "starting");
    return loaded;
}

// The driver API reports only the CUDA version. The driver's release number comes from NVML.
std::string release_number() {
    const auto nvml = SharedLibrary::open({management_library_name()});
    if (!nvml || nvml->function<int()>("nvmlInit_v2")() != 0) return {};
    std::array<char, 80> text{};
    nvml->function<int(char*, unsigned)>("nvmlSystemGetDriverVersion")(text.data(), text.size());
    nvml->function<int()>("nvmlShutdown")();
    return text.data();
}

}  // namespace

bool is_kernel_fault(CUresult result) {
    constexpr std::array faults{CUDA_ERROR_CONTAINED,
                                CUDA_ERROR_ILLEGAL_ADDRESS,
                                CUDA_ERROR_LAUNCH_TIMEOUT,
                                CUDA_ERROR_ASSERT,
                                CUDA_ERROR_HARDWARE_STACK_ERROR,
                                CUDA_ERROR_ILLEGAL_INSTRUCTION,
                                CUDA_ERROR_MISALIGNED_ADDRESS,
                                CUDA_ERROR_INVALID_ADDRESS_SPACE,
                                CUDA_ERROR_INVALID_PC,
                                CUDA_ERROR_LAUNCH_FAILED,
                                CUDA_ERROR_TENSOR_MEMORY_LEAK};
    return std::ranges::count(faults, result) > 0;
}

void throw_cuda_error(CUresult result, std::string_view doing, std::string_view text) {
    const std::string message = fmt::format("CUDA failed while {}: {}.", doing, text);
    if (result == CUDA_ERROR_UNKNOWN) {
        throw DeviceLost("{} This often happens after the computer has slept. {}", message,
                         how_to_restart_driver());
    }
    constexpr std::array losses{CUDA_ERROR_ECC_UNCORRECTABLE, CUDA_ERROR_CONTEXT_IS_DESTROYED,
                                CUDA_ERROR_MPS_CLIENT_TERMINATED, CUDA_ERROR_EXTERNAL_DEVICE};
    if (is_kernel_fault(result) || std::ranges::count(losses, result) > 0) throw DeviceLost("{}", message);
    throw DeviceError("{}", message);
}

void Driver::check(CUresult result, std::string_view doing) const {
    if (result == CUDA_SUCCESS) return;
    const char* text = nullptr;
    cuGetErrorString(result, &text);
    throw_cuda_error(result, doing, text != nullptr ? text : "unknown error");
}

Memory Driver::allocate(uint64_t bytes) const {
    CUdeviceptr address = 0;
    check(cuMemAlloc(&address, bytes), fmt::format("allocating {} MiB", bytes >> 20));
    return {new CUdeviceptr(address), [this](const CUdeviceptr* owned) {
                cuMemFree(*owned);
                delete owned;
            }};
}

Event Driver::create_event() const {
    CUevent event = nullptr;
    check(cuEventCreate(&event, CU_EVENT_DEFAULT), "creating an event");
    return {event, cuEventDestroy};
}

Stream Driver::create_stream() const {
    CUstream stream = nullptr;
    check(cuStreamCreate(&stream, CU_STREAM_DEFAULT), "creating a stream");
    return {stream, cuStreamDestroy};
}

Graph Driver::capture(const std::function<void(CUstream)>& enqueue) const {
    const Stream stream = create_stream();
    check(cuStreamBeginCapture(stream.get(), CU_STREAM_CAPTURE_MODE_THREAD_LOCAL), "capturing a graph");
    enqueue(stream.get());
    CUgraph graph = nullptr;
    check(cuStreamEndCapture(stream.get(), &graph), "capturing a graph");
    CUgraphExec ready = nullptr;
    const CUresult result = cuGraphInstantiateWithFlags(&ready, graph, 0);
    cuGraphDestroy(graph);
    check(result, "preparing a graph");
    return {ready, cuGraphExecDestroy};
}

double Driver::milliseconds_between(CUevent start, CUevent end) const {
    float milliseconds = 0;
    check(elapsed_time(&milliseconds, start, end), "reading an event");
    return milliseconds;
}

std::vector<double> Driver::time_runs(const std::function<void()>& reset,
                                      const std::function<void()>& enqueue,
                                      const std::function<void()>& finish) const {
    constexpr size_t most_samples = 9;
    constexpr double enough_ms = 500;
    const std::array events{create_event(), create_event()};
    std::vector<double> samples;
    while (samples.size() < most_samples && std::reduce(samples.begin(), samples.end()) < enough_ms) {
        reset();
        check(cuEventRecord(events[0].get(), nullptr), "recording an event");
        enqueue();
        check(cuEventRecord(events[1].get(), nullptr), "recording an event");
        finish();
        samples.push_back(milliseconds_between(events[0].get(), events[1].get()));
    }
    return samples;
}

int Driver::major_version() const {
    int version = 0;
    cuDriverGetVersion(&version);
    return version / 1000;
}

std::string Driver::version() const {
    int version = 0;
    cuDriverGetVersion(&version);
    const std::string cuda = fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
    const std::string release = release_number();
    return release.empty() ? cuda : fmt::format("{} ({})", release, cuda);
}

bool has_gpu() {
    const auto library = SharedLibrary::open({driver_library_name()});
    if (!library) return false;
    const CUresult status = library->function<CUresult(unsigned)>("cuInit")(0);
    return status != CUDA_ERROR_NO_DEVICE && status != CUDA_ERROR_STUB_LIBRARY;
}

const Driver& driver() {
    static const Driver loaded = load_driver();
    return loaded;
}

}  // namespace wg::cuda
