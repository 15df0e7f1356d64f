#include "ptx/run/special_registers.h"

#include <algorithm>

#include "ptx/run/block.h"

namespace wg::ptx {
namespace {

struct SpecialRegister {
    std::string_view name;
    uint32_t (*value)(const ThreadPosition&);
    bool differs_between_blocks = false;
};

using At = const ThreadPosition&;

Lanes own_bit(At at) {
    return lane_bit(static_cast<int>(at.thread % warp_size));
}

constexpr auto special_registers = std::to_array<SpecialRegister>({
    {"%tid.x", [](At at) { return at.launch.block.index(at.thread).x; }},
    {"%tid.y", [](At at) { return at.launch.block.index(at.thread).y; }},
    {"%tid.z", [](At at) { return at.launch.block.index(at.thread).z; }},
    {"%ntid.x", [](At at) { return at.launch.block.x; }},
    {"%ntid.y", [](At at) { return at.launch.block.y; }},
    {"%ntid.z", [](At at) { return at.launch.block.z; }},
    {"%ctaid.x", [](At at) { return at.launch.grid.index(at.block).x; }, true},
    {"%ctaid.y", [](At at) { return at.launch.grid.index(at.block).y; }, true},
    {"%ctaid.z", [](At at) { return at.launch.grid.index(at.block).z; }, true},
    {"%nctaid.x", [](At at) { return at.launch.grid.x; }},
    {"%nctaid.y", [](At at) { return at.launch.grid.y; }},
    {"%nctaid.z", [](At at) { return at.launch.grid.z; }},
    {"%laneid", [](At at) -> uint32_t { return at.thread % warp_size; }},
    {"%warpid", [](At at) -> uint32_t { return at.thread / warp_size; }},
    {"%nwarpid", [](At /*at*/) { return 64U; }},
    {"%smid", [](At at) { return static_cast<uint32_t>(at.block % at.launch.sms); }, true},
    {"%nsmid", [](At at) { return at.launch.sms; }},
    {"%lanemask_eq", own_bit},
    {"%lanemask_lt", [](At at) { return own_bit(at) - 1; }},
    {"%lanemask_le", [](At at) { return 2 * own_bit(at) - 1; }},
    {"%lanemask_ge", [](At at) { return -own_bit(at); }},
    {"%lanemask_gt", [](At at) { return -(2 * own_bit(at)); }},
    {"%dynamic_smem_size", [](At at) { return at.launch.shared_bytes; }},
    {"%total_smem_size",
     [](At at) { return at.launch.shared_bytes + at.launch.kernel->static_shared_bytes; }},
    // Cooperative groups find the grid's barrier through these two.
    {"%envreg1", [](At at) { return static_cast<uint32_t>(at.launch.grid_barrier >> 32); }},
    {"%envreg2", [](At at) { return static_cast<uint32_t>(at.launch.grid_barrier); }},
    {"%cluster_ctarank", [](At /*at*/) { return 0U; }},
    {"%cluster_nctarank", [](At /*at*/) { return 1U; }},
});

}  // namespace

std::optional<uint64_t> find_special_register(std::string_view name) {
    const auto found = std::ranges::find(special_registers, name, &SpecialRegister::name);
    return found == special_registers.end() ? std::nullopt
                                            : std::optional<uint64_t>(found - special_registers.begin());
}

uint32_t special_value(uint64_t number, const ThreadPosition& position) {
    return special_registers[number].value(position);
}

bool differs_between_blocks(uint64_t number) {
    return special_registers[number].differs_between_blocks;
}

bool is_clock(std::string_view name) {
    return name == "%clock" || name == "%clock64" || name == "%globaltimer" || name == "%globaltimer_lo";
}

void read_clock(Warp& warp, const Op& op) {
    constexpr uint64_t ticks_per_step = 64;
    constexpr uint64_t longest_leap = 1 << 22;
    Block& block = *warp.block;
    block.worker.has_read_clock = true;
    block.loops.note_changing_value(block);
    // The clock speeds up while a block keeps reading it, so a loop that waits for seconds ends soon.
    const uint64_t reads = std::min<uint64_t>(++block.clock_reads, 1 << 16);
    block.skipped_ticks += std::min(reads * reads * reads >> 16, longest_leap);
    PerLane<uint64_t> now;
    now.fill(++block.steps * ticks_per_step + block.skipped_ticks);
    warp.write(op.out[0], now);
}

}  // namespace wg::ptx
