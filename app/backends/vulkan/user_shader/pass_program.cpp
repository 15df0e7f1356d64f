#include "backends/vulkan/user_shader/pass_program.h"

#include <future>

#include "backends/vulkan/glsl_compiler.h"
#include "backends/vulkan/pipeline_parts.h"
#include "backends/vulkan/user_shader/webgl_text.h"
#include "core/error.h"
#include "core/text.h"

namespace wg::vk {
namespace {

constexpr uint32_t most_blocks = 2000;

// What a fragment shader's input holds, as a vec4 of the place in the image, `uv`.
struct VaryingValue {
    const char* glsl;
    const char* words;
};

VaryingValue value_of(const Varying& varying) {
    const std::string name = lower_case(varying.name);
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (varying.kind != NumberKind::real) return {"vec4(0)", "0"};
    if (varying.components > 2 && has("norm")) return {"vec4(0, 0, 1, 0)", "(0, 0, 1)"};
    if (varying.components > 2 && has("col")) return {"vec4(1)", "white"};
    if (name == "surfaceposition")
        return {"vec4((uv - 0.5) * vec2(gl_InstanceIndex / 65536.0, 1), 0, 1)", nullptr};
    return {"vec4(uv, 0, 1)",
            varying.components == 2 || has("coord") ? nullptr : "the place in the image, from 0 to 1"};
}

// One triangle, half of a viewport that is twice the image's size. Nothing clips it, so no edge crosses a
// warp.
std::string vertex_shader_for(const std::vector<Varying>& varyings) {
    std::string outputs;
    std::string body;
    for (const Varying& varying : varyings) {
        const auto kind = static_cast<size_t>(varying.kind);
        const std::string type =
            varying.components == 1
                ? std::array{"float", "int", "uint"}.at(kind)
                : fmt::format("{}vec{}", std::array{"", "i", "u"}.at(kind), varying.components);
        outputs += fmt::format("layout(location = {0}) out {1} output{0};\n", varying.location, type);
        body += fmt::format("output{} = {}({});\n", varying.location, type, value_of(varying).glsl);
    }
    return fmt::format(
        "#version 460\n{}void main() {{\nvec2 uv = 2.0 * vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);\n"
        "gl_Position = vec4(uv - 1.0, 0, 1);\n{}}}\n",
        outputs, body);
}

void add_interface_notes(std::vector<std::string>& notes, const ShaderInterface& needs) {
    std::map<std::string, std::vector<std::string>> names_by_value;
    for (const Varying& varying : needs.varyings) {
        const char* words = value_of(varying).words;
        if (words != nullptr && std::ranges::count(names_by_value[words], varying.name) == 0)
            names_by_value[words].push_back(varying.name);
    }
    std::vector<std::string> parts;
    parts.reserve(names_by_value.size());
    for (const auto& [words, names] : names_by_value)
        parts.push_back(
            fmt::format("{} {} {}", join(names, " and "), names.size() == 1 ? "is" : "are", words));
    if (!parts.empty()) notes.push_back(fmt::format("There is no vertex shader, so {}.", join(parts, "; ")));
    if (!needs.other_outputs.empty())
        notes.push_back(
            fmt::format("Only the first output is drawn, so the time may leave out the work for {}.",
                        join(needs.other_outputs, " and ")));
}

void require_limits(const Adapter& adapter, const ShaderInterface& needs) {
    using Kind = ShaderResource::Kind;
    const VkPhysicalDeviceLimits& most = adapter.properties.limits;
    const auto require = [&](uint64_t used, uint64_t limit, const char* what) {
        if (used > limit)
            throw InputError("This shader needs {} {}, and {} allows {}.",
                             with_commas(static_cast<int64_t>(used)), what, adapter.info.provenance.device,
                             with_commas(static_cast<int64_t>(limit)));
    };
    std::map<Kind, uint32_t> counts;
    for (const ShaderResource& resource : needs.resources) {
        counts[resource.kind] += resource.count;
        if (resource.kind == Kind::push_constants)
            require(resource.bytes, most.maxPushConstantsSize, "bytes of push constants");
        if (resource.kind == Kind::uniforms)
            require(resource.bytes, most.maxUniformBufferRange, "bytes of uniforms");
    }
    require(counts[Kind::uniforms], most.maxPerStageDescriptorUniformBuffers, "blocks of uniforms");
    require(counts[Kind::buffer], most.maxPerStageDescriptorStorageBuffers - probe_buffer_count, "buffers");
    require(counts[Kind::texture] + counts[Kind::image_alone], most.maxPerStageDescriptorSampledImages,
            "textures");
    require(counts[Kind::texture] + counts[Kind::sampler], most.maxPerStageDescriptorSamplers, "samplers");
    require(counts[Kind::storage_image], most.maxPerStageDescriptorStorageImages, "storage images");
    if (!needs.workgroup) return;
    constexpr uint32_t probes_shared_bytes = 16;
    require(needs.shared_bytes, most.maxComputeSharedMemorySize - probes_shared_bytes,
            "bytes of shared memory");
    require(needs.workgroup->volume(), most.maxComputeWorkGroupInvocations, "threads in a work group");
    require(needs.workgroup->x, most.maxComputeWorkGroupSize[0], "threads along a work group's x");
    require(needs.workgroup->y, most.maxComputeWorkGroupSize[1], "threads along a work group's y");
    if (needs.workgroup->z > 1)
        throw InputError(
            "Its work groups are 3D, and Warpglass runs one thread for each pixel of a 2D image.");
}

void create_layouts(const Gpu& gpu, PassProgram& program) {
    const VkShaderStageFlags stage =
        program.needs.workgroup ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
    std::array<std::vector<VkDescriptorSetLayoutBinding>, 2> bindings;
    for (uint32_t i = 0; i < probe_buffer_count; ++i)
        bindings[0].push_back({i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, stage});
    VkPushConstantRange constants{stage};
    for (uint32_t i = 0; i < program.needs.resources.size(); ++i) {
        const ShaderResource& resource = program.needs.resources[i];
        if (const std::optional<VkDescriptorType> type = descriptor_type(resource.kind)) {
            bindings[user_descriptor_set].push_back({i, *type, resource.count, stage});
        } else {
            constants.size = resource.bytes;
        }
    }
    program.set_layouts = {create_set_layout(gpu, bindings[0]), create_set_layout(gpu, bindings[1])};
    program.layout =
        create_layout(gpu, {program.set_layouts[0].get(), program.set_layouts[1].get()}, constants);
}

Owned<VkPipeline> create_pipeline(const Gpu& gpu, const PassProgram& program, const Spirv& code,
                                  VkFormat target) {
    constexpr std::string_view doing = "compiling your shader";
    const Owned<VkShaderModule> module = create_module(gpu, with_clamped_indices(code));
    VkPipelineShaderStageCreateInfo stage =
        stage_info(program.needs.workgroup ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
                   module, program.needs.entry.c_str());
    // Without the flag, gl_SubgroupSize before SPIR-V 1.6 is the device's maximum, not the actual width.
    stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
    if (program.needs.workgroup) return create_compute_pipeline(gpu, stage, program.layout.get(), doing);
    const Owned<VkShaderModule> vertex = create_module(
        gpu, compile_glsl({{"image.vert", vertex_shader_for(program.needs.varyings)}}, "image.vert", {}));
    return create_graphics_pipeline(gpu,
                                    {.stages = {stage_info(VK_SHADER_STAGE_VERTEX_BIT, vertex), stage},
                                     .layout = program.layout.get(),
                                     .color_target = target,
                                     .front = VK_FRONT_FACE_CLOCKWISE},
                                    doing);
}

void restore_names(ShaderInterface& needs) {
    for (ShaderResource& resource : needs.resources) {
        resource.name = replaced(resource.name, renamed_suffix, "");
        for (UniformMember& member : resource.members)
            member.name = replaced(member.name, renamed_suffix, "");
    }
}

}  // namespace

PassProgram::PassProgram(const Gpu& gpu, const Sources& sources, const ShaderInputs& inputs,
                         const ShaderPass& pass, VkFormat target)
    : translation(translate(sources, inputs, pass)),
      needs(interface_of(translation.code)),
      is_y_up(inputs.language != ShaderLanguage::hlsl && !needs.workgroup),
      files{""} {
    require_limits(gpu.adapter(), needs);
    // Every function is then probed, wherever a #line puts it. No line has the number 0.
    files.insert(files.end(), needs.files.begin(), needs.files.end());
    map = map_of(translation.code, files);
    if (map.blocks > most_blocks)
        throw InputError(
            "This shader has {} blocks of code between its branches, and at most {} can be counted.",
            map.blocks, most_blocks);
    const Spirv code =
        with_zeroed_variables(with_bindings(std::exchange(translation.code, {}), needs.resources));
    restore_names(needs);
    add_interface_notes(translation.notes, needs);
    create_layouts(gpu, *this);

    // A loop that waits for another thread may end in one order of the threads, and not in the next.
    const bool may_wait = needs.has_loops && needs.has_atomics;
    // A software driver inlines every call, and can then take minutes to compile.
    const std::optional<Spirv> shorter =
        gpu.adapter().info.provenance.on_cpu ? with_calls_in_loops(code) : std::nullopt;
    if (shorter)
        translation.notes.emplace_back(
            "So that this driver compiles it quickly, repeated calls were timed as a loop.");
    auto as_it_is = std::async(std::launch::async, [&] {
        return may_wait ? nullptr : create_pipeline(gpu, *this, shorter.value_or(code), target);
    });
    const Spirv probes = compile_glsl(sources, needs.workgroup ? "probes.comp" : "probes.frag",
                                      {{"PROBES", std::to_string(map.blocks)}}, true);
    probed = create_pipeline(gpu, *this, with_probes(with_zeroed_variables(linked_with(code, probes)), files),
                             target);
    plain = as_it_is.get();
}

std::pair<std::string, int> PassProgram::place_of(int number) const {
    return {files.at(number / lines_per_file), number % lines_per_file};
}

int PassProgram::number_of(const std::string& file, int line) const {
    return static_cast<int>(std::ranges::find(files, file) - files.begin()) * lines_per_file + line;
}

std::optional<VkDescriptorType> descriptor_type(ShaderResource::Kind kind) {
    using enum ShaderResource::Kind;
    switch (kind) {
        case uniforms: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        case buffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        case texture: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        case image_alone: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
        case sampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
        case storage_image: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        case push_constants: break;
    }
    return std::nullopt;
}

}  // namespace wg::vk
