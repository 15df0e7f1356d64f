#include "backends/vulkan/user_shader/webgl_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <span>

#include "core/text.h"

namespace wg {
namespace {

using Tokens = std::span<const GlslToken>;

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool is_one_of(std::string_view word, std::string_view words) {
    return words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

// As a keyword, each of these is followed by another word.
bool is_later_keyword(std::string_view word) {
    return is_one_of(
        word,
        " buffer shared precise sample patch subroutine smooth centroid noperspective coherent restrict "
        "readonly"
        " writeonly filter active common partition resource sampler samplerShadow texture1D texture1DArray"
        " texture2DArray texture2DRect textureBuffer textureCubeArray subpassInput ");
}

bool is_number_type(std::string_view word) {
    return is_one_of(word,
                     " float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 "
                     "bvec4 mat2 mat3 mat4"
                     " mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 ");
}

// Desktop browsers compute everything at full precision.
const std::map<std::string_view, std::string_view> successors{{"texture2D", "texture"},
                                                              {"texture3D", "texture"},
                                                              {"textureCube", "texture"},
                                                              {"texture2DProj", "textureProj"},
                                                              {"texture2DLod", "textureLod"},
                                                              {"texture2DLodEXT", "textureLod"},
                                                              {"textureCubeLod", "textureLod"},
                                                              {"textureCubeLodEXT", "textureLod"},
                                                              {"texture2DGradEXT", "textureGrad"},
                                                              {"varying", "in"},
                                                              {"mediump", "highp"},
                                                              {"lowp", "highp"}};

void add_taken_names(std::set<std::string>& names, Tokens tokens) {
    for (size_t i = 1; i + 1 < tokens.size(); ++i) {
        const GlslToken& before = tokens[i - 1];
        const GlslToken& word = tokens[i];
        if (!word.is_word() || tokens[i + 1].is_word()) continue;
        if (((before.is_word() || before == ",") && is_later_keyword(word.text)) ||
            (successors.contains(word.text) && is_number_type(before.text)) ||
            (word == "texture" && before == "sampler2D"))
            names.emplace(word.text);
    }
}

// Returns the index of the comma or semicolon that ends a declarator.
size_t declarator_end(Tokens tokens, size_t at) {
    for (int depth = 0; at < tokens.size(); ++at) {
        if (depth <= 0 && (tokens[at] == "," || tokens[at] == ";")) break;
        depth += is_one_of(tokens[at].text, " ( [ { ") ? 1 : is_one_of(tokens[at].text, " ) ] } ") ? -1 : 0;
    }
    return at;
}

// SPIR-V can zero a variable only as its function starts. Returns the type of each name that needs more, by
// index.
std::map<size_t, std::string_view> variables_to_zero(Tokens tokens) {
    std::map<size_t, std::string_view> found;
    int depth = 0;
    bool is_after_loop = false;  // a loop has begun in this function
    bool is_in_struct = false;
    for (size_t i = 0; i + 2 < tokens.size(); ++i) {
        const GlslToken& token = tokens[i];
        depth += token == "{" ? 1 : token == "}" ? -1 : 0;
        is_after_loop = depth > 0 && (is_after_loop || is_one_of(token.text, " for while do "));
        is_in_struct = token == "struct" || (is_in_struct && token != "}");
        if (!is_after_loop || is_in_struct || !tokens[i + 1].is_word() || !is_number_type(token.text))
            continue;
        for (size_t name = i + 1; name < tokens.size();) {
            const size_t end = declarator_end(tokens, name);
            if (end == name + 1) found[name] = token.text;
            if (end == tokens.size() || tokens[end] == ";") break;
            name = end + 1;
        }
    }
    return found;
}

}  // namespace

bool GlslToken::is_word() const {
    return is_word_letter(text.front()) && std::isdigit(static_cast<unsigned char>(text.front())) == 0;
}

std::vector<GlslToken> glsl_tokens(std::string_view text) {
    std::vector<GlslToken> tokens;
    std::string_view file;
    for (int line = 1; !text.empty(); ++line) {
        std::string_view rest = trim(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
        if (rest.starts_with("#line ")) {
            const size_t quote = rest.find('"');
            line = static_cast<int>(std::clamp<int64_t>(parse_integer(split(rest, ' ')[1]).value_or(1), 0,
                                                        INT32_MAX / 2)) -
                   1;
            if (quote != std::string_view::npos) file = rest.substr(quote + 1, rest.rfind('"') - quote - 1);
        }
        if (rest.starts_with('#')) continue;
        while (!rest.empty()) {
            const auto length =
                std::max<size_t>(std::ranges::find_if_not(rest, is_word_letter) - rest.begin(), 1);
            if (rest.front() != ' ' && rest.front() != '\t')
                tokens.push_back({rest.substr(0, length), file, line});
            rest.remove_prefix(length);
        }
    }
    return tokens;
}

std::string as_vulkan_glsl(std::string_view text, std::set<std::string> renamed) {
    const std::vector<GlslToken> tokens = glsl_tokens(text);
    add_taken_names(renamed, tokens);
    const std::map<size_t, std::string_view> zeroed = variables_to_zero(tokens);
    std::string made;
    size_t copied = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view word = tokens[i].text;
        const size_t start = word.data() - text.data();
        made.append(text.substr(copied, start - copied));
        copied = start + word.size();
        // In Vulkan's own GLSL, texture2D and the like are types.
        const bool is_type = word.starts_with("texture") && i + 1 < tokens.size() && tokens[i + 1] != "(";
        if (renamed.contains(std::string(word))) {
            made.append(word).append(renamed_suffix);
        } else {
            made.append(successors.contains(word) && !is_type ? successors.at(word) : word);
        }
        if (zeroed.contains(i)) made += fmt::format(" = {}(0)", zeroed.at(i));
    }
    return made.append(text.substr(copied));
}

std::string function_declared_at(std::string_view text, std::string_view file, int line) {
    const std::vector<GlslToken> tokens = glsl_tokens(text);
    std::string name;
    int depth = 0;
    for (size_t i = 0; i + 2 < tokens.size(); ++i) {
        depth += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
        if (depth == 0 && tokens[i].file == file && tokens[i].line <= line && tokens[i].is_word() &&
            tokens[i + 1].is_word() && tokens[i + 2] == "(")
            name = tokens[i + 1].text;
    }
    return name;
}

}  // namespace wg
