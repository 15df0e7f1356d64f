#pragma once

#include <functional>
#include <optional>
#include <string>

// Makes one text of a file and the headers beside it.
namespace wg {

constexpr size_t largest_source_megabytes = 2;

struct Header {
    std::string path;
    std::string text;
};

// Of a name that the file at `from` includes. Nothing where it is not the user's own.
using FindHeader = std::function<std::optional<Header>(const std::string& name, const std::string& from)>;
// With each of the user's headers in the place of its #include, but read only once, and the other #includes
// blanked. With `keeps_lines`, every line keeps its file and number.
std::string with_headers_inside(const Header& file, const FindHeader& find, bool keeps_lines = true);

}  // namespace wg
