#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/mesh.h"

// The setting `parts`, which shows or hides the parts of a model file.
namespace wg {

struct ModelOutline;
struct ModelPart;

// Written as "all", "only A, B" or "without A, B". A name that ends in * matches all that begin like it.
struct PartChoice {
    static std::optional<PartChoice> parse(std::string_view text);
    std::string text() const;
    bool operator==(const PartChoice&) const = default;

    bool is_only = false;
    std::vector<std::string> names;
};

// Replaces whatever would have another meaning in a PartChoice, or in a tour or a figure that holds one.
std::string listable_name(std::string_view name);

// Returns a flag per part. A part with children is shown if any of them is. Throws InputError for a name that
// matches no part.
std::vector<bool> shown_parts(std::span<const ModelPart> parts, const PartChoice& choice);
// The inverse, with as few names as possible. It reads only the flags of parts that have no children.
PartChoice choice_showing(std::span<const ModelPart> parts, const std::vector<bool>& shown);

// Keeps the chosen parts' triangles, and the vertices that they use. Throws InputError if there are none.
Mesh chosen_parts(const Mesh& mesh, const ModelOutline& outline, const PartChoice& choice);

}  // namespace wg
