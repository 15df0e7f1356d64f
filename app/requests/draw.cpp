#include "requests/draw.h"

#include <fmt/format.h>

#include "core/text.h"
#include "requests/shipped_sources.h"

namespace wg {

Defines Branching::defines() const {
    return {{"PATTERN", std::to_string(pattern)},
            {"SORTED", sorted ? "1" : "0"},
            {"BRANCHLESS", branchless ? "1" : "0"}};
}

DrawRequest UserShaderRequest::full_screen_draw() const {
    static const MeshPtr triangle = share({{{{-1, -1, 0}}, {{-1, 3, 0}}, {{3, -1, 0}}}, {{0, 1, 2}}});
    return {.workload = workload,
            .mesh = triangle,
            .size = size,
            .state = {.depth_test = false, .depth_write = false},
            .sources = sources};
}

Sources draw_sources() {
    // Read once, because a drag asks for them several times a frame.
    static const Sources sources =
        load_sources({"scene.vert", "scene.frag", "prepass.frag", "trace.frag", "trace_vertices.vert",
                      "trace_vertices.frag", "transform.hlsl", "scene.hlsl", "prepass.hlsl", "trace.hlsl"});
    return sources;
}

std::string trace_refusal(size_t budget_quads) {
    return fmt::format("This draw shades more than {}, the most that a trace holds. Choose a smaller size.",
                       count_of(static_cast<int64_t>(budget_quads), "quad"));
}

}  // namespace wg
