#pragma once

#include "documents/recipe.h"
#include "documents/tour.h"

namespace wg {

// A lesson in a frame of another page, with only its picture and these controls.
struct Embedding {
    std::vector<std::string> controls;
    std::optional<ThemeKind> theme;

    bool operator==(const Embedding&) const = default;
};

// What a link says besides the state and the tour's step.
struct LinkOptions {
    bool presents = false;
    bool explains = false;   // "Why?" is open
    bool is_hidden = false;  // the result waits for a prediction
    Beside beside = Beside::metrics;
    bool shows_step = true;  // false if the user has left the tour's step for another lesson
    std::optional<Embedding> embedding;
    std::vector<std::string> missing_files;  // names of the sender's files, which a link cannot hold

    bool operator==(const LinkOptions&) const = default;
};

}  // namespace wg
