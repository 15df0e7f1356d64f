#pragma once

#include "instrument/spirv/spirv_module.h"

namespace wg::spirv {

// Which parts of a module are the user's code, and how its blocks and lines are numbered.
class UserBlocks {
public:
    UserBlocks(const Module& module, const UserFiles& files);

    bool contains(const Function& function) const { return functions_.contains(function.id); }
    uint32_t number_of(Id label) const { return numbers_.at(label); }
    uint32_t count() const { return numbers_.size(); }
    // Returns the line that is current after `next`. It is 0 in a file that is not the user's.
    int line_after(int line, const Instruction& next) const;
    int first_line(const Function& function) const;

private:
    std::map<Id, int> file_starts_;
    std::set<Id> functions_;
    std::map<Id, uint32_t> numbers_;  // by label, from 1
};

ShaderMap weights_of(const Module& module, const UserBlocks& users);

}  // namespace wg::spirv
