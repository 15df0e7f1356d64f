#include "scene/import/outline.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "core/text.h"
#include "scene/part_choice.h"

namespace wg::importing {
namespace {

// The first is the root, which is not listed. A parent comes before its children.
struct OutlineNode {
    std::string name;  // if empty, its children are listed in its place
    size_t parent = 0;
    size_t triangles = 0;
    size_t listed = 0;  // the parts that it and its descendants add to the list
    size_t place = 0;   // in the list
    size_t next_place = 0;
    size_t child_depth = 0;
};

std::string short_part_name(std::string_view name) {
    constexpr size_t longest = 100;
    const std::string text = listable_name(name);
    size_t size = std::min(text.size(), longest);
    while (size > 0 && (text[size] & 0xC0) == 0x80) --size;  // do not cut a UTF-8 character
    return std::string(trim(text.substr(0, size)));
}

// Adds a child for each material of each part, and returns the one for each run.
std::vector<size_t> add_material_nodes(const RawMesh& raw, std::vector<OutlineNode>& nodes) {
    std::map<std::pair<int, int>, size_t> numbers;
    std::vector<size_t> of_runs;
    for (size_t i = 0; i < raw.runs.size(); ++i) {
        const RawRun& run = raw.runs[i];
        const auto [known, is_new] = numbers.try_emplace({run.part, run.material}, nodes.size());
        if (is_new) {
            const auto parent = static_cast<size_t>(run.part) + 1;
            std::string name =
                run.material < 0 ? "No material" : short_part_name(raw.materials[run.material].name);
            if (name.empty()) name = fmt::format("Material {}", run.material);
            if (!nodes[parent].name.empty()) name = fmt::format("{}: {}", nodes[parent].name, name);
            nodes.push_back({short_part_name(name), parent});
        }
        nodes[known->second].triangles += raw.triangles_in(i);
        of_runs.push_back(known->second);
    }
    return of_runs;
}

void make_names_unique(std::vector<ModelPart>& parts) {
    std::map<std::string, int> uses;
    for (const ModelPart& part : parts) uses.emplace(part.name, 0);
    for (ModelPart& part : parts) {
        int& count = uses[part.name];
        if (++count == 1) continue;
        const auto numbered = [&] { return fmt::format("{} ({})", part.name, count); };
        while (uses.contains(numbered())) ++count;
        part.name = numbered();
    }
}

}  // namespace

ModelOutline outline_of(const RawMesh& raw) {
    std::vector<OutlineNode> nodes(1);
    for (const RawPart& part : raw.parts)
        nodes.push_back({short_part_name(part.name), static_cast<size_t>(part.parent) + 1});
    std::vector<size_t> of_runs = add_material_nodes(raw, nodes);
    for (size_t i = nodes.size(); i-- > 1;) nodes[nodes[i].parent].triangles += nodes[i].triangles;
    // A material that is all of a named part needs no line of its own.
    for (size_t& node : of_runs) {
        const OutlineNode& parent = nodes[nodes[node].parent];
        if (parent.name.empty() || parent.triangles != nodes[node].triangles) continue;
        nodes[node].name.clear();
        node = nodes[node].parent;
    }
    const auto is_listed = [](const OutlineNode& node) { return node.triangles > 0 && !node.name.empty(); };
    for (size_t i = nodes.size(); i-- > 1;) {
        if (is_listed(nodes[i])) ++nodes[i].listed;
        nodes[nodes[i].parent].listed += nodes[i].listed;
    }
    ModelOutline outline{.parts = std::vector<ModelPart>(nodes[0].listed), .cameras = raw.cameras};
    for (OutlineNode& node : std::span(nodes).subspan(1)) {
        OutlineNode& parent = nodes[node.parent];
        node.place = node.next_place = parent.next_place;
        node.child_depth = parent.child_depth;
        parent.next_place += node.listed;
        if (is_listed(node))
            outline.parts[node.next_place++] = {node.name, node.child_depth++, node.listed - 1,
                                                node.triangles};
    }
    make_names_unique(outline.parts);
    for (size_t i = 0; i < of_runs.size(); ++i)
        outline.runs.push_back(
            {static_cast<uint32_t>(raw.triangles_in(i)), static_cast<uint32_t>(nodes[of_runs[i]].place)});
    return outline;
}

}  // namespace wg::importing
