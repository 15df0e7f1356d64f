#include "instrument/spirv/spirv_module.h"

#include <spirv-tools/libspirv.hpp>

#include <algorithm>
#include <span>
#include <utility>

#include "core/error.h"

namespace wg::spirv {
namespace {

constexpr size_t header_words = 5;
constexpr size_t id_bound = 3;

Instruction instruction_of(const spv_parsed_instruction_t& parsed) {
    Instruction read{static_cast<Op>(parsed.opcode),
                     {parsed.words + 1, parsed.words + parsed.num_words},
                     parsed.type_id,
                     parsed.result_id};
    for (const spv_parsed_operand_t& operand : std::span(parsed.operands, parsed.num_operands)) {
        if (operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_TYPE_ID ||
            operand.type == SPV_OPERAND_TYPE_SCOPE_ID || operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID)
            read.inputs.push_back(operand.offset - 1);
    }
    return read;
}

Code instructions_of(const Spirv& code) {
    Code all;
    const bool is_parsed =
        spvtools::SpirvTools(SPV_ENV_VULKAN_1_3)
            .Parse(
                code, [](spv_endianness_t, const spv_parsed_header_t&) { return SPV_SUCCESS; },
                [&](const spv_parsed_instruction_t& parsed) {
                    all.push_back(instruction_of(parsed));
                    return SPV_SUCCESS;
                });
    if (!is_parsed) throw InputError("The compiled shader is not SPIR-V.");
    return all;
}

void append(Spirv& words, const Code& code) {
    for (const Instruction& each : code) {
        words.push_back((each.operands.size() + 1) << spv::WordCountShift | static_cast<uint32_t>(each.op));
        words.insert(words.end(), each.operands.begin(), each.operands.end());
    }
}

int64_t inlined_size(const std::map<Id, const Function*>& functions, Id id, std::map<Id, int64_t>& sizes) {
    // Entering the function first also ends a recursion, which the validator refuses later.
    if (!sizes.try_emplace(id, 0).second) return sizes[id];
    int64_t size = 0;
    for (const Block& block : functions.at(id)->blocks) {
        for (const Instruction& each : block.code) {
            if (each.op == Op::OpFunctionCall) size += 1 + inlined_size(functions, each.operands[2], sizes);
            size += is_work(each.op) ? 1 : 0;
        }
    }
    return sizes[id] = std::min(size, int64_t{1} << 40);
}

}  // namespace

bool is_among(Op op, std::initializer_list<Op> ops) {
    return std::ranges::count(ops, op) > 0;
}

bool is_work(Op op) {
    return !is_among(op, {Op::OpPhi, Op::OpUndef, Op::OpLine, Op::OpNoLine, Op::OpLoad, Op::OpStore,
                          Op::OpAccessChain, Op::OpBranch, Op::OpLoopMerge, Op::OpSelectionMerge,
                          Op::OpCompositeExtract, Op::OpCompositeConstruct, Op::OpVectorShuffle,
                          Op::OpFunctionCall, Op::OpReturn, Op::OpReturnValue, Op::OpUnreachable});
}

std::string Instruction::text_from(size_t first) const {
    std::string text;
    for (size_t byte = 4 * first; byte < 4 * operands.size(); ++byte)
        text += static_cast<char>(operands[byte / 4] >> byte % 4 * 8);
    return text.substr(0, text.find('\0'));
}

const Instruction* Block::loop() const {
    const auto merge = std::ranges::find(code, Op::OpLoopMerge, &Instruction::op);
    return merge != code.end() ? &*merge : nullptr;
}

Module::Module(const Spirv& code) {
    Code lines;  // these belong with the next instruction
    for (Instruction& each : instructions_of(code)) {
        if (each.op == Op::OpName) names[each.operands[0]] = each.text_from(1);
        if (each.op == Op::OpString) files[each.result] = each.text_from(1);
        if (each.op == Op::OpFunction) functions.push_back({each.result, each.type});
        if (is_among(each.op, {Op::OpLine, Op::OpNoLine})) {
            lines.push_back(std::move(each));
        } else if (each.op == Op::OpLabel) {
            functions.back().blocks.push_back({each.result});
        } else if (each.op == Op::OpVariable && !functions.empty()) {
            functions.back().variables.push_back(std::move(each));
        } else if (each.op != Op::OpFunctionEnd) {
            Code& part = functions.empty()                 ? globals
                         : functions.back().blocks.empty() ? functions.back().head
                                                           : functions.back().blocks.back().code;
            std::ranges::move(std::exchange(lines, {}), std::back_inserter(part));
            part.push_back(std::move(each));
        }
    }
    header.assign(code.begin(), code.begin() + header_words);
}

Spirv Module::assembled() const {
    Spirv words = header;
    append(words, globals);
    for (const Function& function : functions) {
        append(words, function.head);
        for (const Block& block : function.blocks) {
            append(words, {{Op::OpLabel, {block.label}}});
            if (&block == &function.blocks.front()) append(words, function.variables);
            append(words, block.code);
        }
        append(words, {{Op::OpFunctionEnd}});
    }
    return words;
}

Spirv Module::validated() const {
    Spirv code = assembled();
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
    std::string complaint;
    tools.SetMessageConsumer(
        [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { complaint = text; });
    if (!tools.Validate(code)) throw InputError("Vulkan cannot run this shader: {}", complaint);
    return code;
}

Id Module::new_id() {
    return header[id_bound]++;
}

Id Module::type(Op op, const std::vector<uint32_t>& operands) {
    for (const Instruction& each : globals) {
        if (each.op == op && std::ranges::equal(std::span(each.operands).subspan(1), operands))
            return each.result;
    }
    const Id id = new_id();
    Instruction& added = globals.emplace_back(Instruction{op, {id}, 0, id});
    added.operands.insert(added.operands.end(), operands.begin(), operands.end());
    return id;
}

Id Module::constant(uint32_t value) {
    const Id uint = type(Op::OpTypeInt, {32, 0});
    for (const Instruction& each : globals) {
        if (each.op == Op::OpConstant && each.type == uint && each.operands[2] == value) return each.result;
    }
    const Id id = new_id();
    globals.push_back({Op::OpConstant, {uint, id, value}, uint, id});
    return id;
}

Id Module::zero(Id of_type) {
    for (const Instruction& each : globals) {
        if (each.op == Op::OpConstantNull && each.type == of_type) return each.result;
    }
    const Id id = new_id();
    globals.push_back({Op::OpConstantNull, {of_type, id}, of_type, id});
    return id;
}

Id Module::add_variable(Function& function, Id of_type) {
    constexpr auto local = static_cast<uint32_t>(spv::StorageClass::Function);
    const Id id = new_id();
    function.variables.push_back(
        {Op::OpVariable, {type(Op::OpTypePointer, {local, of_type}), id, local, zero(of_type)}});
    return id;
}

const Instruction& Module::declaration(Id id) const {
    return *std::ranges::find(globals, id, &Instruction::result);
}

bool Module::is_storable(Id of_type) const {
    const Instruction& declared = declaration(of_type);
    if (declared.op == Op::OpTypeArray) return is_storable(declared.operands[1]);
    if (declared.op == Op::OpTypeStruct)
        return std::ranges::all_of(std::span(declared.operands).subspan(1),
                                   [&](Id member) { return is_storable(member); });
    return is_among(declared.op,
                    {Op::OpTypeBool, Op::OpTypeInt, Op::OpTypeFloat, Op::OpTypeVector, Op::OpTypeMatrix});
}

Id Module::function_named(const std::string& name) const {
    // glslang adds the types of the parameters to a function's name.
    const auto found =
        std::ranges::find_if(names, [&](const auto& each) { return each.second.starts_with(name + "("); });
    if (found == names.end()) throw DeviceError("The shader was built without the probes' {}.", name);
    return found->first;
}

std::map<Id, int64_t> inlined_sizes(const Module& module) {
    std::map<Id, const Function*> functions;
    for (const Function& function : module.functions) functions[function.id] = &function;
    std::map<Id, int64_t> sizes;
    for (const Function& function : module.functions) inlined_size(functions, function.id, sizes);
    return sizes;
}

}  // namespace wg::spirv
