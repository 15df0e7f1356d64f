#include "backends/vulkan/user_shader/uniforms.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/error.h"
#include "core/text.h"

namespace wg {
namespace {

using Numbers = std::vector<double>;

// Shadertoy has iTime, The Book of Shaders u_time, GLSL Sandbox time, and others uTime or Time.
std::optional<Numbers> value_by_name(const UniformMember& member, const Moment& now) {
    const std::string name = replaced(lower_case(member.name), "_", "");
    const auto is = [&](const std::string& word) {
        return name == word || name == "i" + word || name == "u" + word;
    };
    const double width = now.size.width;
    const double height = now.size.height;
    double x = 0;
    double y = 0;
    if (now.mouse)
        std::tie(x, y) = std::pair(now.mouse->x, now.is_y_up ? height - 1 - now.mouse->y : now.mouse->y);
    if (is("time") || is("globaltime")) return Numbers{now.seconds};
    if (is("resolution")) return Numbers{width, height, 1};
    if (name == "mouse") return Numbers{x / width, y / height};
    if (is("mouse")) return Numbers{x, y, x, y};
    if (name == "iframe" || name == "uframe") return Numbers{static_cast<double>(now.frame)};
    if (name == "idate" || name == "udate") return Numbers{2000, 0, 1, now.seconds};
    if (is("timedelta") || is("deltatime") || name == "udelta") return Numbers{1.0 / shader_frame_rate};
    if (name == "iframerate") return Numbers{shader_frame_rate};
    if (name == "isamplerate") return Numbers{44'100};
    if (name == "ichanneltime") return Numbers{};
    if (name == "surfacesize") return Numbers{width / height, 1};
    return std::nullopt;
}

std::optional<Numbers> value_in(const UniformValues& values, const UniformMember& member) {
    const auto found = values.find(member.name);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Numbers> automatic_value(const UniformMember& member, const UniformSources& sources) {
    const std::optional<Numbers> size = value_in(sources.textures, member);
    return size ? size : value_by_name(member, sources.moment);
}

std::optional<Numbers> given_value(const UniformMember& member, const UniformSources& sources) {
    if (std::optional<Numbers> set = value_in(sources.set, member)) {
        if (set->size() != member.offsets.size())
            throw InputError("The uniform {} takes {}, and the setting uniforms gives it {}.", member.name,
                             count_of(std::ssize(member.offsets), "number"), set->size());
        return set;
    }
    const std::optional<Numbers> automatic = automatic_value(member, sources);
    return automatic ? automatic : value_in(sources.initial, member);
}

uint32_t word_of(double value, NumberKind kind) {
    if (kind == NumberKind::real) return std::bit_cast<uint32_t>(static_cast<float>(value));
    return static_cast<uint32_t>(static_cast<int64_t>(std::clamp<double>(value, INT32_MIN, UINT32_MAX)));
}

}  // namespace

void write_uniforms(std::span<std::byte> block, const std::vector<UniformMember>& members,
                    const UniformSources& sources) {
    std::ranges::fill(block, std::byte{});
    for (const UniformMember& member : members) {
        const Numbers values = given_value(member, sources).value_or(Numbers());
        for (size_t i = 0; i < std::min(values.size(), member.offsets.size()); ++i) {
            const uint32_t word = word_of(values[i], member.kind);
            std::memcpy(&block[member.offsets[i]], &word, sizeof word);
        }
    }
}

void list_uniforms(std::vector<ShaderUniform>& listed, const std::vector<UniformMember>& members,
                   const UniformSources& sources) {
    using Kind = ShaderUniform::Kind;
    for (const UniformMember& member : members) {
        if ((automatic_value(member, sources) && !sources.set.contains(member.name)) ||
            std::ranges::count(listed, member.name, &ShaderUniform::name) > 0)
            continue;
        const std::optional<Numbers> given = given_value(member, sources);
        listed.push_back({member.name,
                          member.is_truth                   ? Kind::truth
                          : member.kind == NumberKind::real ? Kind::real
                                                            : Kind::whole,
                          given.value_or(Numbers(member.offsets.size())), !given});
    }
}

}  // namespace wg
