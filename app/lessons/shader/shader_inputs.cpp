#include "lessons/shader/shader_inputs.h"

#include <set>

namespace wg {
namespace {

constexpr size_t most_input_rows = 10;

// "a", "a and b", "a, b and c", or the first few "and 5 more".
std::string few_names(std::vector<std::string> names) {
    constexpr size_t most = 6;
    if (names.size() == 1) return names.front();
    const std::string last =
        names.size() > most ? fmt::format("{} more", names.size() - most + 1) : names.back();
    names.resize(std::min(names.size(), most) - 1);
    return join(names, ", ") + " and " + last;
}

// Null for a texture beyond the fourth.
const ProjectChannel* channel_of(const ShaderProject& project, const ShaderTexture& texture) {
    if (texture.pass < 0 || texture.pass >= std::ssize(project.passes) || texture.channel < 0 ||
        texture.channel >= shader_channels)
        return nullptr;
    return &project.passes[texture.pass].channels.at(texture.channel);
}

bool follows_setting(const ShaderProject& project, const ShaderTexture& texture, int channel) {
    const ProjectChannel* held = channel_of(project, texture);
    return texture.channel == channel && held != nullptr && !held->is_wired;
}

FormRow pass_row(const ShaderProject& project, const ShaderSettings& settings, const ShaderProfile& profile) {
    FormRow row{.label = "Pass",
                .value = settings.pass,
                .key = "pass",
                .choices = {"all"},
                .also_sets = {{"line", "0"}, {"file", ""}, {"tab", ""}},
                .choice_labels = {"All together"}};
    for (size_t i = 0; i < std::min(project.passes.size(), profile.passes.size()); ++i) {
        const LaneUse& lanes = profile.passes[i].lanes;
        row.choices.push_back(project.passes[i].word);
        row.choice_labels.push_back(fmt::format("{}: {:.0f}% of lanes", project.passes[i].name(),
                                                lanes.issued > 0 ? 100 * lanes.efficiency() : 100));
    }
    return row;
}

FormRow channel_row(const ShaderProject& project, const ShaderSettings& settings,
                    const ShaderTexture& texture) {
    constexpr size_t most_choices = 16;
    FormRow row{.label = texture.name,
                .value = settings.channel(texture.channel),
                .key = fmt::format("channel{}", texture.channel)};
    const auto offer = [&](const std::string& value, const std::string& label) {
        if (std::ranges::count(row.choices, value) > 0 || row.choices.size() == most_choices) return;
        row.choices.push_back(value);
        row.choice_labels.push_back(label);
    };
    const std::string& label = channel_of(project, texture)->label;
    offer("auto", row.value == "auto" ? label + " (automatic)" : "Automatic");
    offer(row.value, label);
    offer("black", "Black");
    if (texture.kind == ShaderChannel::Kind::flat) {
        offer("noise", "Noise");
        for (size_t i = 0; i + 1 < project.passes.size(); ++i)
            offer(project.passes[i].word, project.passes[i].name());
    } else if (texture.name.starts_with("iChannel")) {
        offer("cube", "Noise, as a cube map");
        offer("volume", "Noise, as a volume");
    }
    for (const std::filesystem::path& file : files_beside(project.path)) {
        if (is_texture_file(file)) offer(file.string(), file.filename().string());
    }
    return row;
}

FormRow uniform_row(const ShaderSettings& settings, const ShaderUniform& uniform) {
    FormRow row{.label = uniform.name,
                .value = numbers_text(uniform.values),
                .key = "uniforms",
                .prefix = fmt::format("{} {}=", uniforms_text(settings.uniforms), uniform.name),
                .help = fmt::format("{}: {}", uniform.name, count_of(std::ssize(uniform.values), "number"))};
    if (uniform.kind == ShaderUniform::Kind::truth) {
        row.choices = {"0", "1"};
        row.choice_labels = {"False", "True"};
    } else if (uniform.values.size() <= 4) {
        row.drag_step = uniform.kind == ShaderUniform::Kind::whole ? 1 : 0.01F;
        row.help += ". Drag, or click and type.";
    }
    return row;
}

// Returns what the texture holds, if that is not what the shader's author had in it.
std::string replacement_of(const ProjectChannel* channel, const ShaderTexture& texture) {
    using Kind = ShaderChannel::Kind;
    const std::string instead =
        channel == nullptr || channel->stands_for.empty() ? "" : " in place of " + channel->stands_for;
    if (channel != nullptr && channel->contents.black) return instead.empty() ? "" : "zeros" + instead;
    if (channel != nullptr &&
        (!channel->contents.files.empty() || (channel->contents.pass && texture.kind == Kind::flat)))
        return "";
    return (texture.kind == Kind::cube     ? "a cube map of noise"
            : texture.kind == Kind::volume ? "a volume of noise"
                                           : "noise") +
           instead;
}

void add_texture_notes(std::vector<std::string>& notes, const ShaderProject& project,
                       const ShaderProfile& profile) {
    std::map<std::string, std::vector<std::string>> replaced_by;
    std::set<int> guessed;
    for (const ShaderTexture& texture : profile.textures) {
        const std::string holds = replacement_of(channel_of(project, texture), texture);
        if (!holds.empty() && std::ranges::count(replaced_by[holds], texture.name) == 0)
            replaced_by[holds].push_back(texture.name);
        if (texture.is_guess) guessed.insert(texture.channel);
    }
    std::vector<std::string> sentences;
    sentences.reserve(replaced_by.size());
    for (const auto& [holds, names] : replaced_by)
        sentences.push_back(
            fmt::format("{} {} {}.", few_names(names), names.size() == 1 ? "holds" : "hold", holds));
    if (!sentences.empty())
        notes.push_back(join(sentences, " ") + " With other textures, the shader may branch differently.");
    for (const int channel : guessed)
        notes.push_back(fmt::format(
            "iChannel{0} was taken to be a cube map. If it is a volume, set channel{0} to volume.", channel));
}

void add_uniform_notes(std::vector<std::string>& notes, const ShaderSettings& settings,
                       const ShaderProfile& profile) {
    std::vector<std::string> unset;
    for (const ShaderUniform& uniform : profile.uniforms) {
        if (uniform.is_unset) unset.push_back(uniform.name);
    }
    if (!unset.empty())
        notes.push_back(unset.size() == 1
                            ? fmt::format("The uniform {} is not set, so it is 0.", unset.front())
                            : fmt::format("The uniforms {} are not set, so they are 0.", few_names(unset)));
    for (const auto& [name, values] : settings.uniforms) {
        if (std::ranges::count(profile.uniforms, name, &ShaderUniform::name) == 0)
            notes.push_back(fmt::format("{} is given a value, but the shader reads no such uniform.", name));
    }
}

// Shadertoy names an image by 64 hexadecimal digits, which would take two lines on the screen.
std::string with_short_hashes(const std::string& text) {
    constexpr size_t hash_digits = 64;
    constexpr size_t shown_digits = 8;
    std::vector<std::string> words = split(text, ' ');
    for (std::string& word : words) {
        if (word.find_first_not_of("0123456789abcdef") == hash_digits)
            word.replace(shown_digits, hash_digits - shown_digits, "…");
    }
    return join(words, " ");
}

}  // namespace

Form inputs_form(const ShaderProject& project, const ShaderSettings& settings, const ShaderProfile& profile) {
    Form form;
    if (project.passes.size() > 1) form.rows.push_back(pass_row(project, settings, profile));
    for (int channel = 0; channel < shader_channels; ++channel) {
        const auto texture = std::ranges::find_if(profile.textures, [&](const ShaderTexture& each) {
            return follows_setting(project, each, channel);
        });
        if (texture != profile.textures.end()) form.rows.push_back(channel_row(project, settings, *texture));
    }
    for (size_t i = 0; i < profile.uniforms.size() && form.rows.size() < most_input_rows; ++i)
        form.rows.push_back(uniform_row(settings, profile.uniforms[i]));
    return form;
}

void add_input_notes(View& view, const ShaderProject& project, const ShaderSettings& settings,
                     const ShaderProfile& profile) {
    std::vector<std::string> notes = project.notes;
    add_texture_notes(notes, project, profile);
    for (int channel = 0; channel < shader_channels; ++channel) {
        if (settings.channel(channel) != "auto" &&
            std::ranges::none_of(profile.textures, [&](const ShaderTexture& each) {
                return follows_setting(project, each, channel);
            }))
            notes.push_back(fmt::format("channel{} is set, but no pass reads it.", channel));
    }
    add_uniform_notes(notes, settings, profile);
    for (const std::string& note : profile.notes) {
        if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
    if (profile.has_feedback && settings.time * shader_frame_rate < 1)
        notes.emplace_back(
            "This is the first frame, so the frame before it is empty. Later frames may branch differently.");
    if (notes.empty()) return;
    view.notes = notes;
    // One paragraph leaves more room for the pictures.
    view.body.emplace_back(Text{with_short_hashes(join(notes, " ")), Ink::warning});
}

}  // namespace wg
