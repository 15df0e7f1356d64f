#pragma once

#include <gmock/gmock.h>

#include <string>

namespace wg {

bool has_pattern(const std::string& text, const std::string& pattern);

// Takes POSIX's extended regular expressions. On Windows, GoogleTest's ContainsRegex knows no |, () or [].
MATCHER_P(HasPattern, pattern, "") {  // NOLINT(readability-identifier-naming): named like the other matchers
    return has_pattern(arg, pattern);
}

}  // namespace wg
