#include "runtime/snapshot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

namespace wg::ptx {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counts, instructions, active_lanes, shared_wavefronts, global_sectors,
                                   shared_atomics, global_atomics)

}  // namespace wg::ptx

namespace wg::runtime {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedMemory, address, bytes, offset, variable, module, is_untouched)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Snapshot, symbol, why_not, module, modules, grid, block, shared_bytes,
                                   is_cooperative, parameters, parameter_offsets, memory, counts)

namespace {

constexpr size_t most_snapshots = 64;
constexpr size_t most_snapshots_per_kernel = 6;
constexpr size_t most_saved_allocations = 1024;
constexpr uint64_t most_saved_bytes = uint64_t{4} << 30;
// A block of more instructions than this could hold a GPU until its display's watchdog resets it.
constexpr uint64_t most_instructions_per_block = 100'000'000;

// A GPU gives recursion a small fixed stack, and faults past it.
bool is_recursive(const ptx::Kernel& kernel) {
    std::vector<std::set<int>> callees(kernel.routines.size());
    for (const ptx::Call& call : kernel.calls) callees[call.caller].insert(call.callee);
    // Remove the calls of routines that call nothing. Only cycles are left in the end.
    for (size_t removed = 1; removed > 0;) {
        removed = 0;
        for (std::set<int>& called : callees)
            removed +=
                std::erase_if(called, [&](int routine) { return routine < 0 || callees[routine].empty(); });
    }
    return !callees.front().empty();
}

std::string why_kernel_is_unfit(const ptx::Kernel& kernel) {
    if (kernel.uses_textures) return "It uses textures.";
    if (kernel.uses_function_pointers) return "It calls functions through pointers.";
    if (kernel.uses_heap) return "It uses malloc or free.";
    if (kernel.prints) return "It calls printf, and would print again.";
    if (is_recursive(kernel)) return "It is recursive, and could overflow the GPU's stack.";
    return "";
}

std::string why_outcome_is_unfit(const ptx::Launch& launch, const ptx::Outcome& outcome,
                                 const ptx::Counts& total) {
    if (outcome.ending != ptx::Ending::finished || !outcome.findings.empty())
        return "It did not run cleanly.";
    if (outcome.lost_checks) return "It was not fully checked.";
    if (outcome.read_clock) return "It reads the clock, so it could do other work on a GPU.";
    if (outcome.blocks_waited && launch.grid_barrier == 0)
        return "Its blocks wait for each other without a cooperative launch, which can hang a GPU.";
    if (total.instructions / launch.grid.count() > most_instructions_per_block)
        return "Its blocks run so long that the GPU's watchdog could reset it.";
    return "";
}

// Only device and managed allocations can have the same address on a GPU, and the same speed.
std::string why_pointers_are_unfit(const ptx::Memory& memory, const ptx::Launch& launch) {
    const std::vector<ptx::Allocation*> live = memory.live();
    std::vector<const ptx::Allocation*> elsewhere;
    std::vector<std::span<const uint8_t>> holders{launch.parameters};
    for (const ptx::Allocation* allocation : live) {
        const bool is_host =
            allocation->kind == ptx::MemoryKind::pinned || allocation->kind == ptx::MemoryKind::registered;
        if (is_host || !allocation->name.empty()) elsewhere.push_back(allocation);
        if (!is_host) holders.emplace_back(allocation->data.get(), allocation->bytes);
    }
    if (elsewhere.empty()) return "";
    // A pointer may lie outside its array, as for indices that start at 1.
    constexpr uint64_t reach = 1 << 20;
    for (const std::span<const uint8_t> bytes : holders) {
        for (size_t at = 0; at + sizeof(uint64_t) <= bytes.size(); at += sizeof(uint64_t)) {
            uint64_t word = 0;
            std::memcpy(&word, &bytes[at], sizeof word);
            const auto after =
                std::ranges::upper_bound(elsewhere, word + reach, {}, &ptx::Allocation::address);
            if (after == elsewhere.begin()) continue;
            const ptx::Allocation& target = **std::prev(after);
            if (word >= target.address + target.bytes + reach) continue;
            if (target.name.empty()) return "It has a pointer to the host's memory.";
            return fmt::format("It has a pointer into the variable {}.", target.name);
        }
    }
    return "";
}

bool has_initial_value(const ptx::Variable& variable, const ptx::Allocation& storage) {
    const std::span<const uint8_t> bytes(storage.data.get(), storage.bytes);
    return std::ranges::equal(variable.initial, bytes.first(variable.initial.size())) &&
           std::ranges::all_of(bytes.subspan(variable.initial.size()),
                               [](uint8_t byte) { return byte == 0; });
}

// Calls `visit` with each variable of the program that the snapshot holds.
template <class Visit>
void for_each_saved_variable(const ptx::Program& program, Snapshot& snapshot, const Visit& visit) {
    for (size_t module = 0; module < snapshot.modules; ++module) {
        for (const ptx::Variable& variable : program.module(module).variables) {
            const ptx::Allocation* storage = program.storage_of(variable);
            if (storage == nullptr) continue;
            const auto saved = std::ranges::find(snapshot.memory, storage->address, &SavedMemory::address);
            if (saved != snapshot.memory.end())
                visit(*saved, module, variable, has_initial_value(variable, *storage));
        }
    }
}

}  // namespace

std::filesystem::path SnapshotFolder::ptx(size_t module) const {
    return path / fmt::format("module-{}.ptx", module);
}

std::filesystem::path SnapshotFolder::contents(uint64_t launch) const {
    return path / fmt::format("{}.bytes", launch);
}

std::filesystem::path SnapshotFolder::description(uint64_t launch) const {
    return path / fmt::format("{}.json", launch);
}

std::vector<uint64_t> SnapshotFolder::launches() const {
    std::vector<uint64_t> numbers;
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
        if (entry.path().extension() == ".json") numbers.push_back(std::stoull(entry.path().stem().string()));
    }
    std::ranges::sort(numbers);
    return numbers;
}

Snapshot SnapshotFolder::read(uint64_t launch) const {
    return nlohmann::json::parse(std::ifstream(description(launch))).get<Snapshot>();
}

bool SnapshotWriter::is_wanted(const ptx::Launch& launch) {
    if (folder_.path.empty() || saved_launches_ == most_snapshots) return false;
    std::set<Distinction>& seen = seen_[launch.kernel];
    return seen.size() < most_snapshots_per_kernel &&
           seen.emplace(launch.grid, launch.block, launch.shared_bytes, launch.parameters).second;
}

std::string SnapshotWriter::save_contents(const ptx::Memory& memory, uint64_t number, Snapshot& snapshot) {
    std::vector<ptx::Allocation*> saved = memory.live();
    std::erase_if(saved, [](const ptx::Allocation* allocation) {
        return allocation->bytes == 0 || allocation->kind == ptx::MemoryKind::pinned ||
               allocation->kind == ptx::MemoryKind::registered;
    });
    if (saved.size() > most_saved_allocations)
        return fmt::format("The program has more than {} allocations.", most_saved_allocations);
    uint64_t bytes = 0;
    for (const ptx::Allocation* allocation : saved) {
        snapshot.memory.push_back({allocation->address, allocation->bytes, bytes});
        bytes += allocation->bytes;
    }
    std::error_code unknown;
    if (bytes > std::min(most_saved_bytes - saved_bytes_,
                         std::filesystem::space(folder_.path, unknown).available / 2))
        return "There was no room to save its memory.";
    saved_bytes_ += bytes;
    std::ofstream file(folder_.contents(number), std::ios::binary);
    for (const ptx::Allocation* allocation : saved)
        file.write(reinterpret_cast<const char*>(allocation->data.get()),
                   static_cast<std::streamsize>(allocation->bytes));
    return file.flush() ? "" : "Its memory could not be saved.";
}

ptx::Outcome SnapshotWriter::run_launch(ptx::Memory& memory, const ptx::Program& program,
                                        std::span<const std::string_view> texts, size_t module,
                                        const ptx::Launch& launch, const ptx::Options& options) {
    const uint64_t number = launches_++;
    if (!is_wanted(launch)) return ptx::run_launch(memory, launch, options);
    ++saved_launches_;
    for (; saved_texts_ < texts.size(); ++saved_texts_)
        std::ofstream(folder_.ptx(saved_texts_), std::ios::binary) << texts[saved_texts_];
    Snapshot snapshot{.symbol = launch.kernel->symbol,
                      .why_not = why_kernel_is_unfit(*launch.kernel),
                      .module = program.find(module, launch.kernel->symbol).value().module,
                      .modules = texts.size(),
                      .grid = {launch.grid.x, launch.grid.y, launch.grid.z},
                      .block = {launch.block.x, launch.block.y, launch.block.z},
                      .shared_bytes = launch.shared_bytes,
                      .is_cooperative = launch.grid_barrier != 0,
                      .parameters = launch.parameters};
    for (const ptx::Extent& parameter : launch.kernel->parameters)
        snapshot.parameter_offsets.push_back(parameter.offset);
    if (snapshot.why_not.empty()) snapshot.why_not = why_pointers_are_unfit(memory, launch);
    if (snapshot.why_not.empty()) snapshot.why_not = save_contents(memory, number, snapshot);
    for_each_saved_variable(
        program, snapshot,
        [](SavedMemory& saved, size_t owner, const ptx::Variable& variable, bool is_initial) {
            saved.variable = variable.name;
            saved.module = owner;
            saved.is_untouched = is_initial;
        });

    ptx::Outcome outcome = ptx::run_launch(memory, launch, options);

    for_each_saved_variable(program, snapshot,
                            [](SavedMemory& saved, size_t /*owner*/, const ptx::Variable& /*variable*/,
                               bool is_initial) { saved.is_untouched = saved.is_untouched && is_initial; });
    for (const ptx::LineCounts& line : outcome.lines) snapshot.counts += line.counts;
    if (snapshot.why_not.empty()) snapshot.why_not = why_outcome_is_unfit(launch, outcome, snapshot.counts);
    std::ofstream(folder_.description(number))
        << nlohmann::json(snapshot).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return outcome;
}

void write_snapshot(const ptx::SavedLaunch& saved, const SnapshotFolder& folder, unsigned threads) {
    ptx::RestoredLaunch gpu(saved, false);
    const std::vector<std::string_view> texts(saved.modules.begin(), saved.modules.end());
    SnapshotWriter(folder.path.string())
        .run_launch(gpu.memory, gpu.program, texts, saved.module, gpu.launch, {.threads = threads});
}

}  // namespace wg::runtime
