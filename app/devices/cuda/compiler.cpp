#include "devices/cuda/compiler.h"

#include <nvrtc.h>

#include "core/error.h"
#include "core/text.h"
#include "devices/cuda/toolkit.h"
#include "instrument/arguments.h"

namespace wg::cuda {

struct Compiler::Nvrtc {
    SharedLibrary library;

    WG_LOADED(nvrtcVersion);
    WG_LOADED(nvrtcGetErrorString);
    WG_LOADED(nvrtcCreateProgram);
    WG_LOADED(nvrtcDestroyProgram);
    WG_LOADED(nvrtcAddNameExpression);
    WG_LOADED(nvrtcCompileProgram);
    WG_LOADED(nvrtcGetProgramLogSize);
    WG_LOADED(nvrtcGetProgramLog);
    WG_LOADED(nvrtcGetCUBINSize);
    WG_LOADED(nvrtcGetCUBIN);
    WG_LOADED(nvrtcGetPTXSize);
    WG_LOADED(nvrtcGetPTX);
};

namespace {

std::string fetch(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, size_t*),
                  nvrtcResult (*get)(nvrtcProgram, char*)) {
    size_t size = 0;
    get_size(program, &size);
    std::string bytes(size, '\0');
    if (size > 0) get(program, bytes.data());
    return bytes;
}

std::string without_terminator(const std::string& text) {
    return text.substr(0, text.find('\0'));
}

}  // namespace

Compiler::Compiler(int driver_major) {
    const auto library = open_toolkit_library("nvrtc", driver_major);
    if (!library) {
        throw DeviceError(
            "NVRTC, CUDA's run-time compiler, was not found (libnvrtc.so.12 or .13). Install the CUDA "
            "toolkit or conda-forge's cuda-nvrtc, and set CUDA_PATH to its folder.");
    }
    nvrtc_ = std::make_shared<const Nvrtc>(Nvrtc{*library});
}

Compiled Compiler::compile(const Sources& sources, const std::string& file, const Defines& defines,
                           int architecture, const std::string& own_kernel) const {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const auto& [name, text] : sources) {
        if (name == file) continue;
        names.push_back(name.c_str());
        texts.push_back(text.c_str());
    }
    nvrtcProgram program = nullptr;
    nvrtcResult status =
        nvrtc_->nvrtcCreateProgram(&program, sources.at(file).c_str(), file.c_str(),
                                   static_cast<int>(names.size()), texts.data(), names.data());
    if (status != NVRTC_SUCCESS) throw DeviceError("NVRTC failed: {}.", nvrtc_->nvrtcGetErrorString(status));
    const std::unique_ptr<nvrtcProgram, decltype(nvrtc_->nvrtcDestroyProgram)> owner(
        &program, nvrtc_->nvrtcDestroyProgram);

    std::vector<std::string> options{"--std=c++17", "--device-as-default-execution-space",
                                     "--ptxas-options=-v",
                                     fmt::format("--gpu-architecture=sm_{}", architecture)};
    // Leaving out the declarations of textures and the device runtime shortens every compile.
    std::pair<int, int> version;
    nvrtc_->nvrtcVersion(&version.first, &version.second);
    if (version >= std::pair(12, 4)) options.emplace_back("--minimal");
    // The driver's disk cache slows a first compile, and the worker keeps its own.
    if (version >= std::pair(12, 9)) options.emplace_back("--no-cache");
    if (!own_kernel.empty()) {
        nvrtc_->nvrtcAddNameExpression(program, own_kernel.c_str());  // which instantiates a template
        options.insert(options.end(),
                       {"--generate-line-info", "--disable-warnings", "--pre-include=stand_ins.cuh"});
    }
    for (const auto& [name, value] : defines) options.push_back(fmt::format("-D{}={}", name, value));
    std::vector<const char*> words;
    words.reserve(options.size());
    for (const std::string& option : options) words.push_back(option.c_str());
    status = nvrtc_->nvrtcCompileProgram(program, static_cast<int>(words.size()), words.data());
    const std::string log =
        without_terminator(fetch(program, nvrtc_->nvrtcGetProgramLogSize, nvrtc_->nvrtcGetProgramLog));
    if (status != NVRTC_SUCCESS) throw InputError("{} does not compile:\n{}", file, trim(log));
    return {fetch(program, nvrtc_->nvrtcGetCUBINSize, nvrtc_->nvrtcGetCUBIN),
            without_terminator(fetch(program, nvrtc_->nvrtcGetPTXSize, nvrtc_->nvrtcGetPTX)), log};
}

Compiled Compiler::compile_own(Sources sources, const std::string& kernel, int architecture) const {
    sources.at(own_kernel_file) += parameters_query(kernel);
    return compile(sources, own_kernel_file, {}, architecture, kernel);
}

std::string Compiler::version() const {
    int major = 0;
    int minor = 0;
    nvrtc_->nvrtcVersion(&major, &minor);
    return fmt::format("{}.{}", major, minor);
}

}  // namespace wg::cuda
