#include "ptx/instructions/system_calls.h"

#include "ptx/check/faults.h"
#include "ptx/instructions/memory.h"
#include "ptx/instructions/printf.h"
#include "ptx/parse/narrow_long.h"

namespace wg::ptx {
namespace {

// Reads one thread's memory, for a call that is not counted and cannot race.
class ThreadReader final : public PrintfMemory {
public:
    ThreadReader(Warp& warp, const Op& op, int lane) : warp_(state_of(warp)), op_(op), lane_(lane) {}

    uint64_t read(uint64_t address, int bytes) override {
        const Region region = region_of(warp_, address, allocation_);
        if (region.space == Space::generic || !region.holds(address, bytes)) {
            report_bad_address(
                warp_, {.pc = static_cast<Pc>(&op_ - warp_.kernel->ops.data()), .element_bytes = bytes},
                lane_, address, region);
            return 0;
        }
        const uint64_t offset = address - region.address + lane_ * region.lane_stride;
        if (region.space == Space::local && region.states != nullptr &&
            region.states[offset] == from_uninitialised)
            report_unset(warp_, op_, lane_bit(lane_), warp_.local.origin, UnsetUse::printed);
        return bits_at(region.data + offset, bytes);
    }

private:
    WarpState& warp_;
    const Op& op_;
    int lane_;
    Allocation* allocation_ = nullptr;
};

uint64_t argument(const Warp& warp, const Op& op, int index, int lane) {
    return warp.values<uint64_t>(op.in[index])[lane];
}

template <int LongBytes>
void run_printf(Warp& warp, const Op& op) {
    Worker& worker = warp.block->worker;
    for_each_lane(warp.active, [&](int lane) {
        ThreadReader reader(warp, op, lane);
        const Printed printed =
            format_printf(reader, argument(warp, op, 0, lane), argument(warp, op, 1, lane), LongBytes);
        warp.values<int32_t>(op.out[0])[lane] = printed.arguments;
        if (worker.batch.output.size() > most_output_bytes) {
            worker.has_lost_output = true;
        } else {
            worker.batch.output += printed.text;
        }
    });
}

void run_malloc(Warp& warp, const Op& op) {
    Worker& worker = warp.block->worker;
    warp.block->loops.note_changing_value(*warp.block);
    for_each_lane(warp.active, [&](int lane) {
        const uint64_t bytes = argument(warp, op, 0, lane);
        const Allocation* allocation =
            bytes == 0 ? nullptr : worker.attempt.memory.allocate(bytes, MemoryKind::heap);
        warp.values<uint64_t>(op.out[0])[lane] = allocation == nullptr ? 0 : allocation->address;
    });
}

void run_free(Warp& warp, const Op& op) {
    Memory& memory = warp.block->worker.attempt.memory;
    for_each_lane(warp.active, [&](int lane) {
        const uint64_t address = argument(warp, op, 0, lane);
        if (address == 0) return;
        Allocation* allocation = memory.find(address);
        if (allocation == nullptr || allocation->kind != MemoryKind::heap || allocation->address != address)
            free_wrong_address(warp, op, lane, address);
        memory.free(*allocation);
    });
}

void run_failed_assert(Warp& warp, const Op& op) {
    const int lane = std::countr_zero(warp.active);
    ThreadReader reader(warp, op, lane);
    fail_assert(warp, op, lane, read_text(reader, argument(warp, op, 0, lane)));
}

struct SystemCall {
    std::string_view name;
    Handler run;
    size_t pointers;  // how many of its arguments are used; each has 8 bytes
    int result_bytes;
};

constexpr std::array system_calls{
    SystemCall{"vprintf", run_printf<8>, 2, 4},
    SystemCall{"malloc", run_malloc, 1, 8},
    SystemCall{"free", run_free, 1, 0},
    SystemCall{"__assertfail", run_failed_assert, 1, 0},
};

}  // namespace

bool decode_system_call(Decoder& decoder, std::string_view name, std::span<const Operand> results,
                        std::span<const Operand> arguments) {
    const auto call = std::ranges::find(system_calls, name, &SystemCall::name);
    if (call == system_calls.end() || arguments.size() < call->pointers) return false;
    const auto address = [](const Operand& parameter) {
        return Operand{.kind = Operand::Kind::address, .parts = {parameter}};
    };
    Values inputs;
    for (const Operand& parameter : arguments.first(call->pointers))
        emit_load(decoder, {.space = Space::param, .element_bytes = 8}, address(parameter),
                  {inputs.emplace_back(decoder.temporary(8))});
    Values outputs;
    if (call->result_bytes > 0) outputs.push_back(decoder.temporary(call->result_bytes));
    const bool prints = call->run == run_printf<8>;
    const Draft& draft = decoder.draft();
    const bool has_narrow_long =
        draft.program.module(draft.routines.front().module).sections.contains(narrow_long_comment);
    decoder.emit(prints && has_narrow_long ? run_printf<4> : call->run, outputs, inputs);
    if (!outputs.empty() && !results.empty())
        emit_store(decoder, {.space = Space::param, .element_bytes = call->result_bytes}, address(results[0]),
                   outputs);
    if (prints) decoder.kernel().prints = true;
    if (call->run == run_malloc || call->run == run_free) decoder.kernel().uses_heap = true;
    return true;
}

}  // namespace wg::ptx
