#pragma once

#include "requests/user_shader.h"
#include "settings/settings_table.h"

namespace wg {

enum class ShaderShow { both, image, efficiency };

using UniformSettings = std::map<std::string, std::vector<double>>;

struct ShaderSettings {
    std::string source = "spheres";
    ShaderShow view = ShaderShow::both;
    int line = 0;
    Extent size{480, 270};
    int loop_budget = 20'000;
    float zoom = 1;
    Point focus{0.5F, 0.5F};
    std::optional<Pixel> pick;
    std::string pass = "all";
    std::string entry;
    std::string channel0 = "auto";
    std::string channel1 = "auto";
    std::string channel2 = "auto";
    std::string channel3 = "auto";
    UniformSettings uniforms;
    std::string file;
    std::string tab;
    float time = 0;

    const std::string& channel(size_t index) const {
        return *std::array{&channel0, &channel1, &channel2, &channel3}.at(index);
    }
};

const std::vector<Choice>& shader_examples();
const SettingsTable<ShaderSettings>& shader_table();

// The settings that a recording is matched by.
Assignments shader_workload(const ShaderSettings& settings);

// Turns Shadertoy's name for a tab, such as "Buffer A" or "buf_a", into "a" to "d", "image" or "common".
std::optional<std::string> tab_word(std::string_view name);

// "1,0.5,0"
std::string numbers_text(const std::vector<double>& numbers);
// "gain=2 tint=1,0.5,0"
std::string uniforms_text(const UniformSettings& uniforms);

}  // namespace wg
