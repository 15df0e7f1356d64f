#pragma once

#include <glslang/SPIRV/spirv.hpp11>

#include <map>
#include <set>
#include <string>

#include "instrument/spirv/probes.h"

// A SPIR-V module as functions and basic blocks, for the passes of this folder.
namespace wg::spirv {

using spv::Op;
using Id = uint32_t;

bool is_among(Op op, std::initializer_list<Op> ops);
// Excludes the instructions that a driver's optimiser usually removes.
bool is_work(Op op);

struct Instruction {
    Op op;
    std::vector<uint32_t> operands;
    // These three are known only for an instruction that was parsed.
    Id type = 0;
    Id result = 0;
    std::vector<size_t> inputs;  // which operands are ids, apart from the result

    std::string text_from(size_t first) const;
};

using Code = std::vector<Instruction>;

struct Block {
    Id label = 0;
    Code code;  // without the OpLabel, and without variables

    // Returns the block's OpLoopMerge, if it is a loop's header.
    const Instruction* loop() const;
};

struct Function {
    Id id = 0;
    Id returned = 0;  // the type
    Code head;        // the OpFunction and its parameters, with their line numbers
    Code variables;
    std::vector<Block> blocks;
};

struct Module {
    explicit Module(const Spirv& code);

    Spirv assembled() const;
    // Throws InputError if the module is not valid, which would be undefined behaviour in a driver.
    Spirv validated() const;

    Id new_id();
    // Each of these three returns a declaration that is already there, or else adds it.
    Id type(Op op, const std::vector<uint32_t>& operands = {});
    Id constant(uint32_t value);
    Id zero(Id of_type);
    // Adds a variable that starts at zero.
    Id add_variable(Function& function, Id of_type);

    const Instruction& declaration(Id id) const;
    // Pointers, images and samplers cannot be kept in a variable.
    bool is_storable(Id of_type) const;
    Id function_named(const std::string& name) const;

    Spirv header;
    Code globals;  // everything before the first function
    std::vector<Function> functions;
    std::map<Id, std::string> names;
    std::map<Id, std::string> files;
};

// Returns each function's operations with every call inlined, as drivers do. Sizes stop growing at 2⁴⁰.
std::map<Id, int64_t> inlined_sizes(const Module& module);

// Replaces each OpPhi, and each value that is used outside its basic block, by a variable. Blocks can then be
// split, and edges added between them, without regard to dominance. Drivers undo this at no cost.
Spirv with_values_in_variables(const Spirv& code);

}  // namespace wg::spirv
