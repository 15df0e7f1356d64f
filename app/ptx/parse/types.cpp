#include "ptx/parse/types.h"

#include <algorithm>
#include <array>

namespace wg::ptx {

std::optional<Type> type_named(std::string_view name) {
    using enum TypeKind;
    static constexpr auto types = std::to_array<Type>({
        b32_type,
        b64_type,
        f32_type,
        f64_type,
        pred_type,
        {"b8", bits, 1},
        {"b16", bits, 2},
        {"b128", bits, 16},
        {"u8", unsigned_integer, 1},
        {"u16", unsigned_integer, 2},
        {"u32", unsigned_integer, 4},
        {"u64", unsigned_integer, 8},
        {"s8", signed_integer, 1},
        {"s16", signed_integer, 2},
        {"s32", signed_integer, 4},
        {"s64", signed_integer, 8},
        {"f16", narrow_float, 2},
        {"f16x2", narrow_float, 4},
        {"bf16", narrow_float, 2},
        {"bf16x2", narrow_float, 4},
        {"tf32", narrow_float, 4},
        {"e4m3x2", narrow_float, 2},
        {"e5m2x2", narrow_float, 2},
    });
    const auto found = std::ranges::find(types, name, &Type::name);
    return found == types.end() ? std::nullopt : std::optional(*found);
}

std::optional<Space> space_named(std::string_view name) {
    if (name == "global") return Space::global;
    // A launch has no clusters here, so a block's cluster is the block itself.
    if (name == "shared" || name == "shared::cta" || name == "shared::cluster") return Space::shared;
    if (name == "local") return Space::local;
    if (name == "const") return Space::constant;
    if (name == "param" || name == "param::entry" || name == "param::func") return Space::param;
    return std::nullopt;
}

}  // namespace wg::ptx
