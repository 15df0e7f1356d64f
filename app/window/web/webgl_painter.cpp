#include "window/web/webgl_painter.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#include <imgui_impl_opengl3.h>

#include "core/error.h"

namespace wg {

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
    ImGui_ImplOpenGL3_Init("#version 300 es");
}

void WebGlPainter::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
}

ImTextureID WebGlPainter::id_of(const std::shared_ptr<const Image>& image) {
    Picture& picture = pictures_[image];
    picture.in_use = true;
    if (picture.texture != 0) return picture.texture;
    glGenTextures(1, &picture.texture);
    glBindTexture(GL_TEXTURE_2D, picture.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->size.width, image->size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->values.data());
    return picture.texture;
}

void WebGlPainter::present(ImDrawData& frame, Color background) {
    glClearColor(background.r / 255.0F, background.g / 255.0F, background.b / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
    std::erase_if(pictures_, [](const auto& each) {
        if (!each.second.in_use) glDeleteTextures(1, &each.second.texture);
        return !each.second.in_use;
    });
    for (auto& [image, picture] : pictures_) picture.in_use = false;
}

void WebGlPainter::forget_objects() {
    pictures_.clear();
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

}  // namespace wg
