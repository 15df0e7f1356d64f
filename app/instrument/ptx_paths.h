#pragma once

#include <string>
#include <string_view>

// The paths in PTX's .file lines. Lessons find a file's lines by comparing those with its path.
namespace wg {

// As it is written between the quotes. The driver accepts only ASCII.
std::string ptx_escaped(std::string_view path);

// NVRTC rewrites a path by the rules of its own system, which may be a server's: it puts the current folder
// before one that it takes for relative, and may change the slashes. This gives the file its path back.
std::string with_exact_path(std::string_view ptx, std::string_view path);

}  // namespace wg
