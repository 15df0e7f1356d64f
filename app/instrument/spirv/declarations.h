#pragma once

#include <glslang/SPIRV/spirv.hpp11>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wg {

// An index of a SPIR-V module's types, constants, variables, names and decorations. It points into the code.
class Declarations {
public:
    struct Statement {
        spv::Op op;
        std::span<const uint32_t> operands;

        std::string text(size_t first) const;
    };
    static constexpr uint32_t whole = UINT32_MAX;  // in place of a member's number

    explicit Declarations(const std::vector<uint32_t>& code);

    const Statement& operator[](uint32_t id) const { return by_id_.at(id); }
    std::string name(uint32_t id, uint32_t member = whole) const;
    // Returns the decoration's first operand, or 0 if it has none.
    std::optional<uint32_t> decoration(uint32_t id, spv::Decoration which, uint32_t member = whole) const;
    // Returns the first word of a scalar constant.
    std::optional<uint32_t> constant(uint32_t id) const;
    // An array's length. Throws InputError if it is computed from specialisation constants.
    uint32_t length(const Statement& array) const;
    uint32_t pointee(const Statement& variable) const { return (*this)[variable.operands[0]].operands[2]; }
    // The size with no padding. It stops growing far above any device's limits.
    uint64_t packed_bytes(uint32_t type) const;

    std::vector<Statement> statements;

private:
    std::map<uint32_t, Statement> by_id_;
    std::map<std::pair<uint32_t, uint32_t>, std::string> names_;
    std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> decorations_;
    mutable std::map<uint32_t, uint64_t> packed_bytes_;
};

}  // namespace wg
