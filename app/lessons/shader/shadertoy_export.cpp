#include "lessons/shader/shadertoy_export.h"

#include <nlohmann/json.hpp>

namespace wg {
namespace {

using Export = nlohmann::json;

// The site and its API differ in some names, and in whether an ID or a flag is a string.
std::string field_text(const Export& object, const char* name, const char* other_name = "") {
    auto found = object.find(name);
    if (found == object.end()) found = object.find(other_name);
    if (found == object.end() || found->is_structured() || found->is_null()) return "";
    return found->is_string() ? found->get<std::string>() : found->dump();
}

const Export& field_list(const Export& object, const char* name) {
    static const Export none = Export::array();
    const auto found = object.find(name);
    return found != object.end() && found->is_array() ? *found : none;
}

class ExportReader {
public:
    ExportReader(ShaderProject& project, std::vector<WatchedFile>& watched)
        : project_(project), watched_(watched) {}

    void read(const Export& document) {
        for (const Export& tab : field_list(*only_shader(document), "renderpass")) sort_tab(tab);
        if (!tabs_.contains("image")) refuse("it has no Image pass");
        project_.files = {{user_shader_file, "Image", {}, code_of(*tabs_.at("image"))}};
        for (const auto& [word, tab] : tabs_) {
            const std::string name = word == "common" ? "Common" : ProjectPass{word}.name();
            const std::string key = word == "image" ? user_shader_file : user_shader_folder + name;
            if (word != "image") project_.files.push_back({key, name, {}, code_of(*tab)});
            if (word == "common") {
                project_.common = key;
            } else {
                project_.passes.push_back({word, key});
            }
        }
        for (ProjectPass& pass : project_.passes) connect(pass);
    }

private:
    [[noreturn]] void refuse(std::string_view why) const {
        throw InputError("'{}' is not a shader exported from Shadertoy: {}.", project_.path.string(), why);
    }

    const Export* only_shader(const Export& document) {
        if (document.contains("Shader")) return &document.at("Shader");
        if (document.contains("Error")) refuse("it holds the error '" + field_text(document, "Error") + "'");
        const Export& list = document.is_array() ? document : field_list(document, "shaders");
        if (list.size() > 1)
            project_.notes.push_back(
                fmt::format("This file has {} shaders. Only the first is run.", list.size()));
        return list.empty() ? &document : &list.front();
    }

    std::string code_of(const Export& tab) const {
        if (!tab.contains("code")) refuse("a pass has no code");
        return as_source_text(normalized_text(field_text(tab, "code")));
    }

    void sort_tab(const Export& tab) {
        const std::string type = field_text(tab, "type");
        const std::string name = field_text(tab, "name");
        std::string word = type.empty() ? tab_word(name).value_or("image") : type;
        if (type == "buffer") {
            word = tab_word(name).value_or("");
            for (char letter = 'a'; word.size() != 1 || tabs_.contains(word); ++letter) word = {letter};
            if (word > "d") refuse("it has more than four buffers");
        } else if (word.size() != 1 && word != "image" && word != "common") {
            return project_.notes.push_back(left_out_pass(name.empty() ? type : name));
        }
        if ((word.size() == 1 && (word < "a" || word > "d")) || !tabs_.emplace(word, &tab).second)
            refuse(fmt::format("it has an extra pass of the type '{}'", type));
    }

    void connect(ProjectPass& pass) {
        // On the site, a channel with nothing in it reads as black.
        pass.channels.fill({{.black = Extent{1, 1}}, "Black"});
        for (const Export& input : field_list(*tabs_.at(pass.word), "inputs")) {
            const std::optional<int64_t> index = parse_integer(field_text(input, "channel"));
            if (!index || *index < 0 || *index >= shader_channels)
                refuse("an input has no channel from 0 to 3");
            ProjectChannel& channel = pass.channels.at(*index) = channel_of(input);
            if (input.contains("sampler")) set_sampler(channel.contents, input.at("sampler"));
        }
    }

    static void set_sampler(ShaderChannel& channel, const Export& sampler) {
        using Filter = ShaderChannel::Filter;
        const std::string filter = field_text(sampler, "filter");
        channel.filter = filter == "mipmap"    ? Filter::mipmap
                         : filter == "nearest" ? Filter::nearest
                                               : Filter::linear;
        channel.repeats = field_text(sampler, "wrap") == "repeat";
        channel.flips = field_text(sampler, "vflip") == "true";
        channel.is_srgb = field_text(sampler, "srgb") == "true";
    }

    ProjectChannel channel_of(const Export& input) {
        using Kind = ShaderChannel::Kind;
        const std::string type = field_text(input, "ctype", "type");
        const std::filesystem::path address = field_text(input, "src", "filepath");
        if (type == "buffer") return wired_buffer(field_text(input, "id"), address.stem().string());
        if (type == "keyboard")
            return {{.kind = Kind::flat, .black = Extent{256, 3}}, "No keys", "the keyboard"};
        if (type == "music" || type == "musicstream" || type == "mic")
            return {{.kind = Kind::flat, .black = Extent{512, 2}},
                    "Silence",
                    type == "mic" ? "the microphone" : "music"};
        if (type != "texture" && type != "cubemap" && type != "volume")
            return {{Kind::flat},
                    "Noise",
                    type == "webcam"  ? "the webcam"
                    : type == "video" ? "a video"
                                      : "an unknown input"};
        const Kind kind = type == "cubemap" ? Kind::cube : type == "volume" ? Kind::volume : Kind::flat;
        if (address.stem() == "cubemap00") return {{kind}, "Noise", "Cube A"};
        const std::filesystem::path folder = project_.path.parent_path();
        for (const std::filesystem::path& file :
             {folder / address.filename(), folder / "media" / "a" / address.filename()}) {
            if (std::error_code error; std::filesystem::is_regular_file(file, error))
                return {{.kind = kind, .files = read_media(file, kind == Kind::cube, watched_)},
                        file.filename().string()};
            if (address.has_extension()) watched_.emplace_back(file);
        }
        return {{kind}, "Noise", fmt::format("the missing file {}", address.filename().string())};
    }

    // An input has the ID of a buffer's output, and a preview named buffer00 to buffer03.
    ProjectChannel wired_buffer(const std::string& id, const std::string& preview) const {
        std::optional<int> pass;
        if (preview.starts_with("buffer0"))
            pass = project_.pass_index({static_cast<char>(preview.back() - '0' + 'a')});
        for (const auto& [word, tab] : tabs_) {
            const Export& outputs = field_list(*tab, "outputs");
            if (word.size() == 1 && !id.empty() && !outputs.empty() &&
                field_text(outputs.front(), "id") == id)
                pass = project_.pass_index(word);
        }
        if (!pass) return {{.black = Extent{1, 1}}, "Black", "a buffer that the export does not have"};
        ProjectChannel channel = buffer_channel(project_, *pass);
        channel.contents.kind = ShaderChannel::Kind::flat;
        channel.is_wired = true;
        return channel;
    }

    ShaderProject& project_;
    std::vector<WatchedFile>& watched_;
    std::map<std::string, const Export*> tabs_;  // by tab_word(), which is also the order in which they run
};

}  // namespace

void read_shadertoy_export(ShaderProject& project, const std::string& text,
                           std::vector<WatchedFile>& watched) {
    try {
        ExportReader(project, watched).read(Export::parse(text));
    } catch (const Export::exception& error) {
        const std::string_view why = error.what();
        throw InputError("'{}' is not valid JSON: {}", project.path.string(),
                         printable(std::string(why.substr(why.find("] ") + 2, 200))));
    }
}

std::string left_out_pass(const std::string& name) {
    return fmt::format("The pass {} is not run or counted.", name);
}

}  // namespace wg
