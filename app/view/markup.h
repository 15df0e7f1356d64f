#pragma once

#include <string>
#include <string_view>

namespace wg {

// Safe between tags and between double quotes, in XML and HTML.
std::string escaped(std::string_view text);
std::string unescaped(std::string text);

}  // namespace wg
