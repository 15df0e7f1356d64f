#include "backends/cuda/compiler.h"

#include <nvrtc.h>

#include <algorithm>

#include "backends/cuda/header_stand_ins.h"
#include "backends/cuda/installation.h"
#include "backends/cuda/toolkit.h"
#include "backends/cuda/versions.h"
#include "core/error.h"
#include "core/text.h"
#include "instrument/ptx_paths.h"
#include "ptx/parse/lexer.h"
#include "ptx/parse/narrow_long.h"
#include "requests/placeholders.h"

namespace wg::cuda {

struct Compiler::Nvrtc {
    SharedLibrary library;

    WG_LOADED(nvrtcVersion);
    WG_LOADED(nvrtcGetNumSupportedArchs);
    WG_LOADED(nvrtcGetSupportedArchs);
    WG_LOADED(nvrtcGetErrorString);
    WG_LOADED(nvrtcCreateProgram);
    WG_LOADED(nvrtcDestroyProgram);
    WG_LOADED(nvrtcCompileProgram);
    WG_LOADED(nvrtcGetProgramLogSize);
    WG_LOADED(nvrtcGetProgramLog);
    WG_LOADED(nvrtcGetCUBINSize);
    WG_LOADED(nvrtcGetCUBIN);
    WG_LOADED(nvrtcGetPTXSize);
    WG_LOADED(nvrtcGetPTX);

    NvrtcFacts facts() const {
        NvrtcFacts told;
        nvrtcVersion(&told.version.first, &told.version.second);
        int count = 0;
        nvrtcGetNumSupportedArchs(&count);
        told.architectures.resize(count);
        nvrtcGetSupportedArchs(told.architectures.data());
        return told;
    }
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

// Without the terminator, and with the same line endings on every system.
std::string plain_text(const std::string& text) {
    return replaced(text.substr(0, text.find('\0')), "\r\n", "\n");
}

// Code for sm_90a runs on nothing newer, so that target is only for a file that tests for its instructions.
std::string target_of(const Sources& sources, const std::string& file, int architecture) {
    const auto tests_for_it = [](const auto& source) {
        return source.second.find("__CUDA_ARCH_FEAT_SM90_ALL") != std::string::npos;
    };
    const bool is_specific =
        architecture == 90 && std::ranges::any_of(needed_by(file, sources), tests_for_it);
    return fmt::format("sm_{}{}", architecture, is_specific ? "a" : "");
}

}  // namespace

Compiler::Compiler(int driver_major, int gpu_architecture) : gpu_architecture_(gpu_architecture) {
    std::vector<Nvrtc> libraries;
    std::vector<NvrtcFacts> found;
    for (const std::string& place : toolkit_library_places("nvrtc", driver_major, gpu_architecture)) {
        const auto library = SharedLibrary::open({place});
        if (!library) continue;
        const Nvrtc loaded{*library};
        const NvrtcFacts facts = loaded.facts();
        if (std::ranges::count(found, facts.version, &NvrtcFacts::version) > 0) continue;
        libraries.push_back(loaded);
        found.push_back(facts);
        // Each library is about 100 MB, so stop at the first suitable one.
        if (facts.compiles_for(gpu_architecture)) break;
    }
    const NvrtcChoice choice = choose_nvrtc(found, gpu_architecture, driver_major);
    nvrtc_ = std::make_shared<const Nvrtc>(libraries[choice.index]);
    load_companions("nvrtc", nvrtc_->library);
    nearest_architecture_ = choice.architecture;
}

std::string Compiler::why_not_native() const {
    if (nearest_architecture_ == gpu_architecture_) return {};
    return fmt::format("NVRTC {} does not know sm_{}. {}", version(), gpu_architecture_,
                       how_to_install("a newer CUDA Toolkit", "cuda-nvrtc"));
}

Compiled Compiler::run(const Sources& sources, const std::string& file,
                       std::vector<std::string> options) const {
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

    options.insert(options.end(), {"--std=c++17", "--device-as-default-execution-space"});
    // Leaving out the declarations of textures and the device runtime shortens every compile.
    options.emplace_back("--minimal");
    // The driver's disk cache slows a first compile, and the worker keeps its own.
    if (nvrtc_->facts().version >= std::pair(12, 9)) options.emplace_back("--no-cache");
    std::vector<const char*> words;
    words.reserve(options.size());
    for (const std::string& option : options) words.push_back(option.c_str());
    status = nvrtc_->nvrtcCompileProgram(program, static_cast<int>(words.size()), words.data());
    const std::string log =
        plain_text(fetch(program, nvrtc_->nvrtcGetProgramLogSize, nvrtc_->nvrtcGetProgramLog));
    if (status == NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)
        throw DeviceError("NVRTC's installation is incomplete. {}\n{}",
                          how_to_install("the CUDA Toolkit", "cuda-nvrtc"), trim(log));
    if (status != NVRTC_SUCCESS) throw CompileError("{} does not compile:\n{}", file, trim(log));
    return {fetch(program, nvrtc_->nvrtcGetCUBINSize, nvrtc_->nvrtcGetCUBIN),
            plain_text(fetch(program, nvrtc_->nvrtcGetPTXSize, nvrtc_->nvrtcGetPTX)), log};
}

Compiled Compiler::compile(const Sources& sources, const std::string& file, const Defines& defines,
                           int architecture) const {
    std::vector<std::string> options{"--ptxas-options=-v",
                                     "--gpu-architecture=" + target_of(sources, file, architecture)};
    const FilledSources filled = filled_in(sources, defines);
    for (const auto& [name, value] : filled.macros) options.push_back(fmt::format("-D{}={}", name, value));
    return run(filled.sources, file, std::move(options));
}

std::string Compiler::compile_ptx(const PtxRequest& request) const {
    const Compiled code =
        run(request.sources, request.file,
            {fmt::format("--gpu-architecture=compute_{}", request.architecture),
             request.is_debug ? "--device-debug" : "--generate-line-info", "--disable-warnings"});
    return with_exact_path(code.ptx, request.file);
}

CompilerOutput Compiler::compile_user_file(const std::string& text, int architecture,
                                           const std::vector<std::string>& own_folders) const {
    Sources sources;
    std::vector<std::string> shared_options{"--disable-warnings"};
    std::string file = user_kernel_file;
    if (own_folders.empty()) {
        shared_options.emplace_back("--no-source-include");
    } else {
        // NVRTC looks for headers beside each file, and a bare name would mean the current folder.
        file = (std::filesystem::path(own_folders.front()) / file).string();
        sources = header_stand_ins();
        for (const std::string& folder : own_folders) shared_options.push_back("--include-path=" + folder);
        // CUDA 13 has libcu++ in a folder of its own.
        for (const std::filesystem::path& folder : header_folders(nvrtc_->library.folder()))
            shared_options.insert(shared_options.end(), {"--include-path=" + folder.string(),
                                                         "--include-path=" + (folder / "cccl").string()});
    }
    sources[file] = text;
    const auto compile_with = [&](std::vector<std::string> options) {
        options.insert(options.end(), shared_options.begin(), shared_options.end());
        Compiled code = run(sources, file, std::move(options));
        // named_as() gives the file's path in the first line.
        if (constexpr std::string_view start = "#line 1 "; text.starts_with(start))
            code.ptx = with_exact_path(
                code.ptx, ptx::unquoted(text.substr(start.size(), text.find('\n') - start.size())));
        // NVRTC gives a long the size that it has on the host.
        if (sizeof(long) == 4) code.ptx.insert(0, ptx::narrow_long_comment);
        return code;
    };
    const auto optimised_for = [&](int target) {
        return compile_with(
            {fmt::format("--gpu-architecture=sm_{}", target), "--generate-line-info", "--ptxas-options=-v"});
    };
    CompilerOutput made{.compiler = "NVRTC " + version()};
    Compiled code = optimised_for(made.architecture);
    made.ptx = code.ptx;
    made.debug_ptx = compile_with({"--gpu-architecture=compute_90", "--device-debug"}).ptx;
    if (architecture != made.architecture && nvrtc_->facts().compiles_for(architecture)) {
        try {
            code = optimised_for(architecture);
            made.architecture = architecture;
        } catch (const CompileError&) {
            // The model can still run what that GPU lacks.
            made.architecture = 90;
        }
    }
    made.log = std::move(code.log);
    made.cubin = std::move(code.cubin);
    return made;
}

std::string Compiler::version() const {
    const auto [major, minor] = nvrtc_->facts().version;
    return fmt::format("{}.{}", major, minor);
}

}  // namespace wg::cuda
