#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace wg {

// Compilers' outputs, stored in a folder by the hash of their inputs. Those with the same group are alike, so
// they are compressed together, as one file that a page downloads when it needs one of them. Thread-safe.
class CodeStore {
public:
    explicit CodeStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // If it is not stored, this returns what `make` does and keeps that, or returns nothing if `make` is
    // null. Throws StillDownloading, DeviceError, or InputError for a damaged file.
    std::optional<std::string> get(const std::string& group, uint64_t key,
                                   const std::function<std::string()>& make = {});
    // Replaces the folder's files. They keep only what get() has been asked for.
    void write();

private:
    struct Entry {
        std::string bytes;
        bool is_used = false;
    };
    using Group = std::map<uint64_t, Entry>;

    Group& group_named(const std::string& name);

    std::filesystem::path folder_;
    std::mutex mutex_;
    std::map<std::string, Group> groups_;
};

}  // namespace wg
