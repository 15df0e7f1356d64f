#pragma once

// The prototypes are used only for their types: nothing links to OpenGL.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <memory>
#include <set>

#include "requests/device_info.h"

namespace wg::gl {

// clang-format off
#define WARPGLASS_GL_FUNCTIONS(F) \
    F(AttachShader) F(BeginQuery) F(BindBufferBase) F(BindFramebuffer) F(BindTexture) F(BindTextureUnit) \
    F(BindVertexArray) F(BlendFuncSeparate) F(BlitNamedFramebuffer) F(Clear) F(ClearNamedBufferData) \
    F(ClipControl) F(ColorMask) F(CompileShader) F(CreateBuffers) F(CreateFramebuffers) F(CreateProgram) \
    F(CreateRenderbuffers) F(CreateShader) F(CreateVertexArrays) F(DeleteBuffers) F(DeleteFramebuffers) \
    F(DeleteProgram) F(DeleteQueries) F(DeleteRenderbuffers) F(DeleteShader) F(DeleteTextures) \
    F(DeleteVertexArrays) F(DepthFunc) F(DepthMask) F(Disable) F(DispatchCompute) F(DrawElements) F(Enable) \
    F(EnableVertexArrayAttrib) F(EndQuery) F(Finish) F(FrontFace) F(GenQueries) F(GenTextures) F(GetError) \
    F(GetInteger64v) F(GetIntegerv) F(GetNamedBufferSubData) F(GetProgramInfoLog) F(GetProgramiv) \
    F(GetQueryObjectui64v) F(GetShaderInfoLog) F(GetShaderiv) F(GetString) F(GetStringi) F(LinkProgram) \
    F(MemoryBarrier) F(NamedBufferData) F(NamedBufferSubData) F(NamedFramebufferRenderbuffer) \
    F(NamedRenderbufferStorageMultisample) F(ProvokingVertex) F(QueryCounter) F(ReadPixels) F(Scissor) \
    F(ShaderSource) F(TextureParameteri) F(TextureStorage2D) F(TextureSubImage2D) F(UseProgram) \
    F(VertexArrayAttribBinding) F(VertexArrayAttribFormat) F(VertexArrayElementBuffer) \
    F(VertexArrayVertexBuffer) F(ViewportIndexedf)
// clang-format on

// An OpenGL object that is deleted with its last copy.
using Object = std::shared_ptr<const GLuint>;

// An OpenGL 4.5 context through EGL, with no window, current on this thread for the rest of the process.
// libEGL is loaded at run time, so the program starts without it.
class Context {
public:
    // Throws DeviceError, naming the package to install.
    Context();

    const DeviceInfo& info() const { return info_; }
    bool has(const std::string& extension) const { return extensions_.contains(extension); }
    int integer(GLenum name) const;
    // Throws DeviceError if any call since the last check has failed.
    void check(std::string_view doing) const;

    // `contents` may be null.
    Object buffer(uint64_t bytes, const void* contents = nullptr) const;
    // Creates an object with a pair of functions such as CreateBuffers and DeleteBuffers.
    static Object create(void (*create_some)(GLsizei, GLuint*), void (*delete_some)(GLsizei, const GLuint*));

    // NOLINTBEGIN(bugprone-macro-parentheses): they are names
#define WARPGLASS_DECLARE(name) decltype(&gl##name) name = nullptr;
    WARPGLASS_GL_FUNCTIONS(WARPGLASS_DECLARE)
#undef WARPGLASS_DECLARE
    // NOLINTEND(bugprone-macro-parentheses)

private:
    DeviceInfo info_;
    std::set<std::string> extensions_;
};

}  // namespace wg::gl
