#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "ptx/counts.h"
#include "ptx/saved_launch.h"

// A snapshot holds all that a launch needs, so that a GPU can repeat the launch without the program's main.
namespace wg::runtime {

struct SavedMemory {
    uint64_t address = 0;
    uint64_t bytes = 0;
    uint64_t offset = 0;   // in the file of contents
    std::string variable;  // its name in the PTX; empty for an allocation
    size_t module = 0;     // that defines the variable
    // A variable that has its initial value both before and after the launch.
    bool is_untouched = false;
};

struct Snapshot {
    std::string symbol;
    std::string why_not;  // a whole sentence, if the launch must not be repeated on a GPU
    size_t module = 0;    // that defines the kernel
    size_t modules = 0;
    std::array<uint32_t, 3> grid{};
    std::array<uint32_t, 3> block{};
    uint32_t shared_bytes = 0;
    bool is_cooperative = false;
    std::vector<uint8_t> parameters;
    std::vector<uint32_t> parameter_offsets;
    std::vector<SavedMemory> memory;  // in order of address
    ptx::Counts counts;               // of the whole launch
};

// The files in Settings::snapshot_folder. Launches are numbered from 0, in the order of their messages.
struct SnapshotFolder {
    std::filesystem::path path;

    std::filesystem::path ptx(size_t module) const;
    std::filesystem::path contents(uint64_t launch) const;
    std::filesystem::path description(uint64_t launch) const;
    // The launches that have a snapshot, in order.
    std::vector<uint64_t> launches() const;
    // Throws std::exception if the file is damaged.
    Snapshot read(uint64_t launch) const;
};

// Saves the first few different launches of each kernel. Not thread-safe.
class SnapshotWriter {
public:
    // With no folder, nothing is saved.
    explicit SnapshotWriter(const std::string& folder = "") : folder_{folder} {}

    // Calls ptx::run_launch(), and saves what the launch began with. Call it once for each Launched message.
    // `texts` has the PTX of each of the program's modules, and `module` is the one given to
    // Program::kernel().
    ptx::Outcome run_launch(ptx::Memory& memory, const ptx::Program& program,
                            std::span<const std::string_view> texts, size_t module, const ptx::Launch& launch,
                            const ptx::Options& options);

private:
    // The grid, the block, the dynamic shared memory and the parameters.
    using Distinction = std::tuple<ptx::Dim3, ptx::Dim3, uint32_t, std::vector<uint8_t>>;

    bool is_wanted(const ptx::Launch& launch);
    // Returns why it could not, or empty text.
    std::string save_contents(const ptx::Memory& memory, uint64_t number, Snapshot& snapshot);

    SnapshotFolder folder_;
    uint64_t launches_ = 0;
    size_t saved_launches_ = 0;
    size_t saved_texts_ = 0;
    uint64_t saved_bytes_ = 0;
    std::map<const ptx::Kernel*, std::set<Distinction>> seen_;
};

// Runs a saved launch on the model, with all checks, and writes it to the folder as launch 0. Throws
// InputError.
void write_snapshot(const ptx::SavedLaunch& saved, const SnapshotFolder& folder, unsigned threads);

}  // namespace wg::runtime
