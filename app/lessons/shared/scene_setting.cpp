#include "lessons/shared/scene_setting.h"

#include "core/text.h"
#include "scene/catalogue.h"

namespace wg {

void note_flaws(View& view, const std::string& scene) {
    const std::optional<ImportedModel> model = model_file_of(scene);
    if (!model) return;
    const Provenance source{.source = Source::measured, .device = "the model file"};
    std::vector<std::string> notes;
    const auto note = [&](size_t count, const char* name, const char* label) {
        if (count == 0) return;
        view.metrics.push_back(count_metric(name, count, fmt::format("triangles {}", label), source));
        notes.push_back(fmt::format("{} {}", count_of(count, "triangle"), label));
    };
    note(model->mesh->not_finite, "nan_triangles", "with a NaN or infinite corner, left out");
    note(model->mesh->without_area, "degenerate_triangles", "with no area, submitted all the same");
    if (!notes.empty()) add_note(view, fmt::format("This model has {}.", join(notes, "; and ")));
    for (const std::string& text : model->notes) add_note(view, text);
}

ValueType<std::string> scene_setting(const std::vector<std::string>& offered) {
    const std::vector<BuiltInScene> scenes = built_in_scenes();
    const std::vector<std::string> names = built_in_scene_names();
    SettingType type{
        .accepts = fmt::format("one of {}, or a model file ({})", join(names, ", "), model_formats),
        .opens_files = true};
    for (const std::string& name : offered)
        type.choices.push_back({name, std::ranges::find(scenes, name, &BuiltInScene::name)->label});
    return {type,
            [names](std::string_view text) {
                const bool known = std::ranges::count(names, text) > 0 || is_model_file(text);
                return known ? std::optional<std::string>(text) : std::nullopt;
            },
            [](const std::string& scene) { return scene; }};
}

std::vector<std::string> fixed_scene_names() {
    std::vector<std::string> names;
    for (const BuiltInScene& each : built_in_scenes()) {
        if (each.has_own_camera) names.push_back(each.name);
    }
    return names;
}

std::vector<std::string> built_in_scene_names() {
    std::vector<std::string> names;
    for (const BuiltInScene& each : built_in_scenes()) names.push_back(each.name);
    return names;
}

ValueType<CameraChoice> camera_setting() {
    const auto fixed = setting_types::choice<CameraKind>({{"orbit", "Orbit"}, {"pixels", "Pixels"}});
    SettingType type = fixed.type;
    type.accepts += ", file, or file:N for the model's camera number N, from 0";
    return {type,
            [fixed](std::string_view text) -> std::optional<CameraChoice> {
                if (const auto kind = fixed.parse(text)) return CameraChoice{*kind};
                const std::string word = lower_case(text);
                if (word == "file") return CameraChoice{CameraKind::file};
                if (!word.starts_with("file:")) return std::nullopt;
                const auto number =
                    setting_types::integer(0, INT32_MAX).parse(word.substr(word.find(':') + 1));
                return number ? std::optional(CameraChoice{CameraKind::file, *number}) : std::nullopt;
            },
            [fixed](const CameraChoice& camera) {
                if (camera.kind != CameraKind::file) return fixed.print(camera.kind);
                return camera.number == 0 ? std::string("file") : fmt::format("file:{}", camera.number);
            }};
}

ValueType<PartChoice> parts_setting() {
    return {{.accepts = "all, 'only NAME, NAME' or 'without NAME, NAME', where a name may end in *"},
            PartChoice::parse,
            &PartChoice::text};
}

}  // namespace wg
