#include "backends/vulkan/glsl_compiler.h"

#include <shaderc/shaderc.hpp>

#include <set>

#include "core/error.h"
#include "core/text.h"
#include "requests/placeholders.h"

namespace wg::vk {
namespace {

class SourceIncluder : public shaderc::CompileOptions::IncluderInterface {
public:
    explicit SourceIncluder(const Sources& sources) : sources_(sources) {}

    shaderc_include_result* GetInclude(const char* name, shaderc_include_type /*type*/, const char* /*from*/,
                                       size_t depth) override {
        constexpr size_t deepest = 32;
        constexpr size_t most_includes = 4096;
        const auto refused = [](std::string_view why) {
            return new shaderc_include_result{"", 0, why.data(), why.size()};
        };
        const auto found = sources_.find(name);
        if (found == sources_.end()) return refused("no such file");
        const auto& [file, text] = *found;
        // glslang ignores this pragma.
        const bool is_spent = included_.contains(file) && text.find("#pragma once") != std::string::npos;
        included_.insert(file);
        if (depth > deepest || included_.size() > most_includes)
            return refused("the files include each other without end");
        return new shaderc_include_result{file.data(), file.size(), text.data(), is_spent ? 0 : text.size()};
    }

    void ReleaseInclude(shaderc_include_result* result) override { delete result; }

private:
    const Sources& sources_;
    std::multiset<std::string> included_;
};

shaderc_shader_kind stage_of(const std::string& file) {
    if (file.ends_with(".vert")) return shaderc_vertex_shader;
    return file.ends_with(".frag") ? shaderc_fragment_shader : shaderc_compute_shader;
}

// Keep one compiler alive: the first instance builds glslang's tables, and the last one frees them.
const shaderc::Compiler& compiler() {
    static const shaderc::Compiler kept;
    return kept;
}

void set_up(shaderc::CompileOptions& options, const Sources& sources) {
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
    options.SetIncluder(std::make_unique<SourceIncluder>(sources));
}

void set_up_for_probes(shaderc::CompileOptions& options) {
    options.SetGenerateDebugInfo();
    // From SPIR-V 1.6, a discarded lane keeps running as a helper, and could stay in a loop for ever.
    options.SetTargetSpirv(shaderc_spirv_version_1_5);
    options.SetVulkanRulesRelaxed(true);
    options.SetAutoBindUniforms(true);
    options.SetAutoMapLocations(true);
}

shaderc_shader_kind set_up(shaderc::CompileOptions& options, const Sources& sources,
                           const UserDialect& dialect) {
    set_up(options, sources);
    set_up_for_probes(options);
    if (dialect.hlsl_entry) options.SetSourceLanguage(shaderc_source_language_hlsl);
    options.SetVulkanRulesRelaxed(!dialect.hlsl_entry && !dialect.for_opengl);
    if (dialect.for_opengl)
        options.SetTargetEnvironment(shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
    for (const auto& [name, value] : dialect.defines) options.AddMacroDefinition(name, value);
    return dialect.is_compute ? shaderc_compute_shader : shaderc_fragment_shader;
}

template <class Output, class Result>
Output output_of(const Result& result, const std::string& file) {
    if (result.GetCompilationStatus() != shaderc_compilation_status_success)
        throw CompileError("{} does not compile:\n{}", file, trim(result.GetErrorMessage()));
    return {result.begin(), result.end()};
}

}  // namespace

std::vector<uint32_t> compile_glsl(const Sources& sources, const std::string& file, const Defines& defines,
                                   bool for_probes, bool as_spirv_1_5) {
    const FilledSources filled = filled_in(sources, defines);
    shaderc::CompileOptions options;
    set_up(options, filled.sources);
    if (for_probes) set_up_for_probes(options);
    if (as_spirv_1_5) options.SetTargetSpirv(shaderc_spirv_version_1_5);
    for (const auto& [name, value] : filled.macros) options.AddMacroDefinition(name, value);
    return output_of<std::vector<uint32_t>>(
        compiler().CompileGlslToSpv(filled.sources.at(file), stage_of(file), file.c_str(), options), file);
}

UserModule compile_user_shader(const Sources& sources, const std::string& file, const UserDialect& dialect) {
    shaderc::CompileOptions options;
    const shaderc_shader_kind stage = set_up(options, sources, dialect);
    const shaderc::SpvCompilationResult result = compiler().CompileGlslToSpv(
        sources.at(file), stage, file.c_str(), dialect.hlsl_entry.value_or("main").c_str(), options);
    UserModule module{.messages = result.GetErrorMessage()};
    if (result.GetCompilationStatus() == shaderc_compilation_status_success)
        module.code.assign(result.begin(), result.end());
    return module;
}

std::string preprocess_user_shader(const Sources& sources, const std::string& file,
                                   const UserDialect& dialect) {
    shaderc::CompileOptions options;
    const shaderc_shader_kind stage = set_up(options, sources, dialect);
    return output_of<std::string>(compiler().PreprocessGlsl(sources.at(file), stage, file.c_str(), options),
                                  "The shader");
}

std::string spirv_listing(const Sources& sources, const std::string& file) {
    shaderc::CompileOptions options;
    set_up(options, sources);
    options.SetOptimizationLevel(shaderc_optimization_level_performance);
    options.SetGenerateDebugInfo();  // keeps the variable names
    const auto whole = output_of<std::string>(
        compiler().CompileGlslToSpvAssembly(sources.at(file), stage_of(file), file.c_str(), options), file);
    std::string listing;
    for (const std::string& raw :
         split(whole.substr(whole.rfind('\n', whole.find("= OpFunction ")) + 1), '\n')) {
        const std::string_view line = trim(std::string_view(raw).substr(0, raw.find(';')));
        if (!line.empty() && !line.starts_with("OpLine") && !line.starts_with("OpNoLine"))
            listing.append(line).append("\n");
    }
    return listing;
}

}  // namespace wg::vk
