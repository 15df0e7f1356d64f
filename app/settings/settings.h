#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace wg {

// Setting keys and their values, written as for --set.
using Assignments = std::map<std::string, std::string>;

// Splits "KEY=VALUE" into key and value.
std::pair<std::string, std::string> parse_assignment(std::string_view text);
std::string describe(const Assignments& assignments);

enum class SettingKind { toggle, choice, integer, number, text };

// Where the window puts a setting's control.
enum class Placement {
    main,     // under the title
    more,     // behind "More"
    panel,    // in the CUDA panel
    picture,  // no control: it is changed with the mouse on a picture or diagram
};

struct Choice {
    std::string value;
    std::string label;
};

// The values that a setting takes.
struct SettingType {
    SettingKind kind = SettingKind::text;
    std::string accepts;          // a description of the valid values, for errors and the reference
    std::vector<Choice> choices;  // for a choice, every value; otherwise the window's suggestions
    double min = 0;
    double max = 0;
    bool logarithmic = false;
    bool opens_files = false;  // a value with an extension is a file name
    bool runs_file = false;    // the file is source code
    bool is_texture = false;   // the file is an image that the code reads
    bool uses_menu = false;    // show the choices in a menu, even if there are few
    bool zero_is_automatic = false;
    bool has_steps = false;  // a timeline of whole steps; the view sets the last step
    // For a timeline: the time to play all of it, or one step if `has_steps` is set.
    float play_seconds = 0;
    // For a clock, which plays on past `max`: the latest time. Its slider grows as it does.
    double latest = 0;
    // For a slider whose positions stand for other numbers: what to show for a position.
    std::string (*shown_as)(double position) = nullptr;

    bool is_slider() const {
        return (kind == SettingKind::integer || kind == SettingKind::number) && choices.empty();
    }
    // Returns "off" and "on" for a toggle, otherwise the values of the choices.
    std::vector<std::string> listed_values() const;
};

// A setting applies only while the setting `key` has one of `values` (or none of them, if `negated`).
struct Condition {
    std::string key;
    std::vector<std::string> values;
    bool negated = false;
};

struct SettingSpec {
    std::string key;
    std::string label;
    std::string help;
    Placement placement = Placement::more;
    std::vector<Condition> conditions;
    std::string default_for_files;  // if not empty, the default while the lesson shows a user's file
    // The settings table fills in the rest.
    SettingType type;
    std::string default_value;
    std::function<std::string(std::string_view)> canonical;  // normalises a value; throws InputError

    bool names_file(const std::string& value) const;
};

// A lesson's whole visible state, as validated text. Lessons read it as a struct through their SettingsTable.
class Settings {
public:
    Settings() : Settings(std::vector<SettingSpec>()) {}
    explicit Settings(std::vector<SettingSpec> specs);

    // If either throws, the settings are unchanged.
    void set(std::string_view key, std::string_view value);
    void set(const Assignments& assignments);

    const std::string& get(std::string_view key) const;
    const SettingSpec& spec(std::string_view key) const;
    const std::vector<SettingSpec>& specs() const { return *specs_; }
    bool has(std::string_view key) const;
    // The settings that name a model file and a source file. Null if the lesson has no such setting.
    const SettingSpec* model_spec() const { return file_spec(false); }
    const SettingSpec* code_spec() const { return file_spec(true); }
    bool matters(const SettingSpec& spec) const;
    // Returns a setting's default, which can depend on the other settings' current values.
    const std::string& default_of(const SettingSpec& spec) const;
    // Returns the settings that differ from their defaults.
    Assignments changes() const;

    bool operator==(const Settings& other) const { return values_ == other.values_; }

private:
    const SettingSpec* file_spec(bool of_code) const;
    size_t index_of(std::string_view key) const;

    std::shared_ptr<const std::vector<SettingSpec>> specs_;
    std::vector<std::string> values_;
    std::vector<bool> was_set_;  // settings that were never set follow their defaults
};

}  // namespace wg
