#include "window/posix/opengl_painter.h"

// The prototypes are used only for their types, so the program can start without OpenGL.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <imgui_impl_opengl3.h>

#include "core/error.h"
#include "window/glfw.h"
#include "window/picture_cache.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared here, not evaluated
#define WG_GL(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(glfwGetProcAddress(#name))

namespace wg {
namespace {

struct Functions {
    WG_GL(glBindTexture);
    WG_GL(glClear);
    WG_GL(glClearColor);
    WG_GL(glDeleteTextures);
    WG_GL(glGenTextures);
    WG_GL(glTexImage2D);
    WG_GL(glTexParameteri);
};

// Its textures are freed with the window's OpenGL context.
class OpenGlPainter : public WindowPainter {
public:
    explicit OpenGlPainter(GLFWwindow* window) : window_(window) {}

    std::string device() const override { return "OpenGL"; }

    std::shared_ptr<void> attach() override {
        if (!ImGui_ImplOpenGL3_Init("#version 130")) throw DeviceError("ImGui could not start on OpenGL.");
        return {nullptr, [window = window_](void*) {
                    glfwMakeContextCurrent(window);
                    ImGui_ImplOpenGL3_Shutdown();
                }};
    }

    void begin_frame() override {
        glfwMakeContextCurrent(window_);  // the speaker's window has a context of its own
        ImGui_ImplOpenGL3_NewFrame();
    }

    ImTextureID id_of(const std::shared_ptr<const Image>& image) override {
        return pictures_.get(image, [this](const Image& pixels) { return upload(pixels); });
    }

    bool present(ImDrawData& frame, Extent /*size*/, Color background) override {
        gl_.glClearColor(background.r / 255.0F, background.g / 255.0F, background.b / 255.0F, 1);
        gl_.glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(&frame);
        glfwSwapBuffers(window_);
        pictures_.drop_unused([this](GLuint texture) { gl_.glDeleteTextures(1, &texture); });
        return true;
    }

private:
    GLuint upload(const Image& image) const {
        GLuint texture = 0;
        gl_.glGenTextures(1, &texture);
        gl_.glBindTexture(GL_TEXTURE_2D, texture);
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            gl_.glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            gl_.glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
        gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.width, image.size.height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, image.values.data());
        return texture;
    }

    GLFWwindow* window_;
    Functions gl_;
    PictureCache<GLuint> pictures_;
};

}  // namespace

std::unique_ptr<WindowPainter> open_opengl_painter(GLFWwindow* window) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return std::make_unique<OpenGlPainter>(window);
}

}  // namespace wg
