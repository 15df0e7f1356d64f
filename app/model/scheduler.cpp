#include "model/scheduler.h"

#include <fmt/format.h>

#include <algorithm>

namespace wg {
namespace {

constexpr Pipe fma_pipe{"FMA", 1, WarpState::math_pipe_throttle, WarpState::wait};
constexpr Pipe alu_pipe{"ALU", 2, WarpState::math_pipe_throttle, WarpState::wait};
constexpr Pipe lsu_pipe{"LSU", 4, WarpState::mio_throttle, WarpState::short_scoreboard};
constexpr Pipe tex_pipe{"TEX", 4, WarpState::tex_throttle, WarpState::long_scoreboard};
constexpr int arithmetic_latency = 4;

}  // namespace

int usual_latency(Program program) {
    return std::array{arithmetic_latency, arithmetic_latency, 24, 36}.at(static_cast<size_t>(program));
}

Loop loop_of(Program program, int chains, int latency) {
    const auto [pattern, pipe] = std::array<std::pair<const char*, const Pipe*>, 4>{
        {{"x{0} = x{0} * a + b", &fma_pipe},
         {"n{0} = n{0} ^ key", &alu_pipe},
         {"v{0} = tile[i{0}]", &lsu_pipe},
         {"t{0} = texture(uv{0})",
          &tex_pipe}}}.at(static_cast<size_t>(program));
    const auto count = static_cast<size_t>(chains);
    Loop loop;
    for (size_t chain = 0; chain < count; ++chain)
        loop.push_back({fmt::format(fmt::runtime(pattern), chain), pipe, latency, chain});
    for (size_t chain = 0; chain < count; ++chain) {
        if (program == Program::shared)
            loop.push_back({fmt::format("s{0} += v{0} * w", chain), &fma_pipe, arithmetic_latency, chain});
        if (program != Program::texture) continue;
        for (const char channel : {'r', 'g', 'b'})
            loop.push_back({fmt::format("{1}{0} += t{0}.{1} * w", chain, channel), &fma_pipe,
                            arithmetic_latency, chain});
    }
    return loop;
}

Scheduler::Scheduler(const Loop& loop, int warps)
    : loop_(loop),
      warps_(warps, {.ready_at = std::vector<int>(loop.size())}),
      free_at_(loop.size()),
      now_(warps) {}

const std::vector<WarpCycle>& Scheduler::step() {
    Warp* chosen = nullptr;
    for (size_t i = 0; i < warps_.size(); ++i) {
        Warp& warp = warps_[i];
        const Instruction& next = loop_[warp.next];
        const WarpState state = warp.ready_at[next.needs] > cycle_ ? loop_[next.needs].pipe->for_result
                                : free_at_[warp.next] > cycle_     ? next.pipe->when_busy
                                                                   : WarpState::not_selected;
        now_[i] = {state, warp.next};
        if (state == WarpState::not_selected && (chosen == nullptr || warp.last_issued < chosen->last_issued))
            chosen = &warp;
    }
    if (chosen != nullptr) {
        const Instruction& issued = loop_[chosen->next];
        now_[chosen - warps_.data()].state = WarpState::selected;
        for (size_t i = 0; i < loop_.size(); ++i) {
            if (loop_[i].pipe == issued.pipe) free_at_[i] = cycle_ + issued.pipe->interval;
        }
        chosen->ready_at[chosen->next] = cycle_ + issued.latency;
        chosen->last_issued = cycle_;
        chosen->next = (chosen->next + 1) % loop_.size();
    }
    ++cycle_;
    return now_;
}

StateCounts Profile::total() const {
    StateCounts sum{};
    for (const StateCounts& counts : samples) std::ranges::transform(sum, counts, sum.begin(), std::plus());
    return sum;
}

Profile profile_of(const Loop& loop, int warps, int schedulers) {
    constexpr int settling_cycles = 600;
    constexpr int cycles = 7200;
    Profile profile{std::vector<StateCounts>(loop.size())};
    for (int number = 0; number < schedulers; ++number) {
        Scheduler scheduler(loop, warps_of_scheduler(number, warps, schedulers));
        for (int cycle = 0; cycle < settling_cycles; ++cycle) scheduler.step();
        for (int cycle = 0; cycle < cycles; ++cycle) {
            for (const WarpCycle& warp : scheduler.step())
                ++profile.samples[warp.instruction][static_cast<size_t>(warp.state)];
        }
    }
    profile.issue_rate = profile.total()[static_cast<size_t>(WarpState::selected)] / (cycles * schedulers);
    return profile;
}

int saturating_warps(const Loop& loop) {
    double fewest_cycles = std::ssize(loop);
    for (const Instruction& each : loop)
        fewest_cycles = std::max<double>(
            fewest_cycles, each.pipe->interval * std::ranges::count(loop, each.pipe, &Instruction::pipe));
    for (int warps = 1; warps <= most_warps_a_scheduler; ++warps) {
        if (profile_of(loop, warps, 1).issue_rate >= saturated_share * std::ssize(loop) / fewest_cycles)
            return warps;
    }
    return 0;
}

}  // namespace wg
