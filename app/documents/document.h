#pragma once

#include "documents/link_options.h"

namespace wg {

// Anything that can be opened. It is only data: no document can name a command or a remote.
struct Document {
    State state;
    TourPtr tour;
    size_t step = 0;  // the tour step that `state` comes from
    std::optional<Recipe> figure;
    std::optional<LinkOptions> link;  // if it has these, `state` may differ from the step's

    // The source files that a tour or figure names. The user has to agree before any of them runs.
    std::vector<std::string> code_files() const;
    // Returns a message for each file that was not at its stated path, naming the file used instead, and
    // for the files that a link had to leave out.
    std::vector<std::string> guesses() const;
};

// Opens a link, a lesson or shipped tour by name, or a model, source, recording, tour, exercise or figure
// file. A lesson or model keeps as much of `current` as it can. Throws InputError for anything else.
Document open_document(const State& current, const std::string& target);

// Whether the file's extension is one that open_document() accepts.
bool is_document_file(const std::filesystem::path& path);

}  // namespace wg
