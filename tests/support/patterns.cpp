#include "support/patterns.h"

#include <regex>

namespace wg {

bool has_pattern(const std::string& text, const std::string& pattern) {
    return std::regex_search(text, std::regex(pattern, std::regex::extended));
}

}  // namespace wg
