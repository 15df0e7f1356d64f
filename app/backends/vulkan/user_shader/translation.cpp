#include "backends/vulkan/user_shader/translation.h"

#include <algorithm>

#include "backends/vulkan/glsl_compiler.h"
#include "backends/vulkan/user_shader/texels.h"
#include "backends/vulkan/user_shader/webgl_text.h"
#include "core/error.h"
#include "core/text.h"

namespace wg::vk {
namespace {

constexpr const char* wrapper_file = "toy.frag";
constexpr const char* list_file = "files.glsl";
constexpr const char* macro_entry = "run_entry_macro";

struct Complaint {
    std::string file;
    int line = 0;
    std::string about;  // the token that the compiler quotes first
    std::string text;

    bool says(std::string_view words) const { return text.find(words) != std::string::npos; }
};

std::vector<Complaint> errors_in(const std::string& messages) {
    std::vector<Complaint> errors;
    for (const std::string& line : split(messages, '\n')) {
        if (line.find(": error: ") == std::string::npos) continue;
        const std::vector<std::string> place = split(line, ':');
        const std::vector<std::string> quoted = split(line.substr(place[0].size()), '\'');
        errors.push_back({place[0], static_cast<int>(parse_integer(place[1]).value_or(0)),
                          quoted.size() > 2 ? quoted[1] : "", line});
    }
    return errors;
}

// Empties the lines that `is_dropped` chooses, so that the others keep their numbers.
template <class Choose>
std::string without_lines(std::string_view text, const Choose& is_dropped) {
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) {
        if (is_dropped(trim(line))) line.clear();
    }
    return join(lines, "\n");
}

std::string without_directive(std::string_view text, std::string_view name) {
    return without_lines(text, [&](std::string_view line) {
        return line.starts_with('#') && trim(line.substr(1)).starts_with(name);
    });
}

class GlslTranslator {
public:
    GlslTranslator(const Sources& sources, const ShaderInputs& inputs, const ShaderPass& pass)
        : pass_(pass),
          sources_(sources),
          wrapper_(sources.at(wrapper_file)),
          entry_(inputs.entry.empty() ? "mainImage" : inputs.entry) {
        for (auto& [name, text] : sources_) text = without_directive(text, "version");
        dialect_.is_compute = inputs.language == ShaderLanguage::glsl_compute;
        dialect_.defines["WG_ENTRY"] = entry_;
        if (dialect_.is_compute || entry_ == "main") {
            dialect_.defines["WG_OWN_MAIN"] = "1";
        } else if (!inputs.entry.empty()) {
            renamed_.insert("main");
        }
        for (size_t i = 0; i < std::min(kinds_.size(), pass.channels.size()); ++i)
            kinds_.at(i) = pass.channels[i].kind;
        preprocess("");
    }

    Translation translated() {
        UserModule module = compile(dialect_);
        // Each round changes something that is never changed back, so there are only so many.
        while (module.code.empty()) {
            const std::vector<Complaint> errors = errors_in(module.messages);
            bool has_changed = false;
            for (const Complaint& error : errors) has_changed |= adapts_to(error);
            if (!has_changed && !finds_channel_kind(errors) && !tries_entry_as_macro(errors))
                refuse(module, errors);
            module = compile(dialect_);
        }
        Translation made{with_default_constants(module.code), {}, guessed_};
        if (module.messages.find("Ignoring initializer for uniform") != std::string::npos) {
            UserDialect opengl = dialect_;
            opengl.for_opengl = true;
            for (auto& [name, values] : initial_values(compile(opengl).code))
                made.initial_values[replaced(name, renamed_suffix, "")] = std::move(values);
        }
        return made;
    }

private:
    void preprocess(const std::string& ending) {
        std::string& list = sources_[list_file] = "#version 460\n#define HW_PERFORMANCE 1\n";
        for (const std::string& file : pass_.files) list += fmt::format("#include \"{}\"\n", file);
        list += ending;
        text_ =
            without_directive(preprocess_user_shader(sources_, list_file, {dialect_.is_compute}), "version");
        // WebGL ignores a pragma that it cannot read, and none changes what a shader computes.
        text_ = without_directive(text_, "pragma");
    }

    UserModule compile(const UserDialect& dialect) const {
        std::string wrapper = wrapper_;
        for (size_t i = 0; i < kinds_.size(); ++i) {
            const char* type = std::array{"sampler2D", "sampler2D", "samplerCube", "sampler3D"}.at(
                static_cast<size_t>(kinds_.at(i)));
            wrapper = replaced(wrapper, fmt::format("sampler2D iChannel{}", i),
                               fmt::format("{} iChannel{}", type, i));
        }
        return compile_user_shader(
            {{wrapper_file, wrapper}, {user_shader_file, as_vulkan_glsl(text_, renamed_)}}, wrapper_file,
            dialect);
    }

    bool define(const std::string& macro) { return dialect_.defines.emplace(macro, "1").second; }

    bool adapts_to(const Complaint& error) {
        if (error.about == "main" && error.file == wrapper_file) return define("WG_OWN_MAIN");
        if (error.about.starts_with("local_size_"))
            return define("WG_OWN_MAIN") || !std::exchange(dialect_.is_compute, true);
        if (error.says("undeclared") &&
            (error.about == "gl_FragColor" || error.about == "gl_FragData" || error.about == "gl_TexCoord"))
            return define("WG_" + error.about);
        if (error.says("overloaded functions must have the same")) {
            // The function is the user's own in WebGL, but built into this GLSL.
            const std::string name = function_declared_at(text_, error.file, error.line);
            return !name.empty() && name != entry_ && name != "main" && renamed_.insert(name).second;
        }
        return (error.says("redefinition") || error.says("edeclaration")) && drops_input(error.about);
    }

    bool drops_input(const std::string& name) {
        const std::string fewer = without_lines(wrapper_, [&](std::string_view line) {
            const std::vector<GlslToken> words = glsl_tokens(line);
            return words.size() > 2 && (words[0] == "uniform" || words[0] == "const") && words[2] == name;
        });
        return std::exchange(wrapper_, fewer) != fewer;
    }

    // Only Shadertoy's export says which channels are cube maps and volumes.
    bool finds_channel_kind(const std::vector<Complaint>& errors) {
        for (int i = 0; i < shader_channels && i < std::ssize(pass_.channels); ++i) {
            ShaderChannel::Kind& kind = kinds_.at(i);
            if (kind != ShaderChannel::Kind::automatic ||
                text_.find(fmt::format("iChannel{}", i)) == std::string::npos)
                continue;
            const ShaderChannel::Kind likely = solid_kind_of(pass_.channels[i]);
            // Only a volume can be read with texelFetch.
            for (const ShaderChannel::Kind tried : {likely, ShaderChannel::Kind::volume}) {
                kind = tried;
                if (errors_in(compile(dialect_).messages).size() >= errors.size()) continue;
                if (tried == ShaderChannel::Kind::cube && pass_.channels[i].files.empty()) guessed_.insert(i);
                return true;
            }
            kind = ShaderChannel::Kind::automatic;
        }
        return false;
    }

    static bool lacks_entry(const std::vector<Complaint>& errors) {
        return std::ranges::any_of(errors, [](const Complaint& error) {
            return (error.file == wrapper_file || error.file == list_file) &&
                   error.says("no matching overloaded function");
        });
    }

    bool tries_entry_as_macro(const std::vector<Complaint>& errors) {
        if (!lacks_entry(errors) || std::exchange(dialect_.defines["WG_ENTRY"], macro_entry) == macro_entry)
            return false;
        preprocess(fmt::format("void {}(out vec4 wg_out, vec2 wg_at) {{ {}(wg_out, wg_at); }}\n", macro_entry,
                               entry_));
        return true;
    }

    [[noreturn]] void refuse(const UserModule& module, const std::vector<Complaint>& errors) const {
        if (lacks_entry(errors) && errors.front().file == list_file)
            throw InputError(
                "{} has no function {}(out vec4 color, in vec2 position), and no main(). One of them must "
                "run for each pixel.",
                pass_.name == "Image" ? "It" : pass_.name, entry_);
        throw CompileError("The shader does not compile:\n{}",
                           replaced(trim(module.messages), fmt::format("{}'", renamed_suffix), "'"));
    }

    const ShaderPass& pass_;
    Sources sources_;
    std::string wrapper_;
    std::string entry_;
    std::string text_;  // the pass's files, preprocessed
    UserDialect dialect_;
    std::set<std::string> renamed_;
    std::array<ShaderChannel::Kind, shader_channels> kinds_{};
    std::set<int> guessed_;
};

// Returns the first function that has [numthreads], or that returns a colour.
std::string likely_entry(const std::vector<GlslToken>& tokens) {
    std::string function;
    bool is_kernel = false;
    int depth = 0;
    for (size_t i = 1; i + 2 < tokens.size(); ++i) {
        depth += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
        is_kernel |= tokens[i] == "numthreads";
        if (depth == 0 && tokens[i - 1].is_word() && tokens[i].is_word() && tokens[i + 1] == "(") {
            function = tokens[i].text;
            if (is_kernel) return function;
        }
        const std::string semantic =
            tokens[i] == ")" && tokens[i + 1] == ":" ? lower_case(tokens[i + 2].text) : "";
        if (semantic.starts_with("sv_target") || semantic.starts_with("color")) return function;
    }
    return "main";
}

Translation translate_hlsl(const Sources& sources, const std::string& file, const std::string& wanted) {
    const std::string text = preprocess_user_shader(sources, file, {.hlsl_entry = ""});
    const std::vector<GlslToken> tokens = glsl_tokens(text);
    const std::string entry = wanted.empty() ? likely_entry(tokens) : wanted;
    // The attribute stands just before the function: [numthreads(8, 8, 1)] void entry(
    constexpr int attribute_tokens = 16;
    const auto named = std::ranges::find(tokens, entry, &GlslToken::text);
    const auto before = named - std::min<ptrdiff_t>(named - tokens.begin(), attribute_tokens);
    const bool is_compute = std::ranges::count(before, named, "numthreads", &GlslToken::text) > 0;
    UserModule module = compile_user_shader(sources, file, {is_compute, entry});
    if (module.messages.find("Entry point not found") != std::string::npos)
        throw InputError("It has no function {}. Name the pixel shader's function with the setting entry.",
                         entry);
    if (module.code.empty()) throw CompileError("The shader does not compile:\n{}", trim(module.messages));
    Translation made{with_default_constants(module.code)};
    if (wanted.empty() && entry != "main")
        made.notes.push_back(
            fmt::format("The function {} was run. The setting entry chooses another.", entry));
    return made;
}

}  // namespace

Translation translate(const Sources& sources, const ShaderInputs& inputs, const ShaderPass& pass) {
    const std::vector<GlslToken> entry = glsl_tokens(inputs.entry);
    if (!inputs.entry.empty() && (entry.size() != 1 || entry[0] != inputs.entry || !entry[0].is_word()))
        throw InputError("The entry '{}' is not a function's name.", inputs.entry);
    if (inputs.language == ShaderLanguage::hlsl)
        return translate_hlsl(sources, pass.files.back(), inputs.entry);
    return GlslTranslator(sources, inputs, pass).translated();
}

}  // namespace wg::vk
