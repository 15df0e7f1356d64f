#include "window/web/webgl_painter.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <cstddef>

#include "core/error.h"

namespace wg {
namespace {

constexpr const char* vertex_shader = R"(#version 300 es
uniform vec2 size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
out vec2 uv;
out vec4 color;
void main() {
    uv = corner_uv;
    color = corner_color;
    gl_Position = vec4(position / size * vec2(2, -2) + vec2(-1, 1), 0, 1);
})";

constexpr const char* fragment_shader = R"(#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 uv;
in vec4 color;
out vec4 result;
void main() { result = color * texture(image, uv); })";

GLuint new_texture(Extent size, const void* pixels, GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

void delete_font_texture(ImTextureData& font) {
    const auto texture = static_cast<GLuint>(font.TexID);
    glDeleteTextures(1, &texture);
    font.SetTexID(ImTextureID_Invalid);
    font.SetStatus(ImTextureStatus_Destroyed);
}

// Returns true if its pixels have changed.
bool update_font_texture(ImTextureData& font) {
    if (font.Status == ImTextureStatus_WantCreate) {
        font.SetTexID(new_texture({font.Width, font.Height}, font.GetPixels(), GL_LINEAR));
    } else if (font.Status == ImTextureStatus_WantUpdates) {
        const ImTextureRect& rows = font.UpdateRect;
        glBindTexture(GL_TEXTURE_2D, font.TexID);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.y, font.Width, rows.h, GL_RGBA, GL_UNSIGNED_BYTE,
                        font.GetPixelsAt(0, rows.y));
    } else {
        if (font.Status == ImTextureStatus_WantDestroy && font.UnusedFrames > 0) delete_font_texture(font);
        return false;
    }
    font.SetStatus(ImTextureStatus_OK);
    return true;
}

const void* buffer_offset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): as OpenGL takes it
}

}  // namespace

WebGlPainter::WebGlPainter() {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = wanted.enableExtensionsByDefault = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#screen", &wanted);
    if (context == 0)
        throw DeviceError(
            "Warpglass needs WebGL 2, and this browser does not offer it. Turn on graphics acceleration in "
            "the browser's settings, or try another browser.");
    emscripten_webgl_make_context_current(context);
}

void WebGlPainter::attach() {
    ImGui::GetIO().BackendFlags |=
        ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &platform.Renderer_TextureMaxWidth);
    platform.Renderer_TextureMaxHeight = platform.Renderer_TextureMaxWidth;
}

// Nothing else uses the context, so this state is set only once.
void WebGlPainter::create_objects() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair(GL_VERTEX_SHADER, vertex_shader), {GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    size_uniform_ = glGetUniformLocation(program, "size");

    std::array<GLuint, 2> buffers{};
    glGenBuffers(buffers.size(), buffers.data());
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    const auto add_attribute = [](GLuint location, int count, GLenum type, size_t offset) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(ImDrawVert),
                              buffer_offset(offset));
    };
    add_attribute(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
    add_attribute(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
    add_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

ImTextureID WebGlPainter::id_of(const std::shared_ptr<const Image>& image) {
    Picture& picture = pictures_[image];
    picture.in_use = true;
    if (picture.texture == 0) picture.texture = new_texture(image->size, image->values.data(), GL_NEAREST);
    return picture.texture;
}

WebGlPainter::Frame WebGlPainter::flattened(const ImDrawData& data, Color background) {
    Frame frame{{static_cast<int>(data.DisplaySize.x), static_cast<int>(data.DisplaySize.y)}, background};
    frame.vertices.reserve(data.TotalVtxCount * sizeof(ImDrawVert));
    frame.indices.resize(data.TotalIdxCount);
    uint32_t* next = frame.indices.data();
    for (const ImDrawList* list : data.CmdLists) {
        const uint32_t first_vertex = frame.vertices.size() / sizeof(ImDrawVert);
        frame.vertices.append(reinterpret_cast<const char*>(list->VtxBuffer.Data),
                              list->VtxBuffer.size_in_bytes());
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const auto& [left, top, right, bottom] = command.ClipRect;
            if (command.ElemCount == 0 || right <= left || bottom <= top) continue;
            const ImDrawIdx* indices = list->IdxBuffer.Data + command.IdxOffset;
            next = std::transform(
                indices, indices + command.ElemCount, next,
                [base = first_vertex + command.VtxOffset](uint32_t index) { return base + index; });
            frame.calls.push_back({static_cast<unsigned>(command.GetTexID()),
                                   {static_cast<int>(left), static_cast<int>(data.DisplaySize.y - bottom),
                                    static_cast<int>(right - left), static_cast<int>(bottom - top)},
                                   static_cast<int>(command.ElemCount)});
        }
    }
    return frame;
}

void WebGlPainter::paint(const Frame& frame) {
    if (!size_uniform_) create_objects();
    glViewport(0, 0, frame.size.width, frame.size.height);
    glUniform2f(*size_uniform_, frame.size.width, frame.size.height);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(frame.background.r / 255.0F, frame.background.g / 255.0F, frame.background.b / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(frame.vertices), frame.vertices.data(), GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, frame.indices.size() * sizeof(uint32_t), frame.indices.data(),
                 GL_STREAM_DRAW);
    size_t first = 0;
    for (const auto& [texture, scissor, indices] : frame.calls) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
        glDrawElements(GL_TRIANGLES, indices, GL_UNSIGNED_INT, buffer_offset(first * sizeof(uint32_t)));
        first += indices;
    }
}

void WebGlPainter::present(const ImDrawData& data, Color background) {
    for (ImTextureData* font : *data.Textures) {
        if (update_font_texture(*font)) forget_frame();
    }
    // Emscripten never gives two textures the same number, so a new picture makes a different frame.
    if (Frame frame = flattened(data, background); frame != shown_) paint(shown_ = std::move(frame));
    std::erase_if(pictures_, [](const auto& each) {
        if (!each.second.in_use) glDeleteTextures(1, &each.second.texture);
        return !each.second.in_use;
    });
    for (auto& [image, picture] : pictures_) picture.in_use = false;
}

void WebGlPainter::forget_objects() {
    pictures_.clear();
    size_uniform_.reset();
    forget_frame();
    for (ImTextureData* font : ImGui::GetPlatformIO().Textures) delete_font_texture(*font);
}

}  // namespace wg
