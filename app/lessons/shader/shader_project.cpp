#include "lessons/shader/shader_project.h"

#include "core/lookup.h"
#include "lessons/shader/shadertoy_export.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

constexpr size_t most_project_bytes = size_t{4} << 20;
constexpr size_t most_project_files = 190;
constexpr size_t most_media_megabytes = 64;

std::string add_shader_file(ShaderProject& project, const fs::path& path, std::vector<WatchedFile>& watched) {
    for (const ShaderFile& known : project.files) {
        if (!known.path.empty() && is_same_file(known.path, path)) return known.key;
    }
    const std::string name = path.lexically_normal()
                                 .lexically_proximate(project.path.parent_path().lexically_normal())
                                 .generic_string();
    // A key is written between quotes, and the compiler ends a file's name at a colon.
    const std::string key = user_shader_folder + replaced(replaced(name, "\"", "'"), ":", ";");
    project.files.push_back({key, name, path, read_watched(path, "source", watched)});
    size_t bytes = 0;
    for (const ShaderFile& file : project.files) bytes += file.text.size();
    if (bytes > most_project_bytes || project.files.size() > most_project_files)
        throw InputError("With the files that it includes, '{}' is over {} or {} files.",
                         project.path.string(), size_text(most_project_bytes), most_project_files);
    return key;
}

// Shadertoy's tabs, saved as Image.glsl, Common.glsl, Buffer A.glsl and so on.
void add_tabs(ShaderProject& project, std::vector<WatchedFile>& watched) {
    const std::optional<std::string> own = tab_word(project.path.stem().string());
    std::map<std::string, fs::path> tabs;
    if (own && project.language() == ShaderLanguage::glsl) {
        tabs[*own] = project.path;
        for (const fs::path& file : files_beside(project.path)) {
            if (lower_case_extension(file) != lower_case_extension(project.path)) continue;
            if (const auto word = tab_word(file.stem().string())) tabs.emplace(*word, file);
            const std::string stem = lower_case(file.stem().string());
            if (stem == "sound" || stem == "cube a")
                project.notes.push_back(left_out_pass(file.stem().string()));
        }
        // So that a tab that is added later is noticed.
        for (const char* name : {"Common", "Buffer A", "Buffer B", "Buffer C", "Buffer D"})
            watched.emplace_back(project.path.parent_path() / (name + project.path.extension().string()));
    }
    if (!tabs.contains("image")) return project.passes.push_back({"image", user_shader_file});
    for (const auto& [word, file] : tabs) {
        const std::string key = add_shader_file(project, file, watched);
        if (word == "common") {
            project.common = key;
        } else {
            project.passes.push_back({word, key});
        }
    }
    for (int buffer = 0; buffer + 1 < std::ssize(project.passes); ++buffer) {
        const auto channel = static_cast<size_t>(project.passes[buffer].word.front() - 'a');
        for (ProjectPass& pass : project.passes) pass.channels.at(channel) = buffer_channel(project, buffer);
    }
}

std::optional<std::string> name_included_by(std::string_view line) {
    line = trim(line);
    if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return std::nullopt;
    const size_t open = line.find_first_of("\"<");
    const size_t close = line.find_first_of("\">", open + 1);
    if (open == std::string_view::npos || close == std::string_view::npos) return std::nullopt;
    return replaced(line.substr(open + 1, close - open - 1), "\\", "/");
}

// An #include that names no file is left to the compiler, which knows whether an #if drops it.
std::string with_keys_included(ShaderProject& project, size_t index, std::vector<WatchedFile>& watched) {
    std::vector<std::string> lines = split(project.files[index].text, '\n');
    const fs::path own_folder = project.files[index].path.parent_path();
    for (std::string& line : lines) {
        const std::optional<std::string> name = name_included_by(line);
        if (!name) continue;
        const fs::path named = path_of_bytes(*name);
        for (const fs::path& path : {own_folder / named, project.path.parent_path() / named}) {
            if (std::error_code error; !fs::is_regular_file(path, error)) {
                watched.emplace_back(path);
                continue;
            }
            const size_t end = line.find_first_of("\">", line.find_first_of("\"<") + 1);
            line = fmt::format("#include \"{}\"{}", add_shader_file(project, path, watched),
                               line.substr(end + 1));
            break;
        }
    }
    return join(lines, "\n") + "\n";
}

ProjectChannel channel_as_set(const ShaderProject& project, const std::string& key, const std::string& value,
                              std::vector<WatchedFile>& watched) {
    using Kind = ShaderChannel::Kind;
    if (const fs::path file(value); file.has_extension())
        return {{.files = read_media(file, true, watched), .filter = ShaderChannel::Filter::mipmap},
                file.filename().string()};
    if (value == "noise") return {};
    if (value == "black") return {{.black = Extent{1, 1}}, "Black"};
    if (value == "cube") return {{Kind::cube}, "Noise, as a cube map"};
    if (value == "volume") return {{Kind::volume}, "Noise, as a volume"};
    const std::optional<int> pass = project.pass_index(value);
    if (!pass)
        throw InputError("{} is set to {}, and this shader has no such buffer.", key,
                         ProjectPass{value}.name());
    return buffer_channel(project, *pass);
}

}  // namespace

std::string ProjectPass::name() const {
    return word == "image" ? "Image" : "Buffer " + capitalized(word);
}

const ShaderFile* ShaderProject::find(std::string ShaderFile::* member, const std::string& value) const {
    const auto found = std::ranges::find(files, value, member);
    return found == files.end() ? nullptr : &*found;
}

std::optional<int> ShaderProject::pass_index(const std::string& word) const {
    const auto found = std::ranges::find(passes, word, &ProjectPass::word);
    return found == passes.end() ? std::nullopt : std::optional<int>(found - passes.begin());
}

ShaderLanguage ShaderProject::language() const {
    const std::string extension = lower_case_extension(path);
    return extension == ".hlsl"   ? ShaderLanguage::hlsl
           : extension == ".comp" ? ShaderLanguage::glsl_compute
                                  : ShaderLanguage::glsl;
}

ShaderProject read_project(const UserSource& source, std::vector<WatchedFile>& watched) {
    ShaderProject project{source.path};
    if (lower_case_extension(source.path) == ".json") {
        read_shadertoy_export(project, source.text, watched);
        for (const ShaderFile& tab : project.files) project.sources[tab.key] = tab.text + "\n";
        return project;
    }
    project.files = {{user_shader_file, source.path.filename().string(), source.path, source.text}};
    add_tabs(project, watched);
    // The list grows as includes are found.
    for (size_t i = 0; i < project.files.size(); ++i) {
        std::string text = with_keys_included(project, i, watched);
        project.sources[project.files[i].key] = std::move(text);
    }
    return project;
}

void set_channels(ShaderProject& project, const ShaderSettings& settings, std::vector<WatchedFile>& watched) {
    for (size_t i = 0; i < shader_channels; ++i) {
        if (settings.channel(i) == "auto") continue;
        const ProjectChannel chosen =
            channel_as_set(project, fmt::format("channel{}", i), settings.channel(i), watched);
        for (ProjectPass& pass : project.passes) {
            ProjectChannel& channel = pass.channels.at(i);
            if (channel.is_wired) continue;
            ShaderChannel contents = channel.contents;
            const bool is_exported = contents.kind != ShaderChannel::Kind::automatic;
            channel = chosen;
            if (!is_exported || chosen.contents.files.empty()) continue;
            // A file takes the place of the export's own, and is sampled as that would be.
            contents.files = chosen.contents.files;
            contents.black.reset();
            channel.contents = std::move(contents);
        }
    }
}

ProjectChannel buffer_channel(const ShaderProject& project, int pass) {
    return {{.pass = pass, .repeats = false}, project.passes.at(pass).name()};
}

std::vector<MediaFile> read_media(const fs::path& path, bool may_be_cube, std::vector<WatchedFile>& watched) {
    constexpr int faces = 6;
    std::vector<fs::path> paths{path};
    for (int face = 1; may_be_cube && face < faces; ++face)
        paths.push_back(path.parent_path() /
                        fmt::format("{}_{}{}", path.stem().string(), face, path.extension().string()));
    if (std::error_code error;
        !std::ranges::all_of(paths, [&](const fs::path& each) { return fs::exists(each, error); }))
        paths.resize(1);
    std::vector<MediaFile> files;
    for (const fs::path& each : paths) {
        watched.emplace_back(each);
        const std::string bytes = read_file(each, "image", most_media_megabytes);
        files.push_back({each.string(), {bytes.begin(), bytes.end()}});
    }
    return files;
}

bool is_texture_file(const fs::path& path) {
    return std::ranges::count(std::array{".png", ".jpg", ".jpeg", ".webp"}, lower_case_extension(path)) > 0;
}

std::vector<fs::path> files_beside(const fs::path& file) {
    std::vector<fs::path> files;
    std::error_code error;
    const fs::path folder = file.parent_path();
    for (fs::directory_iterator each(folder.empty() ? "." : folder, error);
         !error && each != fs::directory_iterator(); each.increment(error))
        files.push_back(folder / each->path().filename());
    std::ranges::sort(files);
    return files;
}

}  // namespace wg
