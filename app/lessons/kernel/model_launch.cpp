#include "lessons/kernel/model_launch.h"

#include "core/hash.h"
#include "core/parallel.h"
#include "core/shared_cache.h"
#include "core/slices.h"
#include "model/sm/occupancy.h"
#include "runtime/saved_launches.h"

namespace wg {
namespace {

constexpr uint64_t model_memory_bytes = uint64_t{4} << 30;

ptx::Dim3 dim3_of(Shape3 shape) {
    return {static_cast<uint32_t>(shape.x), static_cast<uint32_t>(shape.y), static_cast<uint32_t>(shape.z)};
}

void fill_buffer(ptx::Allocation& buffer, const Argument& argument) {
    uint8_t* const data = buffer.data.get();
    for (uint64_t done = 0; done < buffer.bytes;) {
        // Copy the pattern once, then double the filled part.
        const uint64_t count = std::min(done > 0 ? done : argument.bytes.size(), buffer.bytes - done);
        std::memcpy(data + done, done > 0 ? data : argument.bytes.data(), count);
        done += count;
    }
    const uint64_t links = argument.chain_step > 0 ? buffer.bytes / argument.chain_step : 0;
    for (uint64_t link = 0; link < links; ++link) {
        const uint64_t next = buffer.address + (link + 1) % links * argument.chain_step;
        std::memcpy(data + link * argument.chain_step, &next, sizeof next);
    }
    buffer.set_initialised(buffer.address, buffer.bytes);
}

// A model GPU that is about to run a plan.
struct PreparedLaunch {
    PreparedLaunch(const KernelPlan& plan, const UserLaunch& wanted, const Chip& chip)
        : program(memory, plan.compiled->library_folders) {
        const ptx::Kernel& kernel =
            program.kernel(program.add_module(plan.compiled->code.ptx), plan.kernel->declaration.symbol);
        if (kernel.needs_clusters) throw InputError("Thread block clusters are not supported.");
        launch = {.kernel = &kernel,
                  .grid = dim3_of(wanted.grid),
                  .block = dim3_of(wanted.block),
                  .shared_bytes = static_cast<uint32_t>(wanted.shared_bytes),
                  .parameters = Bytes(kernel.parameter_bytes),
                  .sms = static_cast<uint32_t>(chip.sm_count)};
        launch.resident_blocks = uint64_t{launch.sms} * blocks_per_sm(plan.kernel->report);
        const std::vector<Argument> arguments = arguments_of(wanted, plan.parameters);
        for (size_t i = 0; i < arguments.size(); ++i) pass(plan.parameters[i], arguments[i]);
    }

    int blocks_per_sm(const CodeReport& code) const {
        const uint64_t threads = launch.block.count();
        if (const uint64_t bound = launch.kernel->most_threads; bound > 0 && threads > bound)
            throw InputError("A block has {} threads, but __launch_bounds__ allows at most {}.", threads,
                             bound);
        const int shared_bytes = code.shared_bytes + static_cast<int>(launch.shared_bytes);
        const int blocks =
            occupancy_of(limits_of(90), {static_cast<int>(threads), code.registers, shared_bytes}).blocks;
        if (blocks == 0)
            throw InputError(
                "A block of {} threads, with {} each and {} of shared memory, does not fit on an SM. Choose "
                "a "
                "smaller one.",
                threads, count_of(code.registers, "register"), size_text(shared_bytes));
        return blocks;
    }

    void pass(const Parameter& parameter, const Argument& argument) {
        Bytes value = argument.bytes;
        buffers.push_back(nullptr);
        if (parameter.is_buffer) {
            ptx::Allocation* buffer = memory.allocate(argument.buffer_bytes, ptx::MemoryKind::device);
            if (buffer == nullptr)
                throw InputError("The buffers do not fit in the model's {}.", size_text(memory.capacity()));
            fill_buffer(*buffer, argument);
            buffers.back() = buffer;
            value.resize(sizeof buffer->address);
            std::memcpy(value.data(), &buffer->address, value.size());
        }
        const ptx::Extent place = launch.kernel->parameters.at(parameter.index);
        if (parameter.offset + value.size() > place.bytes)
            throw InputError("Argument '{}' has a type that cannot be filled in.", parameter.name);
        std::ranges::copy(value, &launch.parameters[place.offset + parameter.offset]);
    }

    ptx::Outcome run(ptx::Options options) {
        options.threads = static_cast<unsigned>(parallel_parts());
        options.keep_going = [&, stop = task_stop_token()](const ptx::Progress& progress) {
            report_progress(
                {"Running " + launch.kernel->name + " on the model",
                 static_cast<double>(progress.blocks_done) / static_cast<double>(progress.blocks)});
            return !should_stop(stop);
        };
        ptx::Outcome outcome = ptx::run_launch(memory, launch, options);
        throw_if_cancelled();
        return outcome;
    }

    ptx::Memory memory{model_memory_bytes};
    ptx::Program program;
    ptx::Launch launch;
    std::vector<const ptx::Allocation*> buffers;  // by parameter; null for a number
};

constexpr uint64_t most_guessed_instructions = 30'000'000;

// One block tells how much work all of them are.
double estimated_instructions(const KernelPlan& plan, const UserLaunch& launch, const Chip& chip) {
    const ptx::Outcome trial =
        PreparedLaunch(plan, launch, chip)
            .run({.checks = false, .sample = 1, .max_steps = most_guessed_instructions});
    double instructions = 0;
    for (const ptx::LineCounts& line : trial.lines)
        instructions += static_cast<double>(line.counts.instructions);
    return instructions;
}

void require_bearable(const KernelPlan& plan, const Chip& chip) {
    constexpr int64_t blocks_worth_a_trial = 1 << 16;
    constexpr double most_billions = 10;
    if (plan.launch.grid.volume() < blocks_worth_a_trial) return;
    if (const double billions = estimated_instructions(plan, plan.launch, chip) / 1e9;
        billions > most_billions)
        throw InputError(
            "This launch would run about {:.0f} billion instructions, and the model's limit here is {} "
            "billion. Choose a smaller grid.",
            billions, most_billions);
}

// A guess must not keep the user waiting.
Shape3 quick_grid(const KernelPlan& plan, const Chip& chip) {
    UserLaunch launch = plan.launch;
    while (launch.grid.volume() > 1 &&
           estimated_instructions(plan, launch, chip) >= most_guessed_instructions) {
        launch.grid = launch.grid.y > 1 ? Shape3{launch.grid.x / 2, launch.grid.y / 2}
                                        : Shape3{std::max(launch.grid.x / 4, 1)};
    }
    return launch.grid;
}

ModelLaunch run_plan(const KernelPlan& plan, const Chip& chip, uint64_t max_steps) {
    UserLaunch launch = plan.launch;
    require_bearable(plan, chip);
    if (plan.is_grid_guessed) launch.grid = quick_grid(plan, chip);
    PreparedLaunch gpu(plan, launch, chip);
    ModelLaunch made{launch.grid};
    if (runtime::bytes_in_use(gpu.memory) <= runtime::most_saved_launch_bytes) {
        ptx::SavedLaunch saved = ptx::save_launch(gpu.memory, gpu.program, gpu.launch);
        saved.modules = {plan.compiled->code.ptx};
        saved.debug_modules = {plan.compiled->code.debug_ptx};
        saved.library_folders = plan.compiled->library_folders;
        made.saved = std::make_shared<const ptx::SavedLaunch>(std::move(saved));
    }
    made.outcome = gpu.run({.max_steps = max_steps, .keeps_worst_accesses = true});
    if (runtime::bytes_in_use(gpu.memory) > most_kept_buffer_bytes) return made;
    for (const ptx::Allocation* buffer : gpu.buffers) {
        Bytes& kept = made.buffers.emplace_back();
        if (buffer != nullptr && !buffer->is_freed)
            kept.assign(buffer->data.get(), buffer->data.get() + buffer->bytes);
    }
    return made;
}

}  // namespace

std::shared_ptr<const ModelLaunch> launch_on_model(const KernelPlan& plan, const Chip& chip,
                                                   uint64_t max_steps) {
    static SharedCache<ModelLaunch> cache(4);
    const std::string key =
        fmt::format("{} {} {} {} {} {}", plan.kernel->declaration.symbol, launch_call(plan.launch),
                    plan.is_grid_guessed, chip.key, max_steps, join(plan.launch.values, " "));
    return cache.get(hash_text(key, plan.compiled->id), [&] { return run_plan(plan, chip, max_steps); });
}

}  // namespace wg
