#include "prebuilt/code_store.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/parallel.h"
#include "platform/downloads.h"
#include "requests/wire/compression.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

// A file is a compressed list of these, in CBOR.
using StoredCode = std::vector<std::pair<uint64_t, nlohmann::json>>;

fs::path group_file(const fs::path& folder, const std::string& group) {
    return folder / (group + ".code");
}

}  // namespace

CodeStore::Group& CodeStore::group_named(const std::string& name) {
    if (const auto known = groups_.find(name); known != groups_.end()) return known->second;
    const fs::path file = group_file(folder_, name);
    require_downloaded(file);
    Group group;
    if (fs::exists(file)) {
        const std::string bytes = decompress(bytes_of(read_file(file, "prebuilt code")));
        for (const auto& [key, value] : nlohmann::json::from_cbor(bytes).get<StoredCode>())
            group[key] = {std::string(chars_of(value.get_binary()))};
    }
    return groups_[name] = std::move(group);
}

std::optional<std::string> CodeStore::get(const std::string& group, uint64_t key,
                                          const std::function<std::string()>& make) {
    std::unique_lock lock(mutex_);
    Group& entries = group_named(group);
    if (!entries.contains(key)) {
        if (!make) return std::nullopt;
        lock.unlock();
        std::string made = make();
        lock.lock();
        entries.try_emplace(key, Entry{std::move(made)});
    }
    Entry& entry = entries.at(key);
    entry.is_used = true;
    return entry.bytes;
}

void CodeStore::write() {
    const std::scoped_lock lock(mutex_);
    fs::remove_all(folder_);
    fs::create_directories(folder_);
    for_each_task(groups_.size(), [&](size_t index) {
        const auto& [name, entries] = *std::next(groups_.begin(), static_cast<ptrdiff_t>(index));
        StoredCode stored;
        for (const auto& [key, entry] : entries) {
            if (entry.is_used)
                stored.emplace_back(key,
                                    nlohmann::json::binary(Bytes(entry.bytes.begin(), entry.bytes.end())));
        }
        if (!stored.empty())
            write_file(group_file(folder_, name),
                       chars_of(compress(chars_of(nlohmann::json::to_cbor(stored)))));
    });
}

}  // namespace wg
