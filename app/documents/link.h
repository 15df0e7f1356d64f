#pragma once

#include "documents/document.h"

// A link is the page's address with a state after its #, such as "index.html#lesson=banks&padding=1". It
// can name only what comes with Warpglass, so opening one reads no file of the user's and runs no code.
namespace wg {

bool is_link(std::string_view text);

// Reads what follows the #, and never contacts the address. Throws InputError.
Document read_link(std::string_view link);

struct WrittenLink {
    std::string fragment;               // starts with #
    std::vector<std::string> left_out;  // such as "your file 'bunny.obj'"

    // A sentence about `left_out`, or an empty string.
    std::string caveat() const;
};

WrittenLink write_link(const Document& document);

// Returns the address without any fragment. Throws InputError if it is not a web address.
std::string page_address(std::string_view typed);

// The HTML that shows this link in a frame.
std::string iframe_of(const std::string& link, const Lesson& lesson);

}  // namespace wg
