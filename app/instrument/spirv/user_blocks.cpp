#include "instrument/spirv/user_blocks.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace wg {
namespace spirv {
namespace {

std::vector<Id> targets_of(const Instruction& branch) {
    if (branch.op == Op::OpBranchConditional) return {branch.operands[1], branch.operands[2]};
    std::vector<Id> labels;
    for (size_t i = 1; branch.op == Op::OpSwitch && i < branch.inputs.size(); ++i)
        labels.push_back(branch.operands[branch.inputs[i]]);
    return labels;
}

// A branch or loop, with the labels of its paths or its body.
struct Fork {
    int line;
    ShaderLine::Kind kind;
    std::vector<Id> sides;
};

using Forks = std::map<Id, Fork>;  // by merge label

// Returns the line that is current at the block's end.
int weigh(const Block& block, int line, const UserBlocks& users, ShaderMap& map, Forks& forks) {
    const uint32_t number = users.number_of(block.label);
    Id selection = 0;
    for (const Instruction& each : block.code) {
        line = users.line_after(line, each);
        // Inlining wraps a function that has several returns in a switch with no cases.
        if (each.op == Op::OpSwitch && each.operands.size() == 2) continue;
        if (is_work(each.op)) ++map.whole[number];
        if (is_work(each.op) || is_among(each.op, {Op::OpStore, Op::OpFunctionCall, Op::OpReturnValue}))
            ++map.lines[line].weights[number];
        // A loop with no condition is represented by its header block.
        if (each.op == Op::OpLoopMerge)
            forks[each.operands[0]] = {line, ShaderLine::Kind::loop, {block.label}};
        if (each.op == Op::OpSelectionMerge)
            forks[selection = each.operands[0]] = {line, ShaderLine::Kind::branch};
        std::vector<Id> targets = targets_of(each);
        if (targets.empty()) continue;
        const Id end = selection != 0 ? selection : targets.back();
        std::erase(targets, end);
        if (forks.contains(end)) forks[end].sides = targets;
    }
    return line;
}

void add_forks(ShaderMap& map, const Forks& forks, const UserBlocks& users) {
    for (const auto& [merge, fork] : forks) {
        if (fork.sides.empty()) continue;
        ShaderMap::Line& line = map.lines[fork.line];
        // If a line has both a loop and a branch, as in a loop's condition, report the loop.
        if (fork.kind < line.kind) continue;
        if (fork.kind > line.kind) line = {fork.kind};
        for (const Id label : fork.sides) line.weights[users.number_of(label)] = 1;
    }
}

// A driver's compile time grows faster than the code does, so past these sizes it would take minutes.
constexpr int64_t most_operations = 50'000;
constexpr int64_t most_inlined_operations = 1'000'000;

void require_compilable(const Module& module, const UserBlocks& users) {
    const std::map<Id, int64_t> sizes = inlined_sizes(module);
    int64_t operations = 0;
    int64_t inlined = 0;
    for (const Function& function : module.functions) {
        if (!users.contains(function)) continue;
        inlined = std::max(inlined, sizes.at(function.id));
        for (const Block& block : function.blocks)
            operations += std::ranges::count_if(block.code, [](const Instruction& each) {
                return is_work(each.op) || each.op == Op::OpFunctionCall;
            });
    }
    if (operations > most_operations)
        throw InputError(
            "This shader has {} operations, and Warpglass compiles at most {}. Put repeated code in a loop.",
            with_commas(operations), with_commas(most_operations));
    if (inlined > most_inlined_operations)
        throw InputError(
            "With each call replaced by its function, as drivers do, this shader has over {} operations, "
            "the most that Warpglass compiles. Put repeated calls in a loop.",
            with_commas(most_inlined_operations));
}

}  // namespace

UserBlocks::UserBlocks(const Module& module, const UserFiles& files) {
    for (const auto& [id, name] : module.files) {
        if (const auto file = std::ranges::find(files, name); file != files.end())
            file_starts_[id] = static_cast<int>(file - files.begin()) * lines_per_file;
    }
    for (const Function& function : module.functions) {
        const auto found = module.names.find(function.id);
        const std::string name = found != module.names.end() ? found->second : "";
        // Only an entry point's name has no parameter list. It may be the user's own, or a wrapper.
        const bool may_be_ours = name.find('(') == std::string::npos || name.starts_with("wg_");
        if (may_be_ours && first_line(function) == 0) continue;
        functions_.insert(function.id);
        for (const Block& block : function.blocks) numbers_.emplace(block.label, count() + 1);
    }
}

int UserBlocks::line_after(int line, const Instruction& next) const {
    if (next.op != Op::OpLine) return line;
    const auto file = file_starts_.find(next.operands[0]);
    if (file == file_starts_.end()) return 0;
    return file->second + static_cast<int>(std::min<uint32_t>(next.operands[1], lines_per_file - 1));
}

int UserBlocks::first_line(const Function& function) const {
    int line = 0;
    for (const Instruction& each : function.head) line = line_after(line, each);
    return line;
}

ShaderMap weights_of(const Module& module, const UserBlocks& users) {
    ShaderMap map{.blocks = users.count() + 1};
    Forks forks;
    for (const Function& function : module.functions) {
        if (!users.contains(function)) continue;
        int line = users.first_line(function);
        for (const Block& block : function.blocks) line = weigh(block, line, users, map, forks);
    }
    add_forks(map, forks, users);
    map.lines.erase(0);
    return map;
}

}  // namespace spirv

ShaderMap map_of(const Spirv& code, const UserFiles& files) {
    // A line's number must fit in an int.
    constexpr size_t most_files = 200;
    if (files.size() > most_files)
        throw InputError("This shader has {} files, and at most {} can be counted.", files.size(),
                         most_files);
    const spirv::Module module(code);
    const spirv::UserBlocks users(module, files);
    spirv::require_compilable(module, users);
    return spirv::weights_of(module, users);
}

}  // namespace wg
