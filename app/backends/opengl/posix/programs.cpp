#include "backends/opengl/posix/programs.h"

#include "core/error.h"
#include "core/text.h"

namespace wg::gl {
namespace {

// Expands #include, which OpenGL lacks. Its error messages identify files by number, so `files` lists them.
std::string with_includes(const Sources& sources, const std::string& file, std::vector<std::string>& files) {
    const size_t index = files.size();
    files.push_back(file);
    std::string text = fmt::format("#line 1 {}\n", index);
    int number = 0;
    for (const std::string& line : split(sources.at(file), '\n')) {
        ++number;
        if (const std::optional<std::string> included = included_by(line)) {
            text +=
                with_includes(sources, *included, files) + fmt::format("#line {} {}\n", number + 1, index);
        } else {
            text += (line.starts_with("#version") ? "" : line) + '\n';
        }
    }
    return text;
}

GLenum stage_of(const std::string& file) {
    return file.ends_with(".vert")   ? GL_VERTEX_SHADER
           : file.ends_with(".frag") ? GL_FRAGMENT_SHADER
                                     : GL_COMPUTE_SHADER;
}

std::string log_of(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::string log(8192, '\0');
    GLsizei length = 0;
    get_log(object, static_cast<GLsizei>(log.size()), &length, log.data());
    return std::string(trim(log.substr(0, length)));
}

}  // namespace

Object Programs::linked(const Sources& sources, const std::vector<std::string>& files, Defines defines) {
    if (gl_.info().sm_count > 0) defines["HAS_SM_IDS"] = "1";
    const std::string key =
        fmt::format("{} {} {}", source_hash(sources, Language::opengl), join(files, " "), describe(defines));
    return programs_.get(key, [&] { return link(sources, files, defines); });
}

Object Programs::link(const Sources& sources, const std::vector<std::string>& files,
                      const Defines& defines) const {
    const auto name = std::make_shared<const GLuint>(gl_.CreateProgram());
    Object program(name.get(), [name, remove = gl_.DeleteProgram](const GLuint* owned) { remove(*owned); });
    GLint is_good = GL_FALSE;
    for (const std::string& file : files) {
        std::string text = "#version 450\n";
        for (const auto& [define, value] : defines) text += fmt::format("#define {} {}\n", define, value);
        std::vector<std::string> numbered;
        text += with_includes(sources, file, numbered);
        const GLuint shader = gl_.CreateShader(stage_of(file));
        const char* start = text.c_str();
        gl_.ShaderSource(shader, 1, &start, nullptr);
        gl_.CompileShader(shader);
        gl_.AttachShader(*program, shader);
        gl_.DeleteShader(shader);  // it stays alive while attached to the program
        gl_.GetShaderiv(shader, GL_COMPILE_STATUS, &is_good);
        if (is_good == GL_FALSE) {
            throw CompileError("{} does not compile. The files are numbered from 0: {}.\n{}", file,
                               join(numbered, ", "), log_of(shader, gl_.GetShaderInfoLog));
        }
    }
    gl_.LinkProgram(*program);
    gl_.GetProgramiv(*program, GL_LINK_STATUS, &is_good);
    if (is_good == GL_FALSE)
        throw InputError("{} do not link:\n{}", join(files, " and "),
                         log_of(*program, gl_.GetProgramInfoLog));
    return program;
}

}  // namespace wg::gl
