// A stand-in for NVRTC 12.9. Every output is the source, and the log holds the options.
#include <nvrtc.h>

#include <cstring>
#include <string>

#ifdef _WIN32
#include <windows.h>
#endif

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name,
// bugprone-reserved-identifier): NVIDIA's
struct _nvrtcProgram {
    std::string source;
    std::string log;
};

namespace {

nvrtcResult give_size(const std::string& text, size_t* bytes) {
    *bytes = text.size() + 1;
    return NVRTC_SUCCESS;
}

nvrtcResult give(const std::string& text, char* to) {
    std::memcpy(to, text.c_str(), text.size() + 1);
    return NVRTC_SUCCESS;
}

}  // namespace

nvrtcResult nvrtcVersion(int* major, int* minor) {
    *major = 12;
    *minor = 9;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
    *count = 2;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int* architectures) {
    architectures[0] = 75;
    architectures[1] = 90;
    return NVRTC_SUCCESS;
}

const char* nvrtcGetErrorString(nvrtcResult /*result*/) {
    return "an error";
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* /*name*/, int /*count*/,
                               const char* const* /*headers*/, const char* const* /*names*/) {
    *program = new _nvrtcProgram{source};
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
    delete *program;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char* const* options) {
    for (int i = 0; i < count; ++i) program->log.append(options[i]).append("\r\n");
#ifdef _WIN32
    // The real one also asks for this by its name alone. A source can name another.
    const bool names_one = program->source.ends_with(".dll");
    if (LoadLibraryA(names_one ? program->source.c_str() : "nvrtc-builtins64_129.dll") == nullptr)
        return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
#endif
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* bytes) {
    return give_size(program->log, bytes);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* to) {
    return give(program->log, to);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* bytes) {
    return give_size(program->source, bytes);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* to) {
    return give(program->source, to);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* bytes) {
    return give_size(program->source, bytes);
}

nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* to) {
    return give(program->source, to);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name,
// bugprone-reserved-identifier)
