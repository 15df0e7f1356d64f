#pragma once

#include "lessons/shader/shader_project.h"

namespace wg {

// A device's error about a user's shader, with the user's own names for the files.
class ShaderErrors {
public:
    ShaderErrors(const ShaderProject& project, std::string_view error);

    // Marks those that are in the listed file.
    void mark(SourceFile& listed) const;

    std::string text;                        // each as "file:line: message"
    const ShaderFile* first_file = nullptr;  // null if no error has a line

private:
    std::map<std::string, std::map<int, std::string>> by_file_;  // by name, and by line from 0
};

}  // namespace wg
