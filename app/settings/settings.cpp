#include "settings/settings.h"

#include <algorithm>
#include <filesystem>

#include "core/error.h"
#include "core/text.h"

namespace wg {

std::pair<std::string, std::string> parse_assignment(std::string_view text) {
    constexpr std::string_view wide = "＝";
    const size_t equals = std::min(text.find('='), text.find(wide));
    if (equals == std::string_view::npos) throw InputError("'{}' has no value. Write KEY=VALUE.", text);
    return {lower_case(trim(text.substr(0, equals))),
            std::string(text.substr(equals + (text[equals] == '=' ? 1 : wide.size())))};
}

std::string describe(const Assignments& assignments) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : assignments) parts.push_back(fmt::format("{}={}", key, value));
    return join(parts, ", ");
}

Settings::Settings(std::vector<SettingSpec> specs)
    : specs_(std::make_shared<const std::vector<SettingSpec>>(std::move(specs))), was_set_(specs_->size()) {
    for (const SettingSpec& each : *specs_) values_.push_back(each.default_value);
}

void Settings::set(std::string_view key, std::string_view value) {
    const size_t index = index_of(key);
    try {
        values_[index] = specs()[index].canonical(trim(value));
    } catch (const InputError& error) {
        throw InputError("Bad value '{}' for {}. {}", value, key, error.what());
    }
    was_set_[index] = true;
    for (size_t i = 0; i < values_.size(); ++i) {
        if (!was_set_[i]) values_[i] = default_of(specs()[i]);
    }
}

void Settings::set(const Assignments& assignments) {
    Settings changed = *this;
    for (const auto& [key, value] : assignments) changed.set(key, value);
    *this = std::move(changed);
}

const std::string& Settings::get(std::string_view key) const {
    return values_[index_of(key)];
}

const SettingSpec& Settings::spec(std::string_view key) const {
    return specs()[index_of(key)];
}

bool Settings::has(std::string_view key) const {
    return std::ranges::find(specs(), key, &SettingSpec::key) != specs().end();
}

bool Settings::matters(const SettingSpec& spec) const {
    return std::ranges::all_of(spec.conditions, [&](const Condition& condition) {
        return (std::ranges::count(condition.values, get(condition.key)) > 0) != condition.negated;
    });
}

const std::string& Settings::default_of(const SettingSpec& spec) const {
    const auto is_file = [&](const SettingSpec& each) { return each.names_file(get(each.key)); };
    return !spec.default_for_files.empty() && std::ranges::any_of(specs(), is_file) ? spec.default_for_files
                                                                                    : spec.default_value;
}

Assignments Settings::changes() const {
    Assignments changed;
    for (size_t i = 0; i < values_.size(); ++i) {
        if (values_[i] != default_of(specs()[i])) changed[specs()[i].key] = values_[i];
    }
    return changed;
}

const SettingSpec* Settings::file_spec(bool of_code) const {
    const auto found = std::ranges::find_if(specs(), [&](const SettingSpec& each) {
        return each.type.opens_files && !each.type.is_texture && each.type.runs_file == of_code;
    });
    return found != specs().end() ? &*found : nullptr;
}

size_t Settings::index_of(std::string_view key) const {
    const auto found = std::ranges::find(specs(), key, &SettingSpec::key);
    if (found != specs().end()) return found - specs().begin();
    std::vector<std::string> keys;
    for (const SettingSpec& each : specs()) keys.push_back(each.key);
    throw InputError("Unknown setting '{}'. The settings are: {}.", key, join(keys, ", "));
}

bool SettingSpec::names_file(const std::string& value) const {
    return type.opens_files && std::filesystem::path(value).has_extension();
}

std::vector<std::string> SettingType::listed_values() const {
    if (kind == SettingKind::toggle) return {"off", "on"};
    std::vector<std::string> values;
    values.reserve(choices.size());
    for (const Choice& choice : choices) values.push_back(choice.value);
    return values;
}

}  // namespace wg
