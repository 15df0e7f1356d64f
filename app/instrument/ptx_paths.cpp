#include "instrument/ptx_paths.h"

#include <fmt/format.h>

#include <vector>

#include "core/text.h"
#include "ptx/parse/lexer.h"

namespace wg {

std::string ptx_escaped(std::string_view path) {
    std::string text;
    for (const char letter : path) {
        const auto code = static_cast<unsigned char>(letter);
        const bool is_plain = code >= ' ' && code < 128 && letter != '\\' && letter != '"';
        text += is_plain ? std::string{letter} : fmt::format("\\{:03o}", code);
    }
    return text;
}

std::string with_exact_path(std::string_view ptx, std::string_view path) {
    const auto comparable = [](std::string_view each) { return lower_case(replaced(each, "\\", "/")); };
    std::vector<std::string> lines = split(ptx, '\n');
    for (std::string& line : lines) {
        if (!trim(line).starts_with(".file")) continue;
        const size_t open = line.find('"');
        const size_t length = line.rfind('"') + 1 - open;
        if (open != std::string::npos &&
            comparable(ptx::unquoted(line.substr(open, length))).ends_with(comparable(path)))
            line.replace(open, length, '"' + ptx_escaped(path) + '"');
    }
    return join(lines, "\n");
}

}  // namespace wg
