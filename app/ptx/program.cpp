#include "ptx/program.h"

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "core/error.h"
#include "core/paths.h"
#include "ptx/addresses.h"
#include "ptx/decode/decode_kernel.h"
#include "ptx/names.h"
#include "ptx/parse/parser.h"

namespace wg::ptx {
namespace {

std::string without_dot_folders(const std::string& file) {
    const std::filesystem::path normal = std::filesystem::path(file).lexically_normal();
    // On Windows, a server's name must keep both its slashes, and a name from Linux its kind of slash.
    if (has_windows_paths && (file.starts_with("\\\\") || file.starts_with("//")))
        return "\\" + normal.string();
    return file.starts_with('/') ? normal.generic_string() : normal.string();
}

}  // namespace

Program::Program(Memory& memory, std::vector<std::string> library_folders)
    : memory_(memory), library_folders_(std::move(library_folders)) {}

size_t Program::add_module(std::string_view ptx) {
    const size_t number = modules_.size();
    Module& added = modules_.emplace_back(parse_module(ptx));
    for (auto& [index, file] : added.files) file = without_dot_folders(file);
    std::map<std::string, Definition>& own = own_.emplace_back();
    // Every module that uses a template or an inline function defines it, and the first definition holds.
    const auto define = [&](const std::string& name, bool is_visible, const Definition& definition) {
        if (is_visible) exported_.emplace(name, definition);
        own.emplace(name, definition);
    };
    for (const Variable& variable : added.variables) {
        if (variable.is_extern && variable.space != Space::shared) continue;
        define(variable.name, variable.is_visible, {.module = number, .variable = &variable});
    }
    for (const Function& function : added.functions) {
        define(function.name, function.is_visible, {number, &function});
        const uint64_t unused = function_start + 16 * (given_addresses_.size() + function_addresses_.size());
        function_addresses_[&function] = given_address(number, function.name).value_or(unused);
        if (!function.is_kernel) device_functions_.push_back({number, &function});
    }
    return number;
}

std::optional<Definition> Program::find(size_t module, const std::string& name) const {
    const auto own = own_.at(module).find(name);
    const bool has_own = own != own_[module].end();
    if (has_own && (own->second.variable == nullptr || !own->second.variable->is_visible)) return own->second;
    const auto other = exported_.find(name);
    return other == exported_.end() ? std::nullopt : std::optional(other->second);
}

Allocation& Program::allocate(const Definition& definition, std::vector<Definition>& to_link) {
    const Variable& variable = *definition.variable;
    if (const auto known = storage_.find(&variable); known != storage_.end()) return *known->second;
    Allocation* given = memory_.find(given_address(definition.module, variable.name).value_or(0));
    if (given != nullptr && given->bytes == variable.bytes) return *(storage_[&variable] = given);
    MemoryKind kind = variable.space == Space::constant ? MemoryKind::constant : MemoryKind::variable;
    if (variable.is_managed) kind = MemoryKind::managed;
    Allocation* allocation = memory_.allocate(variable.bytes, kind);
    if (allocation == nullptr)
        throw InputError("The variable {} does not fit in the model GPU's memory.",
                         plain_name(variable.name));
    allocation->name = plain_name(variable.name);
    std::ranges::copy(variable.initial, allocation->data.get());
    to_link.push_back(definition);
    return *(storage_[&variable] = allocation);
}

uint64_t Program::address_of(const Definition& definition) {
    std::vector<Definition> to_link;
    const auto address = [&](const Definition& target) {
        return target.function != nullptr ? function_addresses_[target.function]
                                          : allocate(target, to_link).address;
    };
    const uint64_t result = address(definition);
    while (!to_link.empty()) {
        const Definition holder = to_link.back();
        to_link.pop_back();
        for (const Relocation& relocation : holder.variable->relocations) {
            const auto target = find(holder.module, relocation.name);
            const uint64_t value = target ? (address(*target) + relocation.addend) >> relocation.shift : 0;
            std::memcpy(storage_[holder.variable]->data.get() + relocation.offset, &value, relocation.bytes);
        }
    }
    return result;
}

const Allocation* Program::storage_of(const Variable& variable) const {
    const auto found = storage_.find(&variable);
    return found == storage_.end() ? nullptr : found->second;
}

const Kernel& Program::kernel(size_t module, const std::string& symbol) {
    const auto definition = find(module, symbol);
    if (!definition || definition->function == nullptr || !definition->function->is_kernel)
        throw InputError("The PTX has no kernel {}.", demangled(symbol));
    auto known = kernels_.find(definition->function);
    if (known == kernels_.end())
        known = kernels_.emplace(definition->function, decode_kernel(*this, *definition)).first;
    return known->second;
}

// Each name is listed with its module's number too, because static ones may repeat.
std::map<std::string, uint64_t> Program::addresses() const {
    std::map<std::string, uint64_t> all;
    for (size_t number = 0; number < own_.size(); ++number) {
        for (const auto& [name, definition] : own_[number]) {
            const Allocation* storage =
                definition.variable != nullptr ? storage_of(*definition.variable) : nullptr;
            if (definition.function == nullptr && storage == nullptr) continue;
            const uint64_t address =
                storage != nullptr ? storage->address : function_addresses_.at(definition.function);
            all.emplace(std::to_string(number) + ":" + name, address);
            // The compiler numbers its own constants differently in each build.
            if (!name.starts_with('$') && !name.starts_with("__")) all.emplace(name, address);
        }
    }
    return all;
}

std::optional<uint64_t> Program::given_address(size_t module, const std::string& name) const {
    if (given_addresses_.empty()) return std::nullopt;
    const auto found = given_addresses_.find(is_for_stepping ? name : std::to_string(module) + ":" + name);
    return found == given_addresses_.end() ? std::nullopt : std::optional(found->second);
}

bool Program::is_library_file(const std::string& path) const {
    return std::ranges::any_of(library_folders_,
                               [&](const std::string& folder) { return path.starts_with(folder); });
}

}  // namespace wg::ptx
