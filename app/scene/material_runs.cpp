#include "scene/material_runs.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/lru_cache.h"

namespace wg {
namespace {

using Runs = std::vector<MaterialRun>;
using CallKind = std::tuple<AlphaMode, int, bool>;

CallKind kind_of(const MaterialRun& run) {
    return {run.alpha_mode, run.texture, run.is_double_sided};
}

MaterialRun empty_run(const SurfaceMaterial& material, uint32_t first, bool by_sides) {
    return {first, 0, material.alpha_mode, material.texture, by_sides && material.is_double_sided};
}

Runs find_runs(const Mesh& mesh, bool by_sides) {
    Runs runs;
    for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const MaterialRun run =
            empty_run(mesh.materials->at(mesh.vertices[mesh.triangles[i][0]].surface.z), i, by_sides);
        if (runs.empty() || kind_of(run) != kind_of(runs.back())) runs.push_back(run);
        ++runs.back().count;
    }
    return runs;
}

// Keeps the order within each kind of call. The kinds come in the order of their first triangles.
void group_if_too_many(Runs& runs) {
    std::map<CallKind, size_t> places;
    size_t calls = 0;
    for (size_t i = 0; i < runs.size(); ++i) {
        places.emplace(kind_of(runs[i]), places.size());
        calls += i == 0 || kind_of(runs[i]) != kind_of(runs[i - 1]) ? 1 : 0;
    }
    if (calls <= most_runs_in_order) return;
    std::vector<Runs> groups(places.size());
    for (const MaterialRun& run : runs) groups[places.at(kind_of(run))].push_back(run);
    runs.clear();
    for (const Runs& group : groups) runs.insert(runs.end(), group.begin(), group.end());
}

MeshPtr reordered(const MeshPtr& mesh, bool by_sides) {
    const Runs given = material_runs(*mesh, by_sides);
    Runs ordered;
    for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
        Runs some;
        std::ranges::copy_if(given, std::back_inserter(some),
                             [mode](const MaterialRun& run) { return run.alpha_mode == mode; });
        group_if_too_many(some);
        ordered.insert(ordered.end(), some.begin(), some.end());
    }
    if (std::ranges::is_sorted(ordered, {}, &MaterialRun::first)) return mesh;
    Mesh sorted{.vertices = mesh->vertices, .materials = mesh->materials};
    sorted.triangles.reserve(mesh->triangles.size());
    for (const MaterialRun& run : ordered) {
        const auto first = mesh->triangles.begin() + run.first;
        sorted.triangles.insert(sorted.triangles.end(), first, first + run.count);
    }
    return share(std::move(sorted));
}

// Every draw asks again, and an answer takes a pass over all the triangles.
template <class Answer>
Answer remembered(const Mesh& mesh, bool by_sides, const std::function<Answer()>& work_out) {
    static std::mutex mutex;
    static LruCache<std::pair<uint64_t, bool>, Answer> answers(2);
    if (mesh.hash == 0) return work_out();
    const std::scoped_lock lock(mutex);
    return answers.get({mesh.hash, by_sides}, work_out);
}

}  // namespace

Runs material_runs(const Mesh& mesh, bool by_sides) {
    if (!mesh.materials) return {{0, static_cast<uint32_t>(mesh.triangles.size())}};
    return remembered<Runs>(mesh, by_sides, [&] { return find_runs(mesh, by_sides); });
}

MeshPtr in_engine_order(const MeshPtr& mesh, bool by_sides) {
    if (!mesh->materials) return mesh;
    return remembered<MeshPtr>(*mesh, by_sides, [&] { return reordered(mesh, by_sides); });
}

}  // namespace wg
