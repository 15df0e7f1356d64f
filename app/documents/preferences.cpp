#include "documents/preferences.h"

#include "core/files.h"
#include "platform/system.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

const SettingsTable<Preferences>& table() {
    static const auto built = [] {
        SettingsTable<Preferences> t;
        t.add(&Preferences::theme, shade_codec(), {"theme"});
        t.add(&Preferences::text_percent,
              codecs::integer(Preferences::least_text_percent, Preferences::most_text_percent),
              {"text percent"});
        return t;
    }();
    return built;
}

}  // namespace

fs::path preferences_file() {
    return config_folder() / "preferences.txt";
}

Preferences read_preferences(const fs::path& file) {
    if (std::error_code ignored; !fs::exists(file, ignored)) return {};
    const std::string bytes = read_file(file, "preferences");
    Settings settings = table().defaults();
    try {
        for (const Field& field : read_fields(bytes, preferences_format))
            at_line_of(field, [&] { settings.set(field.key, field.value); });
    } catch (const InputError& error) {
        throw InputError("Cannot read the preferences '{}', {}", file.string(), error.what());
    }
    return table().read(settings);
}

void write_preferences(const fs::path& file, const Preferences& preferences) {
    std::string text = preferences_format.first_line();
    for (const auto& [key, value] : table().printed(preferences)) text += field_line(key, value);
    std::error_code reported_by_the_write;
    fs::create_directories(file.parent_path(), reported_by_the_write);
    write_file(file, text);
}

}  // namespace wg
