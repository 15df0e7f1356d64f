#include "devices/vulkan/glsl_compiler.h"

#include <shaderc/shaderc.hpp>

#include "core/error.h"
#include "core/text.h"

namespace wg::vk {
namespace {

class SourceIncluder : public shaderc::CompileOptions::IncluderInterface {
public:
    explicit SourceIncluder(const Sources& sources) : sources_(sources) {}

    shaderc_include_result* GetInclude(const char* name, shaderc_include_type /*type*/, const char* /*from*/,
                                       size_t /*depth*/) override {
        constexpr std::string_view missing = "no such file";
        const auto found = sources_.find(name);
        if (found == sources_.end()) return new shaderc_include_result{"", 0, missing.data(), missing.size()};
        const auto& [file, text] = *found;
        return new shaderc_include_result{file.data(), file.size(), text.data(), text.size()};
    }

    void ReleaseInclude(shaderc_include_result* result) override { delete result; }

private:
    const Sources& sources_;
};

shaderc_shader_kind stage_of(const std::string& file) {
    if (file.ends_with(".vert")) return shaderc_vertex_shader;
    return file.ends_with(".frag") ? shaderc_fragment_shader : shaderc_compute_shader;
}

}  // namespace

std::vector<uint32_t> compile_glsl(const Sources& sources, const std::string& file, const Defines& defines) {
    // The first compiler builds glslang's tables, and the last one frees them.
    static const shaderc::Compiler compiler;
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
    options.SetIncluder(std::make_unique<SourceIncluder>(sources));
    for (const auto& [name, value] : defines) options.AddMacroDefinition(name, value);
    const auto result = compiler.CompileGlslToSpv(sources.at(file), stage_of(file), file.c_str(), options);
    if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
        throw InputError("{} does not compile:\n{}", file, trim(result.GetErrorMessage()));
    }
    return {result.begin(), result.end()};
}

}  // namespace wg::vk
