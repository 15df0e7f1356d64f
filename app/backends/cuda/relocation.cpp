#include "backends/cuda/relocation.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "core/error.h"
#include "ptx/addresses.h"

namespace wg::cuda {
namespace {

constexpr size_t pointer_bytes = sizeof(uint64_t);

uint64_t word_at(const void* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

// The index of the memory that `word` may point to. A pointer may lie outside its array, as for indices that
// start at 1.
std::optional<size_t> target_of(const std::vector<runtime::SavedMemory>& memory, uint64_t word) {
    constexpr uint64_t reach = 1 << 20;
    if (word < ptx::device_start || word >= ptx::device_end) return std::nullopt;
    const auto after = std::ranges::upper_bound(memory, word + reach, {}, &runtime::SavedMemory::address);
    if (after == memory.begin() || word >= after[-1].address + after[-1].bytes + reach) return std::nullopt;
    return after - memory.begin() - 1;
}

[[noreturn]] void throw_immovable(std::string_view what) {
    throw DeviceError("{}, and this driver cannot give memory the addresses that it had in the model.", what);
}

}  // namespace

void require_no_stored_pointers(const runtime::Snapshot& snapshot, std::string_view contents) {
    for (const runtime::SavedMemory& saved : snapshot.memory) {
        const std::string_view bytes =
            contents.substr(std::min<uint64_t>(saved.offset, contents.size()), saved.bytes);
        for (size_t at = 0; at + pointer_bytes <= bytes.size(); at += pointer_bytes) {
            if (target_of(snapshot.memory, word_at(&bytes[at])))
                throw_immovable("Its memory seems to hold pointers");
        }
    }
}

void relocate(runtime::Snapshot& snapshot, std::span<const uint64_t> addresses) {
    const std::vector<uint32_t>& offsets = snapshot.parameter_offsets;
    for (size_t i = 0; i < offsets.size(); ++i) {
        // Two small parameters side by side are no pointer, whatever they look like.
        const size_t end = i + 1 < offsets.size() ? offsets[i + 1] : snapshot.parameters.size();
        for (size_t at = ptx::aligned_up(offsets[i], pointer_bytes); at + pointer_bytes <= end;
             at += pointer_bytes) {
            const uint64_t word = word_at(&snapshot.parameters[at]);
            const std::optional<size_t> target = target_of(snapshot.memory, word);
            if (!target) continue;
            // Any other value is as likely to be a struct of two numbers.
            if (word != snapshot.memory[*target].address)
                throw_immovable("A parameter seems to point elsewhere than to the start of an array");
            std::memcpy(&snapshot.parameters[at], &addresses[*target], pointer_bytes);
        }
    }
    for (size_t i = 0; i < addresses.size(); ++i) snapshot.memory[i].address = addresses[i];
}

}  // namespace wg::cuda
