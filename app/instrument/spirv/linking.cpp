// SPIRV-Tools' linker would keep both entry points, and both copies of each built-in variable.
#include <algorithm>

#include "instrument/spirv/spirv_module.h"

namespace wg {
namespace spirv {
namespace {

// Returns the section of a module in which the SPIR-V specification puts an instruction.
int section_of(Op op) {
    const std::initializer_list<std::initializer_list<Op>> sections{
        {Op::OpCapability},
        {Op::OpExtension},
        {Op::OpExtInstImport},
        {Op::OpMemoryModel},
        {Op::OpEntryPoint},
        {Op::OpExecutionMode, Op::OpExecutionModeId},
        {Op::OpString, Op::OpSource, Op::OpSourceContinued, Op::OpSourceExtension},
        {Op::OpName, Op::OpMemberName},
        {Op::OpModuleProcessed},
        {Op::OpDecorate, Op::OpDecorateId, Op::OpDecorateString, Op::OpMemberDecorate,
         Op::OpMemberDecorateString}};
    return static_cast<int>(
        std::ranges::find_if(sections, [&](const auto& ops) { return is_among(op, ops); }) -
        sections.begin());
}

bool is_built_in(const Instruction& each) {
    return each.op == Op::OpDecorate && each.operands[1] == static_cast<uint32_t>(spv::Decoration::BuiltIn);
}

Instruction& entry_of(Module& module) {
    return *std::ranges::find(module.globals, Op::OpEntryPoint, &Instruction::op);
}

class Linker {
public:
    Linker(const Spirv& code, const Spirv& probes) : module_(code), probes_(probes) {}

    Spirv linked() {
        const Id shader = entry_of(module_).operands[1];
        const Id placeholder = probes_.function_named("wg_shader");
        share(placeholder, shader);
        share_built_ins();
        for (const Instruction& each : probes_.globals) {
            share_type(each);
            if (is_wanted(each)) module_.globals.push_back(renumbered(each));
        }
        for (Function function : probes_.functions) {
            if (function.id == placeholder) continue;
            renumber(function.head);
            renumber(function.variables);
            for (Block& block : function.blocks) {
                block.label = id_for(block.label);
                renumber(block.code);
            }
            module_.functions.push_back(std::move(function));
        }
        move_entry_point();
        std::ranges::stable_sort(module_.globals, {},
                                 [](const Instruction& each) { return section_of(each.op); });
        return module_.validated();
    }

private:
    void share(Id theirs, Id ours) {
        ids_[theirs] = ours;
        shared_.insert(theirs);
    }

    Id id_for(Id theirs) {
        const auto [found, is_new] = ids_.try_emplace(theirs);
        return is_new ? found->second = module_.new_id() : found->second;
    }

    Instruction renumbered(Instruction each) {
        for (const size_t input : each.inputs) each.operands[input] = id_for(each.operands[input]);
        if (each.result != 0) each.operands[each.type != 0 ? 1 : 0] = each.result = id_for(each.result);
        return each;
    }

    void renumber(Code& code) {
        for (Instruction& each : code) each = renumbered(each);
    }

    // A module may declare a built-in variable, or a type that is not an array or a struct, only once.
    void share_built_ins() {
        for (const Instruction& theirs : probes_.globals) {
            for (const Instruction& ours : module_.globals) {
                if (is_built_in(theirs) && is_built_in(ours) && theirs.operands[2] == ours.operands[2])
                    share(theirs.operands[0], ours.operands[0]);
            }
        }
    }

    void share_type(const Instruction& theirs) {
        if (!is_among(theirs.op, {Op::OpTypeVoid, Op::OpTypeBool, Op::OpTypeInt, Op::OpTypeFloat,
                                  Op::OpTypeVector, Op::OpTypeFunction}))
            return;
        std::vector<uint32_t> operands = renumbered(theirs).operands;
        operands.erase(operands.begin());
        share(theirs.result, module_.type(theirs.op, operands));
    }

    // The shader keeps its own size of work group.
    bool is_wanted(const Instruction& each) const {
        if (is_among(each.op,
                     {Op::OpMemoryModel, Op::OpEntryPoint, Op::OpExecutionMode, Op::OpExecutionModeId}))
            return false;
        if (is_built_in(each) && each.operands[2] == static_cast<uint32_t>(spv::BuiltIn::WorkgroupSize))
            return false;
        return !shared_.contains(is_among(each.op, {Op::OpName, Op::OpDecorate}) ? each.operands[0]
                                                                                 : each.result);
    }

    void move_entry_point() {
        const Instruction theirs = renumbered(entry_of(probes_));
        for (Instruction& each : module_.globals) {
            if (is_among(each.op, {Op::OpExecutionMode, Op::OpExecutionModeId}))
                each.operands[0] = theirs.operands[1];
        }
        Instruction& entry = entry_of(module_);
        entry.operands[1] = theirs.operands[1];
        // The other inputs of an entry point are the global variables that it uses.
        for (size_t i = 1; i < theirs.inputs.size(); ++i) {
            const Id variable = theirs.operands[theirs.inputs[i]];
            if (std::ranges::none_of(entry.inputs, [&](size_t at) { return entry.operands[at] == variable; }))
                entry.operands.push_back(variable);
        }
    }

    Module module_;
    Module probes_;
    std::map<Id, Id> ids_;  // in the result, by the probes' own
    std::set<Id> shared_;
};

}  // namespace
}  // namespace spirv

Spirv linked_with(const Spirv& code, const Spirv& probes) {
    return spirv::Linker(code, probes).linked();
}

}  // namespace wg
