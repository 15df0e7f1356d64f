// The passes that give variables a first value, and that move values into variables.
#include <algorithm>
#include <utility>

#include "instrument/spirv/spirv_module.h"

namespace wg {
namespace spirv {
namespace {

void add_before_branch(Block& block, Instruction added) {
    const auto branch = std::find_if(block.code.begin(), block.code.end() - 1, [](const Instruction& each) {
        return is_among(each.op, {Op::OpLoopMerge, Op::OpSelectionMerge});
    });
    block.code.insert(branch, std::move(added));
}

void replace_phis(Module& module, Function& function) {
    std::multimap<Id, Instruction> stores;  // by the block that makes them
    for (Block& block : function.blocks) {
        for (Instruction& each : block.code) {
            if (each.op != Op::OpPhi) continue;
            const Id variable = module.add_variable(function, each.type);
            for (size_t i = 2; i < each.operands.size(); i += 2)
                stores.emplace(each.operands[i + 1], Instruction{Op::OpStore, {variable, each.operands[i]}});
            each = {Op::OpLoad, {each.type, each.result, variable}};
        }
    }
    for (Block& block : function.blocks) {
        for (auto [store, last] = stores.equal_range(block.label); store != last; ++store)
            add_before_branch(block, store->second);
    }
}

// Makes each block of a function use only the values that it computes itself.
class BlockIsolator {
public:
    BlockIsolator(Module& module, Function& function) : module_(module), function_(function) {
        for (const Block& block : function.blocks) {
            for (const Instruction& each : block.code) {
                if (each.result != 0) values_.emplace(each.result, Value{block.label, each});
            }
        }
    }

    void run() {
        for (Block& block : function_.blocks) {
            for (Instruction& each : std::exchange(block.code, {})) add(block, std::move(each));
        }
        for (Block& block : function_.blocks) {
            Code stores;
            for (const Instruction& each : block.code) {
                if (const auto value = values_.find(each.result);
                    value != values_.end() && value->second.variable != 0)
                    stores.push_back({Op::OpStore, {value->second.variable, each.result}});
            }
            for (Instruction& store : stores) add_before_branch(block, std::move(store));
        }
    }

private:
    struct Value {
        Id block;
        Instruction source;
        Id variable = 0;
    };

    void add(Block& block, Instruction next) {
        // Nothing may come between a merge instruction and its branch.
        Code merge;
        if (!block.code.empty() && is_among(block.code.back().op, {Op::OpLoopMerge, Op::OpSelectionMerge})) {
            merge.push_back(std::move(block.code.back()));
            block.code.pop_back();
        }
        for (const size_t input : next.inputs) {
            const auto value = values_.find(next.operands[input]);
            if (value != values_.end() && value->second.block != block.label)
                next.operands[input] = fetch(block, value->second);
        }
        block.code.insert(block.code.end(), merge.begin(), merge.end());
        block.code.push_back(std::move(next));
    }

    // A pointer or a texture cannot be stored, so it is computed again.
    Id fetch(Block& block, Value& value) {
        const Id copy = module_.new_id();
        if (module_.is_storable(value.source.type)) {
            if (value.variable == 0) value.variable = module_.add_variable(function_, value.source.type);
            block.code.push_back({Op::OpLoad, {value.source.type, copy, value.variable}});
        } else {
            Instruction again = value.source;
            again.operands[1] = again.result = copy;
            add(block, std::move(again));
        }
        return copy;
    }

    Module& module_;
    Function& function_;
    std::map<Id, Value> values_;
};

}  // namespace

Spirv with_values_in_variables(const Spirv& code) {
    Module with_phis(code);
    for (Function& function : with_phis.functions) replace_phis(with_phis, function);
    Module module(with_phis.assembled());
    for (Function& function : module.functions) BlockIsolator(module, function).run();
    return module.assembled();
}

}  // namespace spirv

Spirv with_zeroed_variables(const Spirv& code) {
    using spv::Op;
    spirv::Module module(code);
    std::map<spirv::Id, spirv::Id> zero_of;  // zero constants, by pointer type
    const auto initialise = [&](spirv::Instruction& each) {
        if (each.op == Op::OpVariable && each.operands.size() == 3 && zero_of.contains(each.type))
            each.operands.push_back(zero_of.at(each.type));
    };
    for (spirv::Instruction& each : std::exchange(module.globals, {})) {
        initialise(each);
        module.globals.push_back(each);
        if (each.op != Op::OpTypePointer) continue;
        const auto storage = static_cast<spv::StorageClass>(each.operands[1]);
        if ((storage == spv::StorageClass::Function || storage == spv::StorageClass::Private) &&
            module.is_storable(each.operands[2]))
            zero_of[each.result] = module.zero(each.operands[2]);
    }
    for (spirv::Function& function : module.functions) std::ranges::for_each(function.variables, initialise);
    return module.validated();
}

}  // namespace wg
