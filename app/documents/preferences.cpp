#include "documents/preferences.h"

#include "documents/config_file.h"
#include "documents/link.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

const SettingsTable<Preferences>& table() {
    static const auto built = [] {
        SettingsTable<Preferences> t;
        t.add(&Preferences::theme, theme_setting(), {"theme"});
        t.add(&Preferences::text_percent,
              setting_types::integer(Preferences::least_text_percent, Preferences::most_text_percent),
              {"text percent"});
        t.add(&Preferences::shows_chinese, setting_types::toggle(), {"chinese"});
        const ValueType<std::string> address{
            {.accepts = "a web address"},
            [](std::string_view text) { return std::optional(text.empty() ? "" : page_address(text)); },
            std::identity()};
        t.add(&Preferences::page_address, address, {"page address"});
        return t;
    }();
    return built;
}

ConfigFile preferences_config(const fs::path& file) {
    ConfigFile made{file, preferences_format};
    for (const auto& [key, value] : table().printed({})) made.keys.values.push_back(key);
    return made;
}

}  // namespace

fs::path preferences_file() {
    return config_folder() / "preferences.txt";
}

Preferences read_preferences(const fs::path& file, std::vector<std::string>* problems) {
    Settings settings = table().defaults();
    preferences_config(file).read([&](const Field& field) { settings.set(field.key, field.value); },
                                  problems);
    return table().read(settings);
}

void write_preferences(const fs::path& file, const Preferences& preferences,
                       const std::optional<Preferences>& before) {
    std::vector<std::pair<std::string, std::string>> changes;
    for (const auto& [key, value] : table().printed(preferences)) {
        if (before ? table().printed(*before).at(key) != value : !value.empty())
            changes.emplace_back(key, value);
    }
    preferences_config(file).update([&](const std::string& bytes, const std::vector<Field>& fields) {
        return with_fields_changed(bytes, preferences_format, fields, changes);
    });
}

}  // namespace wg
