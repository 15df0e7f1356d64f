#include "scene/mesh_cache.h"

#include <algorithm>

#include "core/error.h"
#include "core/slices.h"
#include "core/task.h"
#include "scene/mesh_materials.h"

namespace wg {
namespace {

bool is_current(const ImportedModel& model) {
    return std::ranges::all_of(model.other_files,
                               [](const WatchedFile& file) { return WatchedFile(file.path) == file; });
}

// In triangles. One takes about as much memory as 16 texels.
size_t weight_of(const Mesh& mesh) {
    size_t weight = mesh.triangles.size();
    if (!mesh.materials) return weight;
    for (const Texture& texture : mesh.materials->textures) weight += texture.image.size.area() / 16;
    return weight;
}

}  // namespace

std::optional<ImportedModel> MeshCache::find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const ImportedModel* known = models_.find(key);
    return known != nullptr ? std::optional(*known) : std::nullopt;
}

ImportedModel MeshCache::get(const std::string& key, const std::function<ImportedModel()>& make) {
    constexpr size_t most_meshes = 12;
    std::unique_lock lock(mutex_);
    if (!wait_until_ready(finished_, lock, task_stop_token(), [&] { return !being_made_.contains(key); }))
        throw Cancelled();
    if (const ImportedModel* known = models_.find(key); known != nullptr && is_current(*known)) return *known;

    being_made_.insert(key);
    lock.unlock();
    const auto finish = [&] {
        lock.lock();
        being_made_.erase(key);
        finished_.notify_all();
    };
    ImportedModel model;
    try {
        model = make();
    } catch (...) {
        finish();
        throw;
    }
    finish();
    return models_.add(key, model, std::max(weight_of(*model.mesh), kept_triangles / most_meshes));
}

}  // namespace wg
