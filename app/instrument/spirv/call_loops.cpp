// Drivers inline every call, and their time grows faster than the code. A basic block that calls one function
// several times becomes a loop that calls it once:
//
//     a; x = f(p); b; y = f(q); c;    ->    a; in = p;
//                                           for (step = 0; step < 2; ++step) {
//                                               out = f(in);
//                                               switch (step) { case 0: x = out; b; in = q; }
//                                           }
//                                           y = out; c;
//
// All the lanes that enter a block make all of its calls, so the same lanes are active in each as before.
#include <algorithm>
#include <utility>

#include "instrument/spirv/spirv_module.h"

namespace wg {
namespace spirv {
namespace {

// Sizes in operations, with calls inlined. A smaller shader compiles in about a second as it is, and a loop
// would add noticeably to the run time of a smaller function.
constexpr int64_t large_shader = 4000;
constexpr int64_t large_function = 100;

constexpr size_t first_argument = 3;

class CallLooper {
public:
    CallLooper(Module& module, const std::map<Id, int64_t>& sizes) : module_(module), sizes_(sizes) {
        for (const Function& function : module.functions) {
            for (const Instruction& each : function.head) {
                if (each.op == Op::OpFunctionParameter) parameters_[function.id].push_back(each.type);
            }
        }
    }

    // Returns whether it changed the function.
    bool run(Function& function) {
        const size_t before = function.blocks.size();
        for (size_t i = 0; i < function.blocks.size();) {
            const std::vector<size_t> calls = repeated_calls(function.blocks[i]);
            if (calls.empty()) {
                ++i;
                continue;
            }
            const std::vector<Block> blocks = loop_of(function, function.blocks[i], calls);
            const auto place = function.blocks.erase(function.blocks.begin() + static_cast<ptrdiff_t>(i));
            function.blocks.insert(place, blocks.begin(), blocks.end());
        }
        return function.blocks.size() > before;
    }

private:
    // A parameter or a result, and the variable through which every call passes it.
    struct Slot {
        Id type = 0;
        Id variable = 0;  // 0 for what cannot be stored, such as a texture
        bool is_pointer = false;
    };

    Slot slot_of(Id type) const {
        const Instruction& declared = module_.declaration(type);
        const bool is_local = declared.op == Op::OpTypePointer &&
                              declared.operands[1] == static_cast<uint32_t>(spv::StorageClass::Function);
        return {is_local ? declared.operands[2] : type, 0, is_local};
    }

    Slot add_slot(Function& function, Id type) {
        Slot slot = slot_of(type);
        if (module_.is_storable(slot.type)) slot.variable = module_.add_variable(function, slot.type);
        return slot;
    }

    // Returns the places of the calls whose merging saves the most.
    std::vector<size_t> repeated_calls(const Block& block) const {
        if (block.loop() != nullptr) return {};
        std::map<std::vector<Id>, std::vector<size_t>> calls;  // by function, and the textures that it gets
        for (size_t at = 0; at < block.code.size(); ++at) {
            const Instruction& each = block.code[at];
            if (each.op != Op::OpFunctionCall || sizes_.at(each.operands[2]) < large_function) continue;
            std::vector<Id> key{each.operands[2]};
            for (size_t i = first_argument; i < each.operands.size(); ++i) {
                if (!module_.is_storable(slot_of(parameters_.at(key[0])[i - first_argument]).type))
                    key.push_back(each.operands[i]);
            }
            calls[key].push_back(at);
        }
        const auto best = std::ranges::max_element(calls, {}, [&](const auto& each) {
            return (std::ssize(each.second) - 1) * sizes_.at(each.first[0]);
        });
        if (best == calls.end() || best->second.size() < 2) return {};
        return std::move(best->second);
    }

    Id add(Block& block, Op op, Id type, const std::vector<uint32_t>& inputs) {
        Instruction& added = block.code.emplace_back(Instruction{op, {type, module_.new_id()}});
        added.operands.insert(added.operands.end(), inputs.begin(), inputs.end());
        return added.operands[1];
    }

    void pass_in(Block& block, const Instruction& call, const std::vector<Slot>& slots) {
        for (size_t i = 0; i < slots.size(); ++i) {
            if (slots[i].variable == 0) continue;
            const Id argument = call.operands[first_argument + i];
            const Id value =
                slots[i].is_pointer ? add(block, Op::OpLoad, slots[i].type, {argument}) : argument;
            block.code.push_back({Op::OpStore, {slots[i].variable, value}});
        }
    }

    void pass_out(Block& block, const Instruction& call, const std::vector<Slot>& slots, const Slot& result) {
        for (size_t i = 0; i < slots.size(); ++i) {
            if (slots[i].variable == 0 || !slots[i].is_pointer) continue;
            const Id value = add(block, Op::OpLoad, slots[i].type, {slots[i].variable});
            block.code.push_back({Op::OpStore, {call.operands[first_argument + i], value}});
        }
        if (result.variable != 0)
            block.code.push_back({Op::OpLoad, {result.type, call.operands[1], result.variable}});
    }

    void add_call(Block& block, Instruction call, const std::vector<Slot>& slots, const Slot& result) {
        for (size_t i = 0; i < slots.size(); ++i) {
            if (slots[i].variable == 0) continue;
            call.operands[first_argument + i] =
                slots[i].is_pointer ? slots[i].variable
                                    : add(block, Op::OpLoad, slots[i].type, {slots[i].variable});
        }
        const Id value = call.operands[1] = module_.new_id();
        block.code.push_back(std::move(call));
        if (result.variable != 0) block.code.push_back({Op::OpStore, {result.variable, value}});
    }

    std::vector<Block> loop_of(Function& function, const Block& block, const std::vector<size_t>& calls) {
        const Instruction& first = block.code[calls[0]];
        std::vector<Slot> slots;
        for (const Id type : parameters_[first.operands[2]]) slots.push_back(add_slot(function, type));
        const Slot result = add_slot(function, first.operands[0]);

        // The code before the first call, between the calls, and after the last.
        std::vector<Block> parts{{block.label}};
        for (size_t at = 0; at < block.code.size(); ++at) {
            if (!std::ranges::binary_search(calls, at)) {
                parts.back().code.push_back(block.code[at]);
                continue;
            }
            pass_in(parts.back(), block.code[at], slots);
            pass_out(parts.emplace_back(Block{module_.new_id()}), block.code[at], slots, result);
        }

        const Id uint = module_.type(Op::OpTypeInt, {32, 0});
        const Id counter = module_.add_variable(function, uint);
        const Id after = parts.back().label;
        Block header{module_.new_id()};
        Block body{module_.new_id()};
        Block join{module_.new_id()};
        Block next{module_.new_id()};
        parts[0].code.insert(parts[0].code.end(),
                             {{Op::OpStore, {counter, module_.constant(0)}}, {Op::OpBranch, {header.label}}});
        header.code = {
            {Op::OpLoopMerge, {after, next.label, static_cast<uint32_t>(spv::LoopControlMask::DontUnroll)}},
            {Op::OpBranch, {body.label}}};
        add_call(body, first, slots, result);
        const Id step = add(body, Op::OpLoad, uint, {counter});
        Instruction choice{Op::OpSwitch, {step, join.label}};
        for (uint32_t i = 1; i < calls.size(); ++i) {
            choice.operands.insert(choice.operands.end(), {i - 1, parts[i].label});
            parts[i].code.push_back({Op::OpBranch, {join.label}});
        }
        body.code.insert(body.code.end(), {{Op::OpSelectionMerge, {join.label, 0}}, choice});
        join.code = {{Op::OpBranch, {next.label}}};
        const Id made = add(next, Op::OpIAdd, uint, {step, module_.constant(1)});
        const Id has_more =
            add(next, Op::OpULessThan, module_.type(Op::OpTypeBool), {made, module_.constant(calls.size())});
        next.code.insert(next.code.end(), {{Op::OpStore, {counter, made}},
                                           {Op::OpBranchConditional, {has_more, header.label, after}}});
        parts.insert(parts.end() - 1, {join, next});
        parts.insert(parts.begin() + 1, {header, body});
        return parts;
    }

    Module& module_;
    const std::map<Id, int64_t>& sizes_;
    std::map<Id, std::vector<Id>> parameters_;  // their types, by function
};

// Returns the size of the largest function, which is the entry point.
int64_t largest_of(const std::map<Id, int64_t>& sizes) {
    return std::ranges::max_element(sizes, {}, [](const auto& each) { return each.second; })->second;
}

}  // namespace
}  // namespace spirv

std::optional<Spirv> with_calls_in_loops(const Spirv& code) {
    const std::map<spirv::Id, int64_t> sizes = spirv::inlined_sizes(spirv::Module(code));
    if (spirv::largest_of(sizes) < spirv::large_shader) return std::nullopt;
    // The first conversion removes the phis, which name the blocks that are split. The second passes values
    // between the parts of those blocks.
    spirv::Module module(spirv::with_values_in_variables(code));
    spirv::CallLooper looper(module, sizes);
    bool is_changed = false;
    for (spirv::Function& function : module.functions) is_changed |= looper.run(function);
    if (!is_changed) return std::nullopt;
    return spirv::Module(spirv::with_values_in_variables(module.assembled())).validated();
}

}  // namespace wg
