#pragma once

#include <set>
#include <string>
#include <vector>

// Rewrites preprocessed GLSL that was written for WebGL or an older OpenGL, so that it means the same in
// Vulkan's.
namespace wg {

struct GlslToken {
    std::string_view text;  // a word, a number or one other character; it points into the source
    std::string_view file;
    int line = 0;

    bool is_word() const;
    bool operator==(std::string_view other) const { return text == other; }
};

// The text must be preprocessed. Directives are left out.
std::vector<GlslToken> glsl_tokens(std::string_view text);

// It is added to a name of the user's that Vulkan's GLSL has taken.
constexpr const char* renamed_suffix = "_wg";

// Renames the words in `renamed`, and the keywords that the text uses as names. Replaces old built-in
// functions by their successors. Sets a variable that is declared in a loop to zero each time, as WebGL does.
std::string as_vulkan_glsl(std::string_view text, std::set<std::string> renamed);

// Returns the name of the last function that is declared up to that line, or nothing.
std::string function_declared_at(std::string_view text, std::string_view file, int line);

}  // namespace wg
