#include "lessons/shader/shader_settings.h"

#include "lessons/shared/user_source.h"
#include "settings/spelling.h"

namespace wg {
namespace {

using Word = std::optional<std::string>;

ValueType<std::string> any_text(std::string accepts) {
    return {
        {.accepts = std::move(accepts)}, [](std::string_view text) { return Word(text); }, std::identity()};
}

ValueType<std::string> pass_setting() {
    const SettingType type = setting_types::choice_type(
        {{"all", "All"}, {"image", "Image"}, {"a", "A"}, {"b", "B"}, {"c", "C"}, {"d", "D"}});
    return {type,
            [type](std::string_view text) -> Word {
                const auto index =
                    setting_types::find_choice(type, tab_word(text).value_or(std::string(text)));
                return index ? Word(type.choices[*index].value) : std::nullopt;
            },
            std::identity()};
}

ValueType<std::string> channel_setting() {
    return {{.accepts = "auto, noise, cube, volume, black, a buffer from a to d, or a file such as wood.png",
             .opens_files = true,
             .is_texture = true},
            [](std::string_view text) -> Word {
                if (std::filesystem::path(text).has_extension()) return std::string(text);
                const std::string word = tab_word(text).value_or(lower_case(text));
                constexpr std::array words{"auto", "noise", "cube", "volume", "black", "a", "b", "c", "d"};
                return std::ranges::count(words, word) > 0 ? Word(word) : std::nullopt;
            },
            std::identity()};
}

std::optional<double> uniform_number(const std::string& text) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "on") return 1;
    if (word == "false" || word == "off") return 0;
    const std::optional<double> number = parse_number(with_plain_signs(text));
    return number && std::abs(*number) <= std::numeric_limits<float>::max() ? number : std::nullopt;
}

std::optional<UniformSettings> parse_uniforms(std::string_view text) {
    UniformSettings uniforms;
    std::vector<double>* numbers = nullptr;
    std::string spaced(text);
    std::ranges::replace_if(
        spaced, [](char letter) { return letter == ',' || letter == ';' || letter == '\t'; }, ' ');
    std::vector<std::string> words = split(replaced(spaced, "=", " = "), ' ');
    std::erase(words, "");
    for (size_t i = 0; i < words.size(); ++i) {
        if (i + 1 < words.size() && words[i + 1] == "=") {
            numbers = &(uniforms[words[i++]] = {});
            continue;
        }
        const std::optional<double> number = uniform_number(words[i]);
        if (numbers == nullptr || !number) return std::nullopt;
        numbers->push_back(*number);
    }
    // A name with no value takes back an earlier one.
    std::erase_if(uniforms, [](const auto& each) { return each.second.empty(); });
    return uniforms;
}

// They mean nothing for the examples.
void add_file_settings(SettingsTable<ShaderSettings>& table) {
    using S = ShaderSettings;
    const std::vector<Condition> for_files{
        {"source", setting_types::choice_type(shader_examples()).listed_values(), true}};
    table.add(
        &S::pass, pass_setting(),
        {"pass", "Pass", "The pass that is shown and counted: Image, a buffer, or all of them together.",
         Placement::more, for_files});
    table.add(&S::entry, any_text("a function's name"),
              {"entry", "Entry", "The function that runs for each pixel, if it is not mainImage or main.",
               Placement::more, for_files});
    int index = 0;
    for (const auto channel : {&S::channel0, &S::channel1, &S::channel2, &S::channel3}) {
        table.add(channel, channel_setting(),
                  {fmt::format("channel{}", index), fmt::format("Channel {}", index),
                   fmt::format("What iChannel{} holds, or else the shader's {} texture.", index,
                               std::array{"first", "second", "third", "fourth"}.at(index)),
                   Placement::more, for_files});
        ++index;
    }
    table.add(&S::uniforms,
              ValueType<UniformSettings>{{.accepts = "names with their numbers, such as gain=2 tint=1,0.5,0"},
                                         parse_uniforms,
                                         uniforms_text},
              {"uniforms", "Uniforms", "Values for the shader's own uniforms.", Placement::more, for_files});
    table.add(&S::file, any_text("the name of one of the shader's files or tabs"),
              {"file", "File", "The file that has the chosen line. By default it is the pass's own.",
               Placement::picture, for_files});
    table.add(&S::tab, any_text("the name of one of the shader's files or tabs"),
              {"tab", "Tab", "The file that is listed. By default it is the one that has the chosen line.",
               Placement::picture, for_files});
}

}  // namespace

const std::vector<Choice>& shader_examples() {
    static const std::vector<Choice> all{
        {"spheres", "A ray marcher"}, {"julia", "A Julia set"}, {"tiles", "Tiles and noise"}};
    return all;
}

const SettingsTable<ShaderSettings>& shader_table() {
    static const auto built = [] {
        using S = ShaderSettings;
        constexpr float hour = 3600;
        ValueType<float> seconds = setting_types::number(0, hour);
        seconds.type.latest = hour;
        seconds.type.max = seconds.type.play_seconds = 20;
        SettingsTable<S> t;
        t.add(&S::source, source_setting(shader_examples(), ".glsl"),
              {"source", "Shader", "An example, a GLSL or HLSL file, or Shadertoy's JSON export.",
               Placement::main});
        t.add(&S::view,
              setting_types::choice<ShaderShow>(
                  {{"both", "Both"}, {"image", "Image"}, {"efficiency", "Lanes"}}),
              {"view", "Show", "What the shader draws, and how well each warp uses its lanes.",
               Placement::main});
        t.add(&S::line, setting_types::integer(0, 1'000'000),
              {"line", "Line", "The line whose heatmap is shown. 0 shows the whole shader.",
               Placement::picture});
        t.add(&S::size,
              setting_types::extent({{128, 72}, {320, 180}, {480, 270}, {960, 540}, {1920, 1080}}, 2048),
              {"size", "Image size", "The image's size in pixels. The shader gets it as iResolution."});
        // Mesa's software drivers silently end any loop after 65,535 iterations.
        t.add(&S::loop_budget, setting_types::integer(1, 60'000, true),
              {"loop_budget", "Loop budget",
               "A pixel is stopped as endless after this many iterations, counted over all loops."});
        t.add(&S::zoom, setting_types::number(1, 2048, true),
              {picture_keys::zoom, "Zoom", "Magnifies the pictures' pixels.", Placement::picture});
        t.add(&S::focus, setting_types::point(0, 1),
              {picture_keys::focus, "Focus", "The middle of the magnified part.", Placement::picture});
        t.add(&S::pick, setting_types::or_word("auto", setting_types::pixel()),
              {picture_keys::pick, "Mouse", "The pixel that iMouse points at.", Placement::picture});
        add_file_settings(t);
        t.add(&S::time, seconds,
              {"time", "Time", "iTime, in seconds. iFrame is 60 times this.", Placement::main});
        return t;
    }();
    return built;
}

Assignments shader_workload(const ShaderSettings& settings) {
    Assignments workload = shader_table().select(settings, {"source", "line", "size", "pick", "time"});
    const Settings defaults = shader_table().defaults();
    for (const auto& [key, value] : shader_table().select(
             settings,
             {"pass", "entry", "channel0", "channel1", "channel2", "channel3", "uniforms", "file"})) {
        if (value != defaults.get(key)) workload[key] = value;
    }
    return workload;
}

std::optional<std::string> tab_word(std::string_view name) {
    std::string word = lower_case(name);
    std::erase_if(word, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    if (word == "image" || word == "common") return word;
    for (std::string letter : {"a", "b", "c", "d"}) {
        if (word == "buffer" + letter || word == "buf" + letter) return letter;
    }
    return std::nullopt;
}

std::string numbers_text(const std::vector<double>& numbers) {
    std::vector<std::string> parts;
    parts.reserve(numbers.size());
    // A float's shortest form is 0.1, where the double that it converts to would have 17 digits.
    for (const double number : numbers)
        parts.push_back(number == std::trunc(number) ? fmt::format("{}", number + 0.0)
                                                     : fmt::format("{}", static_cast<float>(number)));
    return join(parts, ",");
}

std::string uniforms_text(const UniformSettings& uniforms) {
    std::vector<std::string> parts;
    for (const auto& [name, numbers] : uniforms) parts.push_back(name + "=" + numbers_text(numbers));
    return join(parts, " ");
}

}  // namespace wg
