#include "lessons/shader/shader_errors.h"

namespace wg {

ShaderErrors::ShaderErrors(const ShaderProject& project, std::string_view error) {
    constexpr std::string_view mark = ": error: ";
    std::vector<std::string> kept;
    for (const std::string& line : split(error, '\n')) {
        const size_t words = line.find(mark);
        if (words == std::string::npos) continue;
        const std::string message(trim(std::string_view(line).substr(words + mark.size())));
        const size_t colon = line.find(':');
        const ShaderFile* file = project.find(&ShaderFile::key, line.substr(0, colon));
        const std::optional<int64_t> number = parse_integer(line.substr(colon + 1, words - colon - 1));
        if (file == nullptr || !number) {
            kept.push_back(fmt::format("{}: {}", project.path.string(), message));
            continue;
        }
        if (first_file == nullptr) first_file = file;
        by_file_[file->name].emplace(static_cast<int>(*number) - 1, message);
        const std::string place = file->path.empty()
                                      ? fmt::format("{} ({})", project.path.string(), file->name)
                                      : file->path.string();
        kept.push_back(fmt::format("{}:{}: {}", place, *number, message));
    }
    text = kept.empty() ? std::string(error) : join(kept, "\n");
}

void ShaderErrors::mark(SourceFile& listed) const {
    const auto found = by_file_.find(listed.name);
    if (found == by_file_.end()) return;
    listed.errors = found->second;
    listed.focus = listed.errors.begin()->first;
}

}  // namespace wg
