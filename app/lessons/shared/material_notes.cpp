#include "lessons/shared/material_notes.h"

#include <set>

#include "core/text.h"

namespace wg {
namespace {

std::string draw_calls_text(const std::vector<MaterialRun>& runs) {
    constexpr std::array names{"opaque", "masked", "blended"};
    std::vector<std::string> modes;
    for (const MaterialRun& run : runs) {
        const std::string name = names.at(static_cast<size_t>(run.alpha_mode));
        if (std::ranges::count(modes, name) == 0) modes.push_back(name);
    }
    if (runs.size() < 2) return {};
    return fmt::format("The materials take {}{}.", count_of(std::ssize(runs), "draw call"),
                       modes.size() > 1 ? ": " + join(modes, ", then ") : "");
}

// Whether some alpha mode has several calls, and no two of them are alike.
bool is_grouped(const std::vector<MaterialRun>& runs) {
    std::map<AlphaMode, std::set<std::pair<int, bool>>> kinds;
    for (const MaterialRun& run : runs) kinds[run.alpha_mode].emplace(run.texture, run.is_double_sided);
    return std::ranges::any_of(kinds, [&](const auto& each) {
        const auto calls = std::ranges::count(runs, each.first, &MaterialRun::alpha_mode);
        return calls > 1 && calls == std::ssize(each.second);
    });
}

}  // namespace

uint64_t discarded_in(const Trace& trace) {
    uint64_t count = 0;
    for (const QuadRecord& quad : trace.quads) {
        for (int lane = 0; lane < quad_lanes; ++lane)
            count += quad.is_live(lane) && quad.is_discarded(lane) ? 1 : 0;
    }
    return count;
}

Metric discarded_metric(double count, const Provenance& source) {
    // A GPU that tests late also discards hidden fragments, which this count leaves out.
    return count_metric("discarded", count, "not hidden, but discarded", source);
}

void note_materials(View& view, const DrawRequest& request, bool shows_warps) {
    const Mesh& mesh = *request.mesh;
    if (!mesh.materials) return;
    const DrawState& state = request.state;
    const std::vector<MaterialRun> runs = material_runs(request);
    std::vector<std::string> sentences{draw_calls_text(runs)};
    const auto order = request.workload.settings.find("order");
    if (order != request.workload.settings.end() && order->second != "file" && is_grouped(runs))
        sentences.emplace_back("Triangles are sorted only within each call.");
    if (has_material(mesh, AlphaMode::blend)) sentences.emplace_back("Blended triangles write no depth.");
    if (shows_warps && has_material(mesh, AlphaMode::mask) && state.depth_test && state.writes_depth() &&
        view.provenance->source != Source::modelled)
        sentences.emplace_back(
            "Masked triangles are traced with an ideal early test, which leaves gaps in some warps.");
    std::erase(sentences, "");
    add_note(view, join(sentences, " "), Ink::muted);
    if (state.cull_back && !state.spares_double_sided &&
        std::ranges::any_of(mesh.materials->materials, &SurfaceMaterial::is_double_sided))
        add_note(view, "The back faces of double-sided materials are culled too.", Ink::warning,
                 {{"Cull by material", {{"cull", "material"}}}});
}

}  // namespace wg
