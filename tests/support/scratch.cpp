#include "support/scratch.h"

#include "core/files.h"

namespace wg {
namespace fs = std::filesystem;

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
    write_file(path(name), contents);
    return path(name);
}

WorkingFolder::WorkingFolder(const Scratch& scratch) : config_(config_variable(), scratch.path()) {
    fs::current_path(scratch.path());
}

WorkingFolder::~WorkingFolder() {
    std::error_code gone;
    fs::current_path(before_, gone);
}

}  // namespace wg
