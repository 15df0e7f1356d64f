#include "devices/model/model_machine.h"

#include "core/parallel.h"
#include "core/slices.h"
#include "model/sm/occupancy.h"

namespace wg {
namespace {

ptx::Dim3 dim3_of(Extent face, int depth) {
    return {static_cast<uint32_t>(face.width), static_cast<uint32_t>(face.height),
            static_cast<uint32_t>(depth)};
}

}  // namespace

ModelMachine::ModelMachine(const Chip& chip, Backends& backends, const Sources& sources, std::stop_token stop)
    : chip_(chip), backends_(backends), sources_(sources), stop_(std::move(stop)) {}

ptx::Allocation& ModelMachine::allocate(uint64_t bytes) {
    ptx::Allocation* allocation = memory_.allocate(bytes, ptx::MemoryKind::device);
    if (allocation == nullptr) throw std::bad_alloc();
    return *allocation;
}

int ModelMachine::add_buffer(const BufferSpec& spec) {
    ptx::Allocation& allocation = allocate(spec.bytes);
    for (uint64_t word = 0; word < spec.bytes / sizeof(uint32_t); ++word) {
        const uint32_t value = spec.contents.empty() ? spec.fill : spec.contents.at(word);
        std::memcpy(allocation.data.get() + word * sizeof(value), &value, sizeof(value));
    }
    allocation.is_fresh = false;
    if (spec.fill != poison) allocation.set_initialised(allocation.address, spec.bytes);
    buffers_.push_back({&allocation, &allocation, spec.padding});
    return static_cast<int>(buffers_.size()) - 1;
}

Bytes ModelMachine::read(int buffer) const {
    const ptx::Allocation& allocation = *buffers_.at(buffer).whole;
    return {allocation.data.get(), allocation.data.get() + allocation.bytes};
}

void ModelMachine::hide_padding() {
    for (auto& [whole, given, padding] : buffers_) {
        if (padding == 0) continue;
        given = &allocate(whole->bytes - padding);
        ptx::copy_between(*given, given->address, *whole, whole->address, given->bytes);
    }
}

void ModelMachine::ready_for_check() {
    for (auto& [whole, given, padding] : buffers_) {
        if (given != whole) ptx::copy_between(*whole, whole->address, *given, given->address, given->bytes);
        given = whole;
        whole->set_initialised(whole->address, whole->bytes);
    }
}

std::string ModelMachine::compile(const Launch& launch, bool is_debug) const {
    // Every supported NVRTC knows these architectures, and the interpreter knows their instructions.
    const int architecture = std::clamp(model_compute_info(chip_).architecture, 75, 90);
    const std::string text =
        standalone_source(kernel_file(launch.kernel, Language::cuda), sources_, launch.defines);
    const std::string path = model_path_of(launch);
    const OrReason<std::string> code = backends_.compile_ptx({{{path, text}}, path, architecture, is_debug});
    if (!code) throw NoAnswer({code.reason});
    return *code;
}

ptx::Program& ModelMachine::program_of(const Launch& launch) {
    const auto [entry, is_new] = programs_.try_emplace({launch.kernel, launch.defines}, memory_);
    if (is_new) entry->second.add_module(compile(launch, false));
    return entry->second;
}

ptx::Launch ModelMachine::bind(const Launch& launch, uint64_t offset) {
    const int most_shared = limits_of(model_compute_info(chip_).architecture).shared_kib * 1024;
    if (launch.shared_bytes < 0 || launch.shared_bytes > most_shared)
        throw NoAnswer({fmt::format("{} asks for {} bytes of shared memory, and an SM of the {} has {}.",
                                    launch.kernel, launch.shared_bytes, chip_.name, most_shared)});
    const ptx::Kernel& kernel = program_of(launch).kernel(0, launch.kernel);
    ptx::Launch bound{.kernel = &kernel,
                      .grid = dim3_of(launch.grid, launch.grid_depth),
                      .block = dim3_of(launch.block, launch.block_depth),
                      .shared_bytes = static_cast<uint32_t>(launch.shared_bytes),
                      .parameters = std::vector<uint8_t>(kernel.parameter_bytes),
                      .sms = static_cast<uint32_t>(chip_.sm_count),
                      .resident_blocks = static_cast<uint64_t>(chip_.sm_count)};
    const auto mismatch = [&] {
        return InputError("The parameters of {} do not match the lesson's launch.", launch.kernel);
    };
    if (kernel.parameters.size() != launch.buffers.size() + launch.numbers.size()) throw mismatch();
    auto parameter = kernel.parameters.begin();
    const auto pass = [&](const auto& value) {
        if (parameter->bytes != sizeof(value)) throw mismatch();
        std::memcpy(&bound.parameters[parameter->offset], &value, sizeof(value));
        ++parameter;
    };
    for (const int buffer : launch.buffers) pass(buffers_.at(buffer).given->address + offset);
    for (const int32_t number : launch.numbers) pass(number);
    return bound;
}

ptx::Counts ModelMachine::run(const Launch& launch, std::vector<ptx::Finding>& findings, uint64_t offset) {
    constexpr uint64_t blocks_worth_threads = 256;
    if (stop_.stop_requested()) throw Cancelled();
    const ptx::Launch bound = bind(launch, offset);
    const ptx::Options options{
        .threads = bound.grid.count() < blocks_worth_threads ? 1 : static_cast<unsigned>(parallel_parts()),
        .keep_going = [&](const ptx::Progress& /*progress*/) { return !should_stop(stop_); }};
    ptx::Outcome outcome = ptx::run_launch(memory_, bound, options);
    if (outcome.ending == ptx::Ending::interrupted) throw Cancelled();
    if (outcome.ending == ptx::Ending::unsupported) throw NoAnswer({outcome.refusal});
    if (outcome.ending == ptx::Ending::trap)
        throw NoAnswer(
            {fmt::format("{} ended with a trap on the model of the {}.", launch.kernel, chip_.name)});
    for (ptx::Finding& finding : outcome.findings) ptx::add_finding(findings, std::move(finding));
    ptx::Counts total;
    for (const ptx::LineCounts& line : outcome.lines) total += line.counts;
    return total;
}

ptx::SavedLaunchPtr ModelMachine::save(const Launch& launch) {
    const ptx::Launch bound = bind(launch, 0);
    ptx::SavedLaunch saved = ptx::save_launch(memory_, program_of(launch), bound);
    saved.modules = {compile(launch, false)};
    saved.debug_modules = {compile(launch, true)};
    return std::make_shared<const ptx::SavedLaunch>(std::move(saved));
}

}  // namespace wg
