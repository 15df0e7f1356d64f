#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "core/hash.h"
#include "core/task.h"

namespace wg::importing {

// A hash table that numbers distinct values in order of first appearance. Values are compared as bytes, so
// they must have no padding. For millions of vertices, std::unordered_map takes several times the memory.
template <class Value>
class Numbering {
public:
    uint32_t number_of(const Value& value) {
        if (2 * values_.size() >= slots_.size()) grow();
        uint32_t& slot = slot_of(value);
        if (slot == empty) {
            slot = static_cast<uint32_t>(values_.size());
            values_.push_back(value);
        }
        return slot;
    }

    const Value& operator[](uint32_t number) const { return values_[number]; }

    std::vector<Value> values() && {
        slots_ = std::vector<uint32_t>();
        return std::move(values_);
    }

private:
    static constexpr uint32_t empty = UINT32_MAX;

    uint32_t& slot_of(const Value& value) {
        const auto bytes = std::as_bytes(std::span(&value, 1));
        for (uint64_t at = hash_bytes(bytes);; ++at) {
            uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == empty || std::memcmp(std::as_bytes(std::span(&values_[slot], 1)).data(), bytes.data(),
                                             bytes.size()) == 0)
                return slot;
        }
    }

    void grow() {
        throw_if_cancelled();
        slots_.assign(2 * slots_.size(), empty);
        for (uint32_t number = 0; number < values_.size(); ++number) slot_of(values_[number]) = number;
    }

    std::vector<Value> values_;
    std::vector<uint32_t> slots_ = std::vector<uint32_t>(16, empty);  // the size is a power of two
};

}  // namespace wg::importing
