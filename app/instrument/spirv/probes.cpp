#include "instrument/spirv/probes.h"

#include <algorithm>
#include <utility>

#include "instrument/spirv/user_blocks.h"

namespace wg {
namespace spirv {
namespace {

// Returns the blocks whose counts are part of some result. Many blocks only lead to another.
std::set<uint32_t> weighed_blocks(const ShaderMap& map) {
    std::set<uint32_t> blocks;
    for (const auto& [block, weight] : map.whole) blocks.insert(block);
    for (const auto& [number, line] : map.lines) {
        for (const auto& [block, weight] : line.weights) blocks.insert(block);
    }
    return blocks;
}

// Finds the loops in which the threads of a compute shader wait for each other.
class BarrierFinder {
public:
    explicit BarrierFinder(const Module& module) {
        for (const Function& function : module.functions) {
            for (const Block& block : function.blocks) blocks_[block.label] = &block;
        }
        for (size_t known = 1; std::exchange(known, functions_.size()) != functions_.size();) {
            for (const Function& function : module.functions) {
                if (std::ranges::any_of(function.blocks, [&](const Block& each) { return waits(each); }))
                    functions_.insert(function.id);
            }
        }
    }

    bool is_in_loop(const Block& header) const {
        std::set<Id> seen{header.label, header.loop()->operands[0]};
        for (std::vector<const Block*> open{&header}; !functions_.empty() && !open.empty();) {
            const Block& block = *open.back();
            open.pop_back();
            if (waits(block)) return true;
            const Instruction& branch = block.code.back();
            for (const size_t input : branch.inputs) {
                const auto next = blocks_.find(branch.operands[input]);
                if (next != blocks_.end() && seen.insert(next->first).second) open.push_back(next->second);
            }
        }
        return false;
    }

private:
    bool waits(const Block& block) const {
        return std::ranges::any_of(block.code, [&](const Instruction& each) {
            return each.op == Op::OpControlBarrier ||
                   (each.op == Op::OpFunctionCall && functions_.contains(each.operands[2]));
        });
    }

    std::map<Id, const Block*> blocks_;
    std::set<Id> functions_;  // those that reach a barrier
};

class Prober {
public:
    Prober(const Spirv& code, const UserFiles& files)
        : original_(code),
          users_(original_, files),
          counted_(weighed_blocks(weights_of(original_, users_))),
          barriers_(original_),
          module_(with_values_in_variables(code)) {}

    const Module& probed() {
        for (size_t i = 0; i < module_.functions.size(); ++i) {
            if (users_.contains(module_.functions[i])) probe(module_.functions[i], original_.functions[i]);
        }
        return module_;
    }

private:
    Instruction call(const char* function, Op returned, std::optional<uint32_t> argument = {}) {
        Instruction made{Op::OpFunctionCall,
                         {module_.type(returned), module_.new_id(), module_.function_named(function)}};
        if (argument) made.operands.push_back(module_.constant(*argument));
        return made;
    }

    void probe(Function& function, const Function& original) {
        int line = users_.first_line(function);
        auto as_it_was = original.blocks.begin();
        for (Block& block : std::exchange(function.blocks, {})) {
            for (const Instruction& each : block.code) line = users_.line_after(line, each);
            add_calls(block);
            // The guard gives an infinite loop an exit, so the code after it is now reachable.
            if (block.code.back().op == Op::OpUnreachable)
                block.code.back() = function.returned == module_.type(Op::OpTypeVoid)
                                        ? Instruction{Op::OpReturn}
                                        : Instruction{Op::OpReturnValue, {module_.zero(function.returned)}};
            function.blocks.push_back(std::move(block));
            if (as_it_was->loop() != nullptr)
                add_guard(function, barriers_.is_in_loop(*as_it_was) ? "wg_guard_group" : "wg_guard", line);
            ++as_it_was;
        }
    }

    void add_calls(Block& block) {
        Code code;
        if (const uint32_t number = users_.number_of(block.label); counted_.contains(number))
            code.push_back(call("wg_count", Op::OpTypeVoid, number));
        for (Instruction& each : block.code) {
            if (is_among(each.op, {Op::OpKill, Op::OpTerminateInvocation, Op::OpDemoteToHelperInvocation}))
                code.push_back(call("wg_end", Op::OpTypeVoid));
            code.push_back(std::move(each));
        }
        block.code = std::move(code);
    }

    // Inserts a basic block after the loop's header, which is the function's last block so far. It leaves the
    // loop once the iteration budget is used up.
    void add_guard(Function& function, const char* guard, int line) {
        Block& header = function.blocks.back();
        Block check{module_.new_id(), {call(guard, Op::OpTypeBool, line)}};
        Block rest{module_.new_id(), {std::exchange(header.code.back(), {Op::OpBranch, {check.label}})}};
        // The operands are the block after the loop, and the one that starts the next iteration.
        std::vector<uint32_t>& loop = header.code[header.code.size() - 2].operands;
        if (loop[1] == header.label) loop[1] = rest.label;
        check.code.push_back({Op::OpBranchConditional, {check.code[0].operands[1], loop[0], rest.label}});
        function.blocks.insert(function.blocks.end(), {std::move(check), std::move(rest)});
    }

    const Module original_;
    const UserBlocks users_;
    const std::set<uint32_t> counted_;
    const BarrierFinder barriers_;
    Module module_;
};

}  // namespace
}  // namespace spirv

Spirv with_probes(const Spirv& code, const UserFiles& files) {
    const Spirv probed = spirv::Prober(code, files).probed().validated();
    return with_calls_in_loops(probed).value_or(probed);
}

}  // namespace wg
