#include "lessons/shared/drawing.h"

#include "analysis/wireframe.h"
#include "requests/wire/validate.h"
#include "scene/framing.h"
#include "scene/knot_scene.h"
#include "scene/material_runs.h"

namespace wg {
namespace {

using Table = SettingsTable<DrawSettings>;

void add_scene_settings(Table& table, const std::vector<std::string>& offered_scenes) {
    const auto only_in = [](const std::string& scene) { return std::vector<Condition>{{"scene", {scene}}}; };
    table.add(&DrawSettings::scene, scene_setting(offered_scenes),
              {"scene", "Scene", "What to draw.", Placement::main});
    table.add(&DrawSettings::detail, setting_types::integer(1, finest_knot, true),
              {"detail", "Detail", "How finely the scene is cut into triangles.", Placement::main,
               only_in("knot")});
    table.add(&DrawSettings::triangle_size, setting_types::integer(1, 256, true),
              {"triangle_size", "Triangle size", "The short sides of the grid's triangles, in pixels.",
               Placement::main, only_in("grid")});
    table.add(&DrawSettings::corners, setting_types::points(3, -1, 2),
              {picture_keys::corners, "Corners",
               "The triangle's corners, as shares of the image's width and height.", Placement::picture,
               only_in("triangle")});
    table.add(&DrawSettings::triangulation,
              setting_types::choice<Triangulation>({{"fan", "Fan"}, {"balanced", "Balanced"}}),
              {"triangulation", "Cut", "A fan from the centre, or the largest triangles first.",
               Placement::main, only_in("disc")});
    table.add(&DrawSettings::lod, setting_types::toggle(),
              {"lod", "Levels of detail", "Farther copies get fewer triangles.", Placement::main,
               only_in("receding")});
    table.add(&DrawSettings::parts, parts_setting(),
              {"parts",
               "Parts",
               "The objects of a model file that are drawn.",
               Placement::more,
               {{"scene", built_in_scene_names(), true}}});
    std::vector<std::string> without_materials = built_in_scene_names();
    std::erase(without_materials, "tree");
    table.add(&DrawSettings::material,
              setting_types::choice<MaterialChoice>({{"file", "As given"}, {"plain", "Plain"}}),
              {"material",
               "Materials",
               "Plain ignores the model's colours, textures and alpha, so every surface is opaque.",
               Placement::more,
               {{"scene", without_materials, true}}});
    table.add(&DrawSettings::wireframe, setting_types::toggle(),
              {"wireframe", "Wireframe", "Show the triangles' edges.", Placement::main});
    table.add(
        &DrawSettings::size,
        setting_types::extent(
            {{32, 24}, {128, 96}, {256, 256}, {320, 240}, {480, 360}, {640, 480}, {1280, 720}, {1920, 1080}},
            largest_image_side),
        {"size", "Image size", "The pixels that the GPU draws, whatever the window's size."});
}

ValueType<float> distance_type() {
    ValueType<float> distance = setting_types::number(0.01F, 100, true);
    distance.type.zero_is_automatic = true;
    distance.type.accepts += ", or 0 to fill the image";
    distance.parse = [in_range = distance.parse](std::string_view text) {
        return parse_number(text) == automatic_distance ? automatic_distance : in_range(text);
    };
    return distance;
}

void add_camera_settings(Table& table) {
    const Condition solid{"scene", fixed_scene_names(), true};
    const std::vector<Condition> orbiting{solid, {"camera", {"orbit"}}};
    table.add(&DrawSettings::camera, camera_setting(),
              {"camera",
               "Camera",
               "Orbit frames the model. Pixels takes x and y as pixels from the top left, and z as depth "
               "from 0 to 1. A glTF file may have cameras of its own.",
               Placement::more,
               {solid}});
    table.add(&DrawSettings::up, setting_types::choice<UpAxis>({{"y", "Y"}, {"z", "Z"}}),
              {"up", "Up axis", "The axis of a model file that points up.", Placement::more, orbiting});
    table.add(&DrawSettings::distance, distance_type(),
              {.key = picture_keys::distance,
               .label = "Distance",
               .help = "From the camera to the model. At 1 the whole model is in view. Your own model starts "
                       "at 0, or Auto, which makes it fill the image.",
               .conditions = orbiting,
               .default_for_files = "0"});
    table.add(&DrawSettings::yaw, setting_types::number(-180, 180),
              {picture_keys::yaw, "Yaw", "Degrees around the model.", Placement::picture, orbiting});
    table.add(&DrawSettings::pitch, setting_types::number(-90, 90),
              {picture_keys::pitch, "Pitch", "Degrees above the horizon.", Placement::picture, orbiting});
    table.add(&DrawSettings::shift, setting_types::point(-100, 100),
              {picture_keys::shift, "Shift", "Moves the model right and down, in its own radii.",
               Placement::picture, orbiting});
}

void add_state_settings(Table& table) {
    table.add(
        &DrawSettings::order,
        setting_types::choice<DrawOrder>(
            {{"file", "As given"}, {"front_to_back", "Front to back"}, {"back_to_front", "Back to front"}}),
        {.key = "order",
         .label = "Draw order",
         .help = "The order in which triangles are submitted. Your own model starts in its file's order.",
         .default_for_files = "file"});
    table.add(
        &DrawSettings::cull,
        setting_types::choice<Cull>({{"none", "None"}, {"back", "Back faces"}, {"material", "By material"}}),
        {"cull", "Cull",
         "Back faces are those whose corners run clockwise on screen. By material culls them too, except "
         "where a material is double-sided."});
    table.add(&DrawSettings::depth_test, setting_types::toggle(),
              {"depth_test", "Depth test",
               "A fragment passes if it is nearer than the depth buffer, which starts at 1."});
    table.add(&DrawSettings::depth_write, setting_types::toggle(),
              {"depth_write", "Depth write", "Fragments that pass the depth test update the depth buffer."});
}

void add_magnifier_settings(Table& table) {
    table.add(&DrawSettings::zoom, setting_types::number(1, 2048, true),
              {picture_keys::zoom, "Zoom", "Magnifies the picture's pixels. It does not change the draw.",
               Placement::picture});
    table.add(
        &DrawSettings::focus, setting_types::point(0, 1),
        {picture_keys::focus, "Focus",
         "The middle of the magnified part, as shares of the image's width and height.", Placement::picture});
    table.add(&DrawSettings::pick, setting_types::or_word("auto", setting_types::pixel()),
              {picture_keys::pick, "Pick", "The pixel that the inspector describes.", Placement::picture});
}

}  // namespace

Table draw_settings_table(const std::vector<std::string>& offered_scenes) {
    Table table;
    add_scene_settings(table, offered_scenes);
    add_camera_settings(table);
    add_state_settings(table);
    add_magnifier_settings(table);
    return table;
}

DrawState draw_state(const DrawSettings& settings) {
    return {.cull_back = settings.cull != Cull::none,
            .depth_test = settings.depth_test,
            .depth_write = settings.depth_write,
            .spares_double_sided = settings.cull == Cull::material};
}

DrawRequest draw_request(const std::string& workload_name, const DrawSettings& settings) {
    static const Table table = draw_settings_table({});
    const Scene scene = load_scene(settings);
    // A built-in scene fills the image at 1, which is how it was recorded.
    DrawSettings named = settings;
    if (settings.distance == automatic_distance && !is_model_file(settings.scene)) named.distance = 1;
    std::vector<std::string> keys{"scene",      "detail",     "triangle_size", "corners", "triangulation",
                                  "lod",        "size",       "camera",        "up",      "distance",
                                  "yaw",        "pitch",      "shift",         "order",   "cull",
                                  "depth_test", "depth_write"};
    if (settings.parts != PartChoice()) keys.emplace_back("parts");
    if (settings.material != MaterialChoice::file) keys.emplace_back("material");
    return {.workload = {workload_name, table.select(named, keys)},
            .mesh = in_engine_order(scene.mesh, settings.cull == Cull::material),
            .camera = scene.camera,
            .size = settings.size,
            .state = draw_state(settings),
            .sources = draw_sources()};
}

Picture scene_picture(const DrawSettings& settings, const DrawRequest& request, const PixelMap& map,
                      Image image, const Provenance& provenance) {
    Picture picture{.id = "picture",
                    .image = std::make_shared<const Image>(std::move(image)),
                    .provenance = provenance,
                    .grid = {2, 2},
                    .orbits = request.workload.settings.contains(picture_keys::yaw),
                    .has_corners = request.workload.settings.contains(picture_keys::corners)};
    if (settings.wireframe || picture.has_corners) picture.wireframe = visible_edges(request, map);
    return picture;
}

std::optional<SourceFile> shader_of(const DrawRequest& request, const DrawAnswer& answer, std::string glsl,
                                    const std::string& hlsl) {
    if (answer.results.empty() || answer.results.front()->device.provenance.source == Source::modelled)
        return std::nullopt;
    const Language language = answer.results.front()->device.language;
    if (glsl == "api.glsl") glsl = language == Language::opengl ? "opengl.glsl" : "vulkan.glsl";
    const std::string& name = language == Language::hlsl ? hlsl : glsl;
    return SourceFile{name, request.sources.at(name)};
}

Text miss_text(const Miss& miss) {
    Text text{miss.reason, Ink::warning};
    if (!miss.nearest.empty()) text.actions.push_back({"Show the nearest", miss.nearest});
    return text;
}

}  // namespace wg
