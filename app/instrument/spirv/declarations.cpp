#include "instrument/spirv/declarations.h"

#include <algorithm>

#include "core/error.h"

namespace wg {

std::string Declarations::Statement::text(size_t first) const {
    const std::span<const std::byte> bytes = std::as_bytes(operands.subspan(first));
    const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return std::string(all.substr(0, all.find('\0')));
}

Declarations::Declarations(const std::vector<uint32_t>& code) {
    using enum spv::Op;
    constexpr size_t first_word = 5;
    for (size_t at = first_word; at < code.size(); at += code[at] >> spv::WordCountShift) {
        const Statement& each = statements.emplace_back(
            Statement{static_cast<spv::Op>(code[at] & spv::OpCodeMask),
                      std::span(code).subspan(at + 1, (code[at] >> spv::WordCountShift) - 1)});
        const std::span<const uint32_t> words = each.operands;
        if (each.op == OpName) {
            names_[{words[0], whole}] = each.text(1);
        } else if (each.op == OpMemberName) {
            names_[{words[0], words[1]}] = each.text(2);
        } else if (each.op == OpDecorate) {
            decorations_[{words[0], whole, words[1]}] = words.size() > 2 ? words[2] : 0;
        } else if (each.op == OpMemberDecorate) {
            decorations_[{words[0], words[1], words[2]}] = words.size() > 3 ? words[3] : 0;
        } else if (each.op >= OpTypeVoid && each.op <= OpTypeFunction) {
            by_id_.emplace(words[0], each);
        } else if ((each.op >= OpConstantTrue && each.op <= OpSpecConstantOp) || each.op == OpVariable) {
            by_id_.emplace(words[1], each);
        }
    }
}

std::string Declarations::name(uint32_t id, uint32_t member) const {
    const auto found = names_.find({id, member});
    return found == names_.end() ? "" : found->second;
}

std::optional<uint32_t> Declarations::decoration(uint32_t id, spv::Decoration which, uint32_t member) const {
    const auto found = decorations_.find({id, member, static_cast<uint32_t>(which)});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint32_t> Declarations::constant(uint32_t id) const {
    const auto found = by_id_.find(id);
    if (found == by_id_.end() || found->second.op != spv::Op::OpConstant) return std::nullopt;
    return found->second.operands[2];
}

uint32_t Declarations::length(const Statement& array) const {
    const std::optional<uint32_t> count = constant(array.operands[2]);
    if (!count)
        throw InputError(
            "An array's length is computed from a specialisation constant. Make that an ordinary constant.");
    return *count;
}

uint64_t Declarations::packed_bytes(uint32_t type) const {
    using enum spv::Op;
    constexpr uint64_t most = UINT32_MAX;
    if (const auto known = packed_bytes_.find(type); known != packed_bytes_.end()) return known->second;
    const Statement& declared = (*this)[type];
    uint64_t bytes = sizeof(uint32_t);
    if (declared.op == OpTypeVector || declared.op == OpTypeMatrix) {
        bytes = declared.operands[2] * packed_bytes(declared.operands[1]);
    } else if (declared.op == OpTypeArray) {
        bytes = length(declared) * packed_bytes(declared.operands[1]);
    } else if (declared.op == OpTypeStruct) {
        bytes = 0;
        for (const uint32_t member : declared.operands.subspan(1)) bytes += packed_bytes(member);
    }
    return packed_bytes_[type] = std::min(bytes, most);
}

}  // namespace wg
