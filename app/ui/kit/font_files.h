#pragma once

#include <string_view>
#include <vector>

#include "ui/kit/fonts.h"

// These return the bytes of TrueType files, which last as long as the program.
namespace wg {

// Each character comes from the first file that has it.
std::vector<std::string_view> latin_font_files(Face face);
// For Chinese, Japanese and Korean, in every face. In a browser it is empty until it has been downloaded, and
// the first call starts that.
std::string_view cjk_font_file();
// All of the above that need no download.
std::vector<std::string_view> font_files(Face face);

}  // namespace wg
