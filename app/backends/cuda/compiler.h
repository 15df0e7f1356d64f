#pragma once

#include <memory>

#include "requests/kernel.h"

namespace wg::cuda {

struct Compiled {
    std::string cubin;
    std::string ptx;
    std::string log;  // with the report of registers and spills
};

// NVRTC, loaded at run time. It needs no GPU.
class Compiler {
public:
    // Loads the installed version that best suits the driver and the GPU; 0 means any. Throws DeviceError,
    // with the remedy, if none is suitable.
    explicit Compiler(int driver_major = 0, int gpu_architecture = 0);

    // The GPU's architecture, or the nearest older one if this NVRTC does not support the GPU.
    int nearest_architecture() const { return nearest_architecture_; }
    // Empty if this NVRTC supports the GPU. Otherwise it explains the problem and what to install.
    std::string why_not_native() const;

    // Compiles to machine code for one architecture (90 is sm_90), because a driver rejects PTX newer than
    // itself. Functions with no qualifier are device functions, so C++ and GLSL can share headers with
    // kernels. Throws CompileError with the compiler's message.
    Compiled compile(const Sources& sources, const std::string& file, const Defines& defines,
                     int architecture) const;
    // Compiles a user's file. The machine code is for `architecture` if this NVRTC
    // can do that, and else for sm_90. Throws CompileError.
    // Without `own_folders` it can include nothing. With them, it can include the headers there, the
    // toolkit's and header_stand_ins().
    CompilerOutput compile_user_file(const std::string& text, int architecture,
                                     const std::vector<std::string>& own_folders = {}) const;

    // Stops at PTX, which takes less time. Throws CompileError.
    std::string compile_ptx(const PtxRequest& request) const;

    // For example, "12.9".
    std::string version() const;

private:
    struct Nvrtc;

    Compiled run(const Sources& sources, const std::string& file, std::vector<std::string> options) const;

    std::shared_ptr<const Nvrtc> nvrtc_;
    int gpu_architecture_;
    int nearest_architecture_ = 0;
};

}  // namespace wg::cuda
