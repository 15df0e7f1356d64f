#include "backends/cuda/replay.h"

#include <numeric>
#include <optional>

#include "backends/cuda/relocation.h"
#include "backends/cuda/versions.h"
#include "backends/cuda/watchdog.h"
#include "core/files.h"
#include "core/statistics.h"
#include "core/text.h"
#include "ptx/addresses.h"
#include "ptx/names.h"

namespace wg::cuda {
namespace {

constexpr int compiled_architecture = 90;
constexpr int first_with_independent_threads = 70;
constexpr size_t most_snapshot_megabytes = 5000;

// Memory at the addresses that it had in the model, so that pointers in parameters and in data stay right.
class SameAddresses {
public:
    SameAddresses(const Card& card, const std::vector<runtime::SavedMemory>& memory) {
        if (memory.empty()) return;
        const CUmemAllocationProp properties{.type = CU_MEM_ALLOCATION_TYPE_PINNED,
                                             .location = {CU_MEM_LOCATION_TYPE_DEVICE, card.handle()}};
        size_t page = 0;
        api_.check(api_.cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM),
                   doing);
        reserve(memory.front().address, memory.back().address + memory.back().bytes);
        for (const runtime::SavedMemory& saved : memory) {
            if (saved.variable.empty()) map(saved.address, ptx::aligned_up(saved.bytes, page), properties);
        }
    }

private:
    static constexpr const char* doing = "placing the program's memory";

    void reserve(uint64_t first, uint64_t end) {
        constexpr uint64_t alignment = 1 << 30;
        const uint64_t start = first / alignment * alignment;
        const uint64_t bytes = ptx::aligned_up(end, alignment) - start;
        CUdeviceptr address = 0;
        api_.check(api_.cuMemAddressReserve(&address, bytes, 0, start, 0), doing);
        reservation_ = {nullptr, [=](void*) { driver().cuMemAddressFree(address, bytes); }};
        if (address != start)
            throw DeviceError("The driver cannot give its memory the addresses that it had in the model.");
    }

    void map(CUdeviceptr address, size_t bytes, const CUmemAllocationProp& properties) {
        CUmemGenericAllocationHandle handle = 0;
        api_.check(api_.cuMemCreate(&handle, bytes, &properties, 0), doing);
        const CUresult status = api_.cuMemMap(address, bytes, 0, handle, 0);
        api_.cuMemRelease(handle);  // the mapping keeps the memory
        api_.check(status, doing);
        mappings_.emplace_back(nullptr, [=](void*) { driver().cuMemUnmap(address, bytes); });
        const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
        api_.check(api_.cuMemSetAccess(address, bytes, &access, 1), doing);
    }

    const Driver& api_ = driver();
    std::shared_ptr<void> reservation_;
    std::vector<std::shared_ptr<void>> mappings_;
};

// Memory wherever the driver puts it. The snapshot is changed to match.
std::vector<Memory> at_new_addresses(runtime::Snapshot& snapshot, std::string_view contents) {
    require_no_stored_pointers(snapshot, contents);
    std::vector<Memory> owned;
    std::vector<uint64_t> addresses;
    addresses.reserve(snapshot.memory.size());
    for (const runtime::SavedMemory& saved : snapshot.memory)
        addresses.push_back(saved.variable.empty() ? *owned.emplace_back(driver().allocate(saved.bytes)) : 0);
    relocate(snapshot, addresses);
    return owned;
}

// The GPU runs the very PTX that the model checked. An older one can, unless the PTX uses newer instructions.
std::string for_gpu(const std::string& ptx, int architecture, int driver_version) {
    const std::string retargeted =
        replaced(ptx, fmt::format("\n.target sm_{}", compiled_architecture),
                 fmt::format("\n.target sm_{}", std::min(architecture, compiled_architecture)));
    // No host code reads a managed variable here.
    return for_driver(replaced(retargeted, ".attribute(.managed)", ""), driver_version);
}

struct Contents {
    CUdeviceptr address = 0;
    std::string_view bytes;
};

std::vector<Contents> contents_of(const runtime::Snapshot& snapshot, std::string_view file, CUmodule module,
                                  bool is_device_linked) {
    std::vector<Contents> all;
    for (const runtime::SavedMemory& saved : snapshot.memory) {
        if (saved.offset + saved.bytes > file.size())
            throw DeviceError("Its memory was not saved completely.");
        CUdeviceptr address = saved.address;
        if (!saved.variable.empty()) {
            if (!is_device_linked && saved.module != snapshot.module) continue;
            size_t bytes = 0;
            const bool is_found = driver().cuModuleGetGlobal(&address, &bytes, module,
                                                             saved.variable.c_str()) == CUDA_SUCCESS &&
                                  bytes == saved.bytes;
            if (!is_found && saved.is_untouched) continue;
            if (!is_found)
                throw DeviceError("The variable {} cannot be set on the GPU.",
                                  ptx::plain_name(saved.variable));
        }
        all.push_back({address, file.substr(saved.offset, saved.bytes)});
    }
    return all;
}

// The driver takes a pointer to each parameter, and knows their offsets from the kernel.
void launch_saved(CUfunction function, runtime::Snapshot& snapshot) {
    std::vector<void*> parameters;
    parameters.reserve(snapshot.parameter_offsets.size());
    for (const uint32_t offset : snapshot.parameter_offsets)
        parameters.push_back(snapshot.parameters.data() + offset);
    const Driver& api = driver();
    const auto [grid, block] = std::pair(snapshot.grid, snapshot.block);
    api.check(snapshot.is_cooperative
                  ? api.cuLaunchCooperativeKernel(function, grid[0], grid[1], grid[2], block[0], block[1],
                                                  block[2], snapshot.shared_bytes, nullptr, parameters.data())
                  : api.cuLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                                       snapshot.shared_bytes, nullptr, parameters.data(), nullptr),
              "launching it");
}

}  // namespace

const std::string& Replayer::machine_code(const runtime::SnapshotFolder& folder,
                                          const std::vector<size_t>& modules) {
    if (const auto known = cubins_.find(modules); known != cubins_.end()) return known->second;
    std::array<char, 1024> complaint{};
    std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    std::array<void*, options.size()> values{complaint.data(), std::bit_cast<void*>(complaint.size())};
    CUlinkState linker = nullptr;
    api_.check(api_.cuLinkCreate(options.size(), options.data(), values.data(), &linker),
               "starting its linker");
    const std::shared_ptr<CUlinkState_st> owner(linker, api_.cuLinkDestroy);
    const auto check = [&](CUresult status) {
        const std::string_view log = complaint.data();
        api_.check(status, fmt::format("compiling it for this GPU ({})", log.substr(0, log.find('\n'))));
    };
    int driver_version = 0;
    api_.cuDriverGetVersion(&driver_version);
    for (const size_t module : modules) {
        std::string ptx = for_gpu(read_file(folder.ptx(module), "PTX", most_snapshot_megabytes),
                                  info_.architecture, driver_version);
        check(api_.cuLinkAddData(linker, CU_JIT_INPUT_PTX, ptx.data(), ptx.size() + 1, "program", 0, nullptr,
                                 nullptr));
    }
    void* cubin = nullptr;
    size_t bytes = 0;
    check(api_.cuLinkComplete(linker, &cubin, &bytes));
    return cubins_[modules].assign(static_cast<const char*>(cubin), bytes);
}

double Replayer::time(const runtime::SnapshotFolder& folder, uint64_t launch, bool is_device_linked) {
    double milliseconds = 0;
    replay(folder, launch, is_device_linked, [&](const Steps& steps) {
        milliseconds = median(api_.time_runs(steps.reset, steps.enqueue, steps.finish));
    });
    return milliseconds;
}

void Replayer::replay(const runtime::SnapshotFolder& folder, uint64_t launch, bool is_device_linked,
                      const Use& use) {
    runtime::Snapshot snapshot = folder.read(launch);
    if (!snapshot.why_not.empty()) throw DeviceError("{}", snapshot.why_not);
    if (info_.architecture < first_with_independent_threads)
        throw DeviceError(
            "This GPU is older than Volta, and could hang on code that is right for newer ones.");
    if (card_.has_watchdog()) require_short(snapshot, info_);
    if (!context_) context_ = card_.open_context();

    std::vector<size_t> modules{snapshot.module};
    if (is_device_linked) {
        modules.resize(snapshot.modules);
        std::iota(modules.begin(), modules.end(), 0);
    }
    CUmodule module = nullptr;
    api_.check(api_.cuModuleLoadData(&module, machine_code(folder, modules).data()), "loading it");
    const std::shared_ptr<CUmod_st> owner(module, api_.cuModuleUnload);
    CUfunction function = nullptr;
    api_.check(api_.cuModuleGetFunction(&function, module, snapshot.symbol.c_str()), "looking for it");
    api_.check(api_.cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                       static_cast<int>(snapshot.shared_bytes)),
               "giving it shared memory");

    const std::string file = read_file(folder.contents(launch), "snapshot", most_snapshot_megabytes);
    std::optional<SameAddresses> memory;
    std::vector<Memory> moved_memory;
    if (card_.has_wide_addresses()) {
        memory.emplace(card_, snapshot.memory);
    } else {
        moved_memory = at_new_addresses(snapshot, file);
    }
    const std::vector<Contents> contents = contents_of(snapshot, file, module, is_device_linked);
    const auto reset = [&] {
        for (const auto& [address, bytes] : contents)
            api_.check(api_.cuMemcpyHtoD(address, bytes.data(), bytes.size()), "filling its memory");
    };
    const auto enqueue = [&] { launch_saved(function, snapshot); };
    const auto finish = [&] { api_.check(api_.cuStreamSynchronize(nullptr), "running it"); };
    // The first run also loads the code.
    reset();
    enqueue();
    finish();
    use({reset, enqueue, finish});
}

}  // namespace wg::cuda
