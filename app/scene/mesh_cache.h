#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "core/lru_cache.h"
#include "scene/model_file.h"

namespace wg {

// A thread-safe LRU cache of meshes.
class MeshCache {
public:
    // `make` runs with no lock held. Only a thread that wants the same key waits for it, and that wait can be
    // cancelled. If `make` throws, a waiting thread calls its own `make`. A model is made again if one of its
    // other files has changed.
    ImportedModel get(const std::string& key, const std::function<ImportedModel()>& make);
    // Never waits.
    std::optional<ImportedModel> find(const std::string& key);

private:
    static constexpr size_t kept_triangles = 3'000'000;

    std::mutex mutex_;
    std::condition_variable_any finished_;
    std::set<std::string> being_made_;
    LruCache<std::string, ImportedModel> models_{kept_triangles};
};

}  // namespace wg
