#include "devices/cuda/driver.h"

#include <array>

#include "devices/device.h"

namespace wg::cuda {
namespace {

Driver load_driver() {
    const auto library = SharedLibrary::open({"libcuda.so.1"});
    if (!library) {
        throw DeviceError(
            "No NVIDIA driver was found (libcuda.so.1). Live CUDA needs an NVIDIA GPU and its "
            "driver; without one, choose the recording or Vulkan (--compute recorded or vulkan).");
    }
    Driver loaded{*library};
    loaded.check(loaded.cuInit(0), "starting");
    return loaded;
}

// The driver API knows only the CUDA version. The driver's own comes from its management library.
std::string release_number() {
    const auto nvml = SharedLibrary::open({"libnvidia-ml.so.1"});
    if (!nvml || nvml->function<int()>("nvmlInit_v2")() != 0) return {};
    std::array<char, 80> text{};
    nvml->function<int(char*, unsigned)>("nvmlSystemGetDriverVersion")(text.data(), text.size());
    nvml->function<int()>("nvmlShutdown")();
    return text.data();
}

}  // namespace

void Driver::check(CUresult result, std::string_view doing) const {
    if (result == CUDA_SUCCESS) return;
    const char* text = nullptr;
    cuGetErrorString(result, &text);
    const std::string message =
        fmt::format("CUDA failed while {}: {}.", doing, text != nullptr ? text : "unknown error");
    if (result >= CUDA_ERROR_ILLEGAL_ADDRESS && result <= CUDA_ERROR_LAUNCH_FAILED)
        throw DeviceLost("{}", message);
    throw DeviceError("{}", message);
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

const Driver& driver() {
    static const Driver loaded = load_driver();
    return loaded;
}

}  // namespace wg::cuda
