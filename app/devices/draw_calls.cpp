#include "devices/draw_calls.h"

#include <algorithm>

namespace wg {
namespace {

// Returns null if the program discards nothing.
const char* discard_define(const DrawProgram& program) {
    const DrawState& state = program.state;
    if (program.purpose == DrawPurpose::vertex_trace) return nullptr;
    const bool is_first = state.effect == Effect::discard_first && program.purpose == DrawPurpose::color;
    if (state.alpha_test) return is_first ? "ALPHA_TEST_FIRST" : "ALPHA_TEST";
    if (!state.has_discard_effect() || program.purpose == DrawPurpose::trace) return nullptr;
    return is_first ? "DISCARD_FIRST" : "DISCARD";
}

DrawProgram program_of_run(DrawProgram program, const Mesh& mesh, const MaterialRun& run) {
    program.state = state_of_run(program.state, mesh, run);
    for (const char* define : {"DISCARD", "DISCARD_FIRST"}) program.defines.erase(define);
    if (const char* define = discard_define(program)) program.defines[define] = "1";
    if (mesh.materials) program.defines["TEXTURED"] = "1";
    return program;
}

size_t place_of(DrawProgram program, std::vector<DrawProgram>& programs) {
    const size_t place = std::ranges::find(programs, program.key(), &DrawProgram::key) - programs.begin();
    if (place == programs.size()) programs.push_back(std::move(program));
    return place;
}

// The programs for the runs of one alpha mode and sidedness.
struct RunPrograms {
    size_t main = 0;
    std::optional<size_t> depth;  // if set, it writes the depth after each slice
};

// A trace forces the depth test to be early, and an early write would let a discarded fragment hide others.
// So masked triangles are traced in slices, each without depth writes and then again for its depth alone.
RunPrograms add_programs(const DrawRequest& request, const DrawProgram& program, const MaterialRun& run,
                         std::vector<DrawProgram>& programs) {
    DrawProgram own = program_of_run(program, *request.mesh, run);
    const bool is_sliced = own.purpose == DrawPurpose::trace && own.state.alpha_test &&
                           own.state.depth_test && own.state.writes_depth();
    own.state.depth_write &= !is_sliced;
    RunPrograms places{place_of(std::move(own), programs)};
    if (is_sliced)
        places.depth = place_of(program_of_run(prepass_program(request), *request.mesh, run), programs);
    return places;
}

// A thinner slice has fewer fragments that hide each other, but each slice ends some part-filled warps.
uint32_t slice_triangles(const std::vector<MaterialRun>& runs) {
    constexpr uint32_t most_slices = 64;
    constexpr uint32_t thinnest = 64;
    uint32_t masked = 0;
    for (const MaterialRun& run : runs) masked += run.alpha_mode == AlphaMode::mask ? run.count : 0;
    return std::max(masked / most_slices + 1, thinnest);
}

}  // namespace

DrawCalls draw_calls(const DrawRequest& request, const DrawProgram& program) {
    const std::vector<MaterialRun> runs = material_runs(request);
    const uint32_t slice = slice_triangles(runs);
    DrawCalls all;
    std::map<std::pair<AlphaMode, bool>, RunPrograms> known;
    for (const MaterialRun& run : runs) {
        if (program.purpose == DrawPurpose::prepass && run.alpha_mode == AlphaMode::blend) continue;
        const auto [found, is_new] = known.try_emplace({run.alpha_mode, run.is_double_sided});
        if (is_new) found->second = add_programs(request, program, run, all.programs);
        const auto [main, depth] = found->second;
        const uint32_t step = depth ? slice : run.count;
        for (uint32_t done = 0; done < run.count; done += step) {
            const uint32_t count = std::min(step, run.count - done);
            all.calls.push_back({main, run.first + done, count, run.texture});
            if (depth) all.calls.push_back({*depth, run.first + done, count, run.texture});
        }
    }
    return all;
}

std::vector<MaterialRow> material_table(const MeshMaterials& materials) {
    std::vector<MaterialRow> rows;
    rows.reserve(materials.materials.size());
    for (const SurfaceMaterial& each : materials.materials)
        rows.push_back(
            {displayed_color(each), each.alpha_cutoff, each.alpha_mode == AlphaMode::blend ? 1.0F : 0.0F});
    return rows;
}

int first_level_within(const Texture& texture, int largest_side) {
    int level = 0;
    while (level + 1 < texture.levels() &&
           std::max(texture.level(level).size.width, texture.level(level).size.height) > largest_side)
        ++level;
    return level;
}

}  // namespace wg
