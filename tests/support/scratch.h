#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/system.h"
#include "support/with_variable.h"

namespace wg {

// A folder that is removed with this object.
class Scratch {
public:
    Scratch() = default;
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::string path(const std::string& name = "") const {
        return (folder_ / name).make_preferred().string();
    }
    std::string write(const std::string& name, std::string_view contents) const;

private:
    std::filesystem::path folder_ = make_scratch_folder();
};

// While this object exists, the scratch folder is the working directory and holds the preferences.
class WorkingFolder {
public:
    explicit WorkingFolder(const Scratch& scratch);
    ~WorkingFolder();
    WorkingFolder(const WorkingFolder&) = delete;
    WorkingFolder& operator=(const WorkingFolder&) = delete;

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    WithVariable config_;
};

}  // namespace wg
