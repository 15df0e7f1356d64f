#pragma once

#include "core/files.h"
#include "lessons/shader/shader_settings.h"
#include "lessons/shared/user_source.h"
#include "requests/sources.h"

namespace wg {

// A file, or a tab of Shadertoy's export.
struct ShaderFile {
    std::string key;             // in the request's sources
    std::string name;            // on its tab
    std::filesystem::path path;  // empty within an export
    std::string text;
};

struct ProjectChannel {
    ShaderChannel contents;
    std::string label = "Noise";
    std::string stands_for;  // what it replaces, as in "a video"
    bool is_wired = false;   // an export connects it to a buffer, and no setting changes that
};

struct ProjectPass {
    std::string word;  // "a" to "d", or "image"
    std::string file;  // its key
    std::array<ProjectChannel, shader_channels> channels;

    std::string name() const;
};

// Everything that a user's shader is made of.
struct ShaderProject {
    std::filesystem::path path;
    std::vector<ShaderFile> files;    // the first has the key user_shader_file
    std::string common;               // the key of the code that comes before each pass's, if there is any
    std::vector<ProjectPass> passes;  // in the order in which they run
    Sources sources;                  // the files, with each #include naming a key
    std::vector<std::string> notes;

    // Null if there is no such file.
    const ShaderFile* find(std::string ShaderFile::* member, const std::string& value) const;
    std::optional<int> pass_index(const std::string& word) const;
    ShaderLanguage language() const;
};

// Reads the tabs beside the source or within it, and the files that they include. Throws InputError.
ShaderProject read_project(const UserSource& source, std::vector<WatchedFile>& watched);

// Applies the settings channel0 to channel3. Throws InputError.
void set_channels(ShaderProject& project, const ShaderSettings& settings, std::vector<WatchedFile>& watched);

// A channel that holds a pass's output, sampled as Shadertoy does by default.
ProjectChannel buffer_channel(const ShaderProject& project, int pass);

// Reads an image or a volume. If NAME_1 to NAME_5 are beside NAME, the six are the faces of a cube map.
std::vector<MediaFile> read_media(const std::filesystem::path& path, bool may_be_cube,
                                  std::vector<WatchedFile>& watched);

bool is_texture_file(const std::filesystem::path& path);

// The files in the same folder, by name. It is empty if the folder cannot be listed.
std::vector<std::filesystem::path> files_beside(const std::filesystem::path& file);

}  // namespace wg
