#include "backends/opengl/posix/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

#include "devices/device.h"
#include "platform/shared_library.h"

namespace wg::gl {
namespace {

constexpr const char* advice =
    "Install your GPU's OpenGL driver. On Debian and Ubuntu the packages are libegl1 and, but for NVIDIA's "
    "GPUs, "
    "libegl-mesa0 and libgl1-mesa-dri.";

class Egl {
public:
    Egl() {
        const auto library = SharedLibrary::open({"libEGL.so.1"});
        if (!library) throw DeviceError("OpenGL needs EGL, and libEGL.so.1 was not found. {}", advice);
        address_of = library->function<decltype(eglGetProcAddress)>("eglGetProcAddress");
    }

    template <class Function>
    Function* get(const char* name) const {
        auto* function = reinterpret_cast<Function*>(address_of(name));
        if (function == nullptr) throw DeviceError("No OpenGL driver with {} was found. {}", name, advice);
        return function;
    }

    // Lists GPUs before software drivers.
    std::vector<EGLDeviceEXT> devices() const {
        std::vector<EGLDeviceEXT> found(32);
        EGLint count = 0;
        get<std::remove_pointer_t<PFNEGLQUERYDEVICESEXTPROC>>("eglQueryDevicesEXT")(
            static_cast<EGLint>(found.size()), found.data(), &count);
        found.resize(count);
        std::ranges::stable_partition(found, [&](EGLDeviceEXT device) {
            const char* extensions = get<std::remove_pointer_t<PFNEGLQUERYDEVICESTRINGEXTPROC>>(
                "eglQueryDeviceStringEXT")(device, EGL_EXTENSIONS);
            return extensions != nullptr &&
                   std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
        });
        return found;
    }

    bool make_context_on(EGLDeviceEXT device) const {
        constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                                4,
                                                EGL_CONTEXT_MINOR_VERSION,
                                                5,
                                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                EGL_NONE};
        EGLDisplay display = get<decltype(eglGetPlatformDisplay)>("eglGetPlatformDisplay")(
            EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (get<decltype(eglInitialize)>("eglInitialize")(display, nullptr, nullptr) == EGL_FALSE)
            return false;
        get<decltype(eglBindAPI)>("eglBindAPI")(EGL_OPENGL_API);
        EGLContext context = get<decltype(eglCreateContext)>("eglCreateContext")(
            display, nullptr, EGL_NO_CONTEXT, version.data());
        return context != EGL_NO_CONTEXT && get<decltype(eglMakeCurrent)>("eglMakeCurrent")(
                                                display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
    }

    decltype(&eglGetProcAddress) address_of = nullptr;
};

}  // namespace

Context::Context() {
    const Egl egl;
    if (std::ranges::none_of(egl.devices(), [&](EGLDeviceEXT device) { return egl.make_context_on(device); }))
        throw DeviceError("No driver with OpenGL 4.5 was found. {}", advice);
#define WARPGLASS_LOAD(name) name = egl.get<decltype(gl##name)>("gl" #name);
    WARPGLASS_GL_FUNCTIONS(WARPGLASS_LOAD)
#undef WARPGLASS_LOAD
    const auto text = [](const GLubyte* letters) {
        return std::string(reinterpret_cast<const char*>(letters));
    };
    for (int i = 0; i < integer(GL_NUM_EXTENSIONS); ++i)
        extensions_.insert(text(GetStringi(GL_EXTENSIONS, i)));
    const std::string renderer = text(GetString(GL_RENDERER));
    // NVIDIA's driver adds "/PCIe/SSE2" to the GPU's name.
    info_.provenance = {
        .source = Source::measured,
        .device = renderer.substr(0, renderer.starts_with("NVIDIA") ? renderer.find('/') : std::string::npos),
        .driver = text(GetString(GL_VERSION)),
        .on_cpu = renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe"),
        .api = "OpenGL"};
    info_.language = Language::opengl;
    if (has("GL_NV_shader_thread_group") && has("GL_NV_shader_thread_shuffle")) {
        info_.sm_count = integer(GL_SM_COUNT_NV);
    } else if (!has("GL_ARB_shader_ballot") || !has("GL_ARB_gpu_shader_int64")) {
        throw DeviceError(
            "OpenGL on {} lacks ARB_shader_ballot. Update its driver, or use --graphics vulkan.", renderer);
    }
}

int Context::integer(GLenum name) const {
    std::array<GLint, 2> values{};  // some queries return a width and a height
    GetIntegerv(name, values.data());
    return values[0];
}

void Context::check(std::string_view doing) const {
    const GLenum error = GetError();
    if (error == GL_OUT_OF_MEMORY)
        throw DeviceLost("OpenGL ran out of memory while {}. Choose a smaller size or scene.", doing);
    if (error != GL_NO_ERROR) throw DeviceLost("OpenGL failed while {}, with error {:#x}.", doing, error);
}

Object Context::create(void (*create_some)(GLsizei, GLuint*), void (*delete_some)(GLsizei, const GLuint*)) {
    const auto name = std::make_shared<GLuint>();
    create_some(1, name.get());
    return {name.get(), [name, delete_some](const GLuint* owned) { delete_some(1, owned); }};
}

Object Context::buffer(uint64_t bytes, const void* contents) const {
    Object made = create(CreateBuffers, DeleteBuffers);
    NamedBufferData(*made, static_cast<GLsizeiptr>(std::max<uint64_t>(bytes, 4)),
                    bytes > 0 ? contents : nullptr, GL_STATIC_COPY);
    return made;
}

}  // namespace wg::gl
