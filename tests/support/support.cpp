#include "support/support.h"

#include "backends/vulkan/vulkan_device.h"
#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"
#include "view/heat.h"

namespace wg {

std::string test_file(const std::string& name) {
    return data_path("tests/" + name).make_preferred().string();
}

Ran run_warpglass(std::vector<std::string> arguments, const std::string& folder) {
    arguments.insert(arguments.begin(), warpglass_program().string());
    Ran ran = run_command(arguments, folder);
    EXPECT_THAT(ran.err, AllOf(Not(HasSubstr("[vulkan-")), Not(HasSubstr("[imgui-"))));
    return ran;
}

Settings settings_of(const std::string& lesson, const Assignments& changes) {
    Settings settings = find_lesson(lesson)->defaults;
    settings.set(changes);
    return settings;
}

LocalGpu::LocalGpu(const std::string& graphics, const std::string& compute)
    : CachingGpu(std::make_shared<DevicePool>(local_backends(),
                                              [](const std::string& report) { ADD_FAILURE() << report; }),
                 {parse_graphics(graphics), parse_compute(compute)}) {}

View main_view(const std::string& lesson, const std::string& graphics, const Assignments& changes) {
    LocalGpu gpu(graphics);
    return find_lesson(lesson)->main_view(settings_of(lesson, changes), gpu);
}

View main_of(const std::string& lesson, const Assignments& changes, const std::string& compute) {
    LocalGpu gpu("model", compute);
    return find_lesson(lesson)->main_view(settings_of(lesson, changes), gpu);
}

View panel_view(const std::string& lesson, const std::string& compute, const Assignments& changes) {
    LocalGpu gpu("model", compute);
    return find_lesson(lesson)->panel_view(settings_of(lesson, changes), gpu);
}

double metric(const View& view, const std::string& name) {
    const auto found = std::ranges::find(view.metrics, name, &Metric::name);
    if (found != view.metrics.end()) return found->value;
    ADD_FAILURE() << "No figure " << name << " in a view that says: " << words_of(view);
    return NAN;
}

Grid<uint16_t> numbers_of(const View& view) {
    const auto& picture = first_block<Picture>(view.body);
    return Grid<uint16_t>::of(picture.image->size,
                              [&](size_t i) { return number_at(picture, picture.image->pixel(i)); });
}

std::string words_of(const View& view) {
    std::string words;
    for (const Blocks* blocks : {&view.body, &view.side}) {
        for (const Block& block : *blocks) {
            if (const auto* heading = std::get_if<Heading>(&block))
                words += heading->text + "\n" + heading->detail + "\n";
            if (const auto* text = std::get_if<Text>(&block)) words += text->title + "\n" + text->text + "\n";
        }
    }
    return words;
}

const DeviceInfo& vulkan_info() {
    static const DeviceInfo info = list_vulkan_devices().at(0).info;
    return info;
}

bool may_fault_the_gpu() {
    return environment_variable("WARPGLASS_PROVOKE_FAULTS").has_value();
}

bool is_hopper() {
    const std::string name = short_device_name(vulkan_info().provenance.device);
    return name == "H100" || name == "H200";
}

std::vector<std::string> every_lesson_name() {
    return split(replaced(lesson_names(), " ", ""), ',');
}

}  // namespace wg
