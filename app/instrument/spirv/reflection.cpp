#include "instrument/spirv/reflection.h"

#include <spirv-tools/optimizer.hpp>

#include <algorithm>
#include <bit>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "instrument/spirv/declarations.h"

namespace wg {
namespace {

using Statement = Declarations::Statement;
using Decoration = spv::Decoration;

constexpr uint64_t most_uniform_bytes = 65'536;
constexpr uint64_t most_variable_bytes = 262'144;
constexpr uint32_t most_varying_locations = 16;  // the number that Vulkan guarantees

// These need nothing beyond what Warpglass asks of a device. Pointers into memory could not be kept in
// bounds.
void require_capability(spv::Capability capability) {
    using enum spv::Capability;
    constexpr std::array allowed{Shader,
                                 Matrix,
                                 Geometry,
                                 ImageQuery,
                                 DerivativeControl,
                                 StorageImageExtendedFormats,
                                 StorageImageWriteWithoutFormat,
                                 GroupNonUniform,
                                 GroupNonUniformVote,
                                 GroupNonUniformArithmetic,
                                 GroupNonUniformBallot,
                                 GroupNonUniformShuffle,
                                 GroupNonUniformShuffleRelative,
                                 GroupNonUniformQuad};
    static const std::map<spv::Capability, const char*> named{
        {Float64, "doubles"},
        {Int64, "64-bit integers"},
        {Float16, "16-bit floats"},
        {Int16, "16-bit integers"},
        {Int8, "8-bit integers"},
        {PhysicalStorageBufferAddresses, "buffer references"},
        {RuntimeDescriptorArray, "an array of resources with no length"},
        {InputAttachment, "an input attachment"},
        {Sampled1D, "a 1D texture"},
        {Image1D, "a 1D image"},
        {SampledBuffer, "a texel buffer"},
        {ImageBuffer, "a texel buffer"},
        {SampledCubeArray, "an array of cube maps"},
        {SampleRateShading, "shading per sample"},
        {RayQueryKHR, "ray queries"}};
    if (std::ranges::count(allowed, capability) > 0) return;
    const auto found = named.find(capability);
    throw InputError("This shader uses {}, which Warpglass does not run.",
                     found != named.end()
                         ? found->second
                         : fmt::format("SPIR-V capability {}", static_cast<uint32_t>(capability)));
}

NumberKind number_kind(const Statement& scalar) {
    if (scalar.op == spv::Op::OpTypeFloat) return NumberKind::real;
    return scalar.op == spv::Op::OpTypeInt && scalar.operands[2] != 0 ? NumberKind::whole
                                                                      : NumberKind::natural;
}

// A block with no instance name goes by its type's.
std::string resource_name(const Declarations& module, const Statement& variable) {
    const std::string name = module.name(variable.operands[1]);
    return name.empty() ? module.name(module.pointee(variable)) : name;
}

// The indices with which the code reaches into a variable. One that is not a constant may have any value.
struct Access {
    std::vector<std::optional<uint32_t>> indices;
    bool is_compared = false;

    bool reaches(const std::vector<uint32_t>& path) const {
        for (size_t i = 0; i < std::min(path.size(), indices.size()); ++i) {
            if (indices[i].value_or(path[i]) != path[i]) return false;
        }
        return true;
    }
    auto operator<=>(const Access&) const = default;
};

// GLSL stores a bool as a uint, and compares it with zero right after each load.
bool loads_truth(std::span<const Statement> after) {
    return after.size() > 2 && after[1].op == spv::Op::OpLoad && after[2].op == spv::Op::OpINotEqual;
}

std::map<uint32_t, std::set<Access>> accesses_by_variable(const Declarations& module) {
    using enum spv::Op;
    std::map<uint32_t, std::set<Access>> all;
    for (size_t i = 0; i < module.statements.size(); ++i) {
        const auto& [op, words] = module.statements[i];
        if (op == OpLoad || op == OpArrayLength || op == OpImageTexelPointer) all[words[2]].emplace();
        if (op == OpStore) all[words[0]].emplace();
        if (op == OpFunctionCall) {
            for (const uint32_t argument : words.subspan(3)) all[argument].emplace();
        }
        if (op != OpAccessChain && op != OpInBoundsAccessChain) continue;
        Access access{.is_compared = loads_truth(std::span(module.statements).subspan(i))};
        for (const uint32_t index : words.subspan(3)) access.indices.push_back(module.constant(index));
        all[words[2]].insert(std::move(access));
    }
    return all;
}

// Walks through the type of a block, by its offsets and strides.
class BlockLayout {
public:
    BlockLayout(const Declarations& module, const std::set<Access>& accesses)
        : module_(module), accesses_(accesses) {}

    struct Position {
        uint32_t offset = 0;
        uint32_t matrix_stride = 0;
        bool is_row_major = false;
    };

    uint64_t bytes(uint32_t type, const Position& at) const {
        using enum spv::Op;
        const Statement& declared = module_[type];
        if (declared.op == OpTypeRuntimeArray) return 0;
        if (declared.op == OpTypeArray) return uint64_t{module_.length(declared)} * stride(type);
        if (declared.op == OpTypeMatrix)
            return uint64_t{at.matrix_stride} *
                   (at.is_row_major ? module_[declared.operands[1]] : declared).operands[2];
        if (declared.op != OpTypeStruct) return module_.packed_bytes(type);
        uint64_t end = 0;
        for (uint32_t i = 0; i + 1 < declared.operands.size(); ++i) {
            const Position inner = member(type, i, 0);
            end = std::max(end, inner.offset + bytes(declared.operands[i + 1], inner));
        }
        return end;
    }

    uint32_t stride(uint32_t array) const {
        return module_.decoration(array, Decoration::ArrayStride).value_or(0);
    }

    void add_members(std::vector<UniformMember>& members, uint32_t type, const std::string& name,
                     const Position& at) {
        const auto reaches = [&](const Access& access) { return access.reaches(path_); };
        if (std::ranges::none_of(accesses_, reaches)) return;
        const Statement& declared = module_[type];
        if (!has_structs(type)) {
            UniformMember& added = members.emplace_back(UniformMember{name});
            add_numbers(added, type, at, sizeof(uint32_t));
            added.is_truth = added.kind == NumberKind::natural && added.offsets.size() == 1 &&
                             std::ranges::all_of(accesses_, [&](const Access& each) {
                                 return each.is_compared || !reaches(each);
                             });
            return;
        }
        const bool is_struct = declared.op == spv::Op::OpTypeStruct;
        const size_t count = is_struct ? declared.operands.size() - 1 : module_.length(declared);
        for (uint32_t i = 0; i < count; ++i) {
            path_.push_back(i);
            if (is_struct) {
                add_members(members, declared.operands[i + 1],
                            (name.empty() ? "" : name + ".") + module_.name(type, i),
                            member(type, i, at.offset));
            } else {
                add_members(members, declared.operands[1], fmt::format("{}[{}]", name, i),
                            {at.offset + i * stride(type)});
            }
            path_.pop_back();
        }
    }

private:
    Position member(uint32_t type, uint32_t index, uint32_t base) const {
        return {base + module_.decoration(type, Decoration::Offset, index).value_or(0),
                module_.decoration(type, Decoration::MatrixStride, index).value_or(0),
                module_.decoration(type, Decoration::RowMajor, index).has_value()};
    }

    bool has_structs(uint32_t type) const {
        const Statement& declared = module_[type];
        return declared.op == spv::Op::OpTypeArray ? has_structs(declared.operands[1])
                                                   : declared.op == spv::Op::OpTypeStruct;
    }

    // `step` is the distance between a vector's components.
    void add_numbers(UniformMember& to, uint32_t type, Position at, uint32_t step) const {
        using enum spv::Op;
        const Statement& declared = module_[type];
        if (declared.op != OpTypeArray && declared.op != OpTypeMatrix && declared.op != OpTypeVector) {
            to.kind = number_kind(declared);
            return to.offsets.push_back(at.offset);
        }
        uint32_t inner_step = sizeof(uint32_t);
        if (declared.op == OpTypeArray) step = stride(type);
        if (declared.op == OpTypeMatrix) (at.is_row_major ? inner_step : step) = at.matrix_stride;
        const uint32_t count = declared.op == OpTypeArray ? module_.length(declared) : declared.operands[2];
        for (uint32_t i = 0; i < count; ++i, at.offset += step)
            add_numbers(to, declared.operands[1], at, inner_step);
    }

    const Declarations& module_;
    const std::set<Access>& accesses_;
    std::vector<uint32_t> path_;
};

void describe_block(ShaderResource& resource, const Declarations& module, uint32_t type,
                    const std::set<Access>& accesses) {
    if (resource.count > 1)
        throw InputError("{} is an array of blocks, which Warpglass does not bind.", resource.name);
    BlockLayout layout(module, accesses);
    resource.bytes = layout.bytes(type, {});
    if (resource.kind == ShaderResource::Kind::buffer) {
        const uint32_t last = module[type].operands.back();
        if (module[last].op == spv::Op::OpTypeRuntimeArray) resource.element_bytes = layout.stride(last);
        return;
    }
    if (resource.bytes > most_uniform_bytes)
        throw InputError("This shader has {} of uniforms in one block, and Warpglass binds at most {}.",
                         size_text(resource.bytes), size_text(most_uniform_bytes));
    layout.add_members(resource.members, type, "", {});
}

void describe_image(ShaderResource& resource, const Declarations& module, const Statement& image) {
    using Shape = ShaderResource::Shape;
    enum Operand { sampled_type = 1, dimensions, depth, arrayed, multisampled, sampled, format };
    const std::span<const uint32_t> words = image.operands;
    const auto dim = static_cast<spv::Dim>(words[dimensions]);
    if (words[sampled] == 2) resource.kind = ShaderResource::Kind::storage_image;
    resource.shape = dim == spv::Dim::Cube    ? Shape::cube
                     : dim == spv::Dim::Dim3D ? Shape::volume
                     : words[arrayed] != 0    ? Shape::layers
                                              : Shape::flat;
    resource.numbers = number_kind(module[words[sampled_type]]);
    resource.format = words[format];
    const char* refused = words[depth] == 1          ? "a shadow map"
                          : words[multisampled] != 0 ? "a multisampled texture"
                          : words[sampled] == 2 && resource.shape != Shape::flat
                              ? "a storage image that is not 2D"
                              : nullptr;
    if (refused != nullptr)
        throw InputError("{} is {}, which Warpglass does not bind.", resource.name, refused);
}

ShaderResource resource_of(const Declarations& module, const Statement& variable,
                           const std::set<Access>& accesses) {
    using enum spv::Op;
    using Kind = ShaderResource::Kind;
    constexpr uint32_t most_in_array = 64;
    ShaderResource resource{.name = resource_name(module, variable)};
    uint32_t type = module.pointee(variable);
    if (module[type].op == OpTypeArray) {
        resource.count = module.length(module[type]);
        type = module[type].operands[1];
    }
    if (resource.count > most_in_array)
        throw InputError("{} has {} elements, and Warpglass binds at most {}.", resource.name, resource.count,
                         most_in_array);
    const Statement& declared = module[type];
    const auto storage = static_cast<spv::StorageClass>(variable.operands[2]);
    if (declared.op == OpTypeStruct && storage != spv::StorageClass::UniformConstant) {
        if (storage == spv::StorageClass::PushConstant) resource.kind = Kind::push_constants;
        if (storage == spv::StorageClass::StorageBuffer || module.decoration(type, Decoration::BufferBlock))
            resource.kind = Kind::buffer;
        describe_block(resource, module, type, accesses);
    } else if (declared.op == OpTypeSampler) {
        resource.kind = Kind::sampler;
    } else if (declared.op == OpTypeImage || declared.op == OpTypeSampledImage) {
        resource.kind = declared.op == OpTypeImage ? Kind::image_alone : Kind::texture;
        resource.is_read_only = module.decoration(variable.operands[1], Decoration::NonWritable).has_value();
        describe_image(resource, module,
                       declared.op == OpTypeImage ? declared : module[declared.operands[1]]);
    } else {
        throw InputError("{} has a type that Warpglass does not bind.", resource.name);
    }
    return resource;
}

// Returns the location after the last one that the type takes.
uint32_t add_varyings(std::vector<Varying>& varyings, const Declarations& module, uint32_t type,
                      const std::string& name, uint32_t location) {
    using enum spv::Op;
    const Statement& declared = module[type];
    if (declared.op == OpTypeStruct) {
        for (uint32_t i = 0; i + 1 < declared.operands.size(); ++i)
            location = add_varyings(varyings, module, declared.operands[i + 1], module.name(type, i),
                                    module.decoration(type, Decoration::Location, i).value_or(location));
        return location;
    }
    if (declared.op == OpTypeArray || declared.op == OpTypeMatrix) {
        for (uint32_t i = declared.op == OpTypeArray ? module.length(declared) : declared.operands[2]; i > 0;
             --i)
            location = add_varyings(varyings, module, declared.operands[1], name, location);
        return location;
    }
    if (location >= most_varying_locations || std::ranges::count(varyings, location, &Varying::location) > 0)
        throw InputError("The input {} needs a location of its own, below {}.", name, most_varying_locations);
    const bool is_vector = declared.op == OpTypeVector;
    varyings.push_back({name, location, number_kind(is_vector ? module[declared.operands[1]] : declared),
                        is_vector ? declared.operands[2] : 1});
    return location + 1;
}

bool is_bound(const Statement& variable) {
    using enum spv::StorageClass;
    const auto storage = static_cast<spv::StorageClass>(variable.operands[2]);
    return storage == UniformConstant || storage == Uniform || storage == StorageBuffer ||
           storage == PushConstant;
}

void add_variable(ShaderInterface& found, const Declarations& module, const Statement& variable) {
    using enum spv::StorageClass;
    const uint32_t id = variable.operands[1];
    const uint32_t type = module.pointee(variable);
    const auto storage = static_cast<spv::StorageClass>(variable.operands[2]);
    const auto location = module.decoration(id, Decoration::Location);
    if (storage == Input && (location || module.decoration(type, Decoration::Location, 0)))
        add_varyings(found.varyings, module, type, module.name(id), location.value_or(0));
    if (storage == Output && location > 0U) found.other_outputs.push_back(module.name(id));
    if (storage == Workgroup) found.shared_bytes += module.packed_bytes(type);
    if ((storage == Function || storage == Private) && module.packed_bytes(type) > most_variable_bytes)
        throw InputError("The variable {} takes {} in each lane, and Warpglass allows {}.", module.name(id),
                         size_text(module.packed_bytes(type)), size_text(most_variable_bytes));
}

bool orders_memory(const Statement& each) {
    using enum spv::Op;
    if (each.op != OpDecorate && each.op != OpMemberDecorate)
        return each.op >= OpAtomicLoad && each.op <= OpAtomicXor;
    const auto decoration = static_cast<Decoration>(each.operands[each.op == OpDecorate ? 1 : 2]);
    return decoration == Decoration::Coherent || decoration == Decoration::Volatile;
}

std::optional<Shape3> workgroup_in(const Declarations& module, const Statement& each) {
    const auto side = [](uint32_t number) {
        return static_cast<int>(std::min<uint32_t>(number, UINT16_MAX));
    };
    const std::span<const uint32_t> words = each.operands;
    if (each.op == spv::Op::OpExecutionMode &&
        words[1] == static_cast<uint32_t>(spv::ExecutionMode::LocalSize))
        return Shape3{side(words[2]), side(words[3]), side(words[4])};
    // This constant comes later, and takes precedence.
    if (each.op != spv::Op::OpConstantComposite || module.decoration(words[1], Decoration::BuiltIn) !=
                                                       static_cast<uint32_t>(spv::BuiltIn::WorkgroupSize))
        return std::nullopt;
    const auto given = [&](size_t index) { return side(module.constant(words[index]).value_or(1)); };
    return Shape3{given(2), given(3), given(4)};
}

void add_constant(std::vector<double>& values, const Declarations& module, uint32_t id) {
    const Statement& constant = module[id];
    if (constant.op == spv::Op::OpConstantComposite) {
        for (const uint32_t part : constant.operands.subspan(2)) add_constant(values, module, part);
        return;
    }
    const uint32_t word = module.constant(id).value_or(constant.op == spv::Op::OpConstantTrue ? 1 : 0);
    switch (number_kind(module[constant.operands[0]])) {
        case NumberKind::real: return values.push_back(std::bit_cast<float>(word));
        case NumberKind::whole: return values.push_back(std::bit_cast<int32_t>(word));
        case NumberKind::natural: return values.push_back(word);
    }
}

std::vector<uint32_t> after_passes(const std::vector<uint32_t>& code, const std::vector<std::string>& flags) {
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
    std::string complaint;
    optimizer.SetMessageConsumer(
        [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { complaint = text; });
    std::vector<uint32_t> changed;
    if (!optimizer.RegisterPassesFromFlags(flags) || !optimizer.Run(code.data(), code.size(), &changed))
        throw InputError("Vulkan cannot run this shader: {}", complaint);
    return changed;
}

}  // namespace

ShaderInterface interface_of(const std::vector<uint32_t>& code) {
    using enum spv::Op;
    const Declarations module(code);
    const std::map<uint32_t, std::set<Access>> accesses = accesses_by_variable(module);
    ShaderInterface found;
    std::multimap<std::pair<uint32_t, uint32_t>, ShaderResource> by_binding;
    for (const Statement& each : module.statements) {
        if (each.op == OpCapability) require_capability(static_cast<spv::Capability>(each.operands[0]));
        if (each.op == OpEntryPoint) found.entry = each.text(2);
        if (each.op == OpString) found.files.push_back(each.text(1));
        // The probes find their own functions by name, so this one could take the place of the loop guard.
        if (each.op == OpFunction && module.name(each.operands[1]).starts_with("wg_"))
            throw InputError(
                "Warpglass keeps names that begin with wg_ for its own functions. Rename yours.");
        if (const auto workgroup = workgroup_in(module, each)) found.workgroup = workgroup;
        found.has_loops |= each.op == OpLoopMerge;
        found.has_atomics |= orders_memory(each);
        if (each.op != OpVariable) continue;
        add_variable(found, module, each);
        const uint32_t id = each.operands[1];
        if (is_bound(each) && accesses.contains(id))
            by_binding.emplace(std::pair(module.decoration(id, Decoration::DescriptorSet).value_or(0),
                                         module.decoration(id, Decoration::Binding).value_or(0)),
                               resource_of(module, each, accesses.at(id)));
    }
    for (auto& [binding, resource] : by_binding) found.resources.push_back(std::move(resource));
    return found;
}

std::vector<uint32_t> with_bindings(std::vector<uint32_t> code,
                                    const std::vector<ShaderResource>& resources) {
    const Declarations module(code);
    for (const auto& [op, words] : module.statements) {
        if (op != spv::Op::OpDecorate) continue;
        const auto decoration = static_cast<Decoration>(words[1]);
        if (decoration != Decoration::Binding && decoration != Decoration::DescriptorSet) continue;
        const auto found =
            std::ranges::find(resources, resource_name(module, module[words[0]]), &ShaderResource::name);
        if (found == resources.end()) continue;
        code[&words[2] - code.data()] =
            decoration == Decoration::Binding ? found - resources.begin() : user_descriptor_set;
    }
    return code;
}

std::vector<uint32_t> with_clamped_indices(const std::vector<uint32_t>& code) {
    return after_passes(code, {"--graphics-robust-access"});
}

std::vector<uint32_t> with_default_constants(const std::vector<uint32_t>& code) {
    const auto is_special = [](const Statement& each) {
        return each.op >= spv::Op::OpSpecConstantTrue && each.op <= spv::Op::OpSpecConstantOp;
    };
    if (std::ranges::none_of(Declarations(code).statements, is_special)) return code;
    return after_passes(code, {"--freeze-spec-const", "--fold-spec-const-op-composite"});
}

std::map<std::string, std::vector<double>> initial_values(const std::vector<uint32_t>& code) {
    const Declarations module(code);
    std::map<std::string, std::vector<double>> values;
    for (const Statement& each : module.statements) {
        if (each.op == spv::Op::OpVariable && is_bound(each) && each.operands.size() > 3)
            add_constant(values[module.name(each.operands[1])], module, each.operands[3]);
    }
    return values;
}

}  // namespace wg
