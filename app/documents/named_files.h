#pragma once

#include "documents/state_fields.h"

namespace wg {

// Windows signs in to a server as soon as a program looks for a file there. So a document may name only the
// server that its own `folder` is on.
bool is_on_another_server(const std::filesystem::path& name, const std::filesystem::path& folder);

// The name that a document in `folder` stores for a file. A full path is kept, unless the file is inside the
// folder and `search` would not find it after a move.
std::string stored_name(const std::string& file, const std::filesystem::path& folder, Search search);

// Finds the files that a document in `folder` names.
struct NamedFiles {
    std::filesystem::path folder;
    Search search;

    // A name may be quoted and followed by a comment, but may also itself contain quotes, a # or wide spaces.
    // Returns the first interpretation that names an existing file, if any.
    std::optional<std::string> existing_name(std::string_view as_typed) const;
    // Returns the path that the document names, even if no file is there. If a file of that name is found in
    // `folder` instead, returns that one and adds a message to `guesses`.
    std::string path_of(const std::string& name, std::vector<std::string>& guesses) const;
};

}  // namespace wg
