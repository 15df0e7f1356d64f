#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wg {

// A library loaded at run time. It is never unloaded, because GPU drivers do not survive that.
class SharedLibrary {
public:
    // Opens the first of these names or paths that loads. A name is never looked for in the current folder.
    static std::optional<SharedLibrary> open(const std::vector<std::string>& candidates);

    std::filesystem::path file() const;
    std::filesystem::path folder() const { return file().parent_path(); }

    template <class Function>
    Function* function(const char* symbol) const {
        return reinterpret_cast<Function*>(address_of(symbol));
    }

private:
    SharedLibrary(void* handle, std::string name) : handle_(handle), name_(std::move(name)) {}
    void* address_of(const char* symbol) const;

    void* handle_;
    std::string name_;
};

}  // namespace wg
