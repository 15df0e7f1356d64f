#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image.h"

// The inputs and results of profiling a user's kernel, and what shaders share with it.
namespace wg {

// The file names of user code in a request's sources.
constexpr const char* user_shader_file = "yours.glsl";
constexpr const char* user_kernel_file = "yours.cu";

// Lane counts, summed over every execution of some code by a warp.
struct LaneUse {
    double active = 0;
    double issued = 0;

    double efficiency() const { return active / issued; }
};

struct ShaderLine {
    enum class Kind { plain, branch, loop };

    int line = 0;
    Kind kind = Kind::plain;
    LaneUse lanes;  // for a branch's arms, a loop's body, or otherwise the line itself
    std::string file = user_shader_file;
};

// A launch of a user's kernel, as the form describes it.
struct UserLaunch {
    std::string kernel;  // with its namespace and template arguments
    Shape3 grid;
    Shape3 block;
    int shared_bytes = 0;
    std::vector<std::string> values;  // each parameter's value, as typed; empty for a guess
};

// A launch with its code and memory, in the form of runtime::encode_launch(). It can be large, so cache keys
// use only its hash.
struct LaunchData {
    std::shared_ptr<const std::vector<uint8_t>> bytes;
    uint64_t hash = 0;
};

// What a compiler made of a user's file. The PTX is for sm_90, which the model runs.
struct CompilerOutput {
    std::string compiler;   // "NVRTC 12.9"
    int architecture = 90;  // of the log and the machine code
    std::string ptx;
    std::string debug_ptx;  // compiled with -G
    std::string log;        // of ptxas
    std::string cubin;
};

// One source line's requests to shared or global memory. The cost is in wavefronts (shared) or sectors
// (global).
struct MemoryUse {
    double requests = 0;
    double cost = 0;
    double least_cost = 0;
    // The lane offsets of the most wasteful request. An inactive lane's offset is negative.
    std::vector<int64_t> offsets;
    int bytes = 0;
    bool is_store = false;
};

struct KernelLine {
    int line = 0;  // 0 for a line of another file
    LaneUse lanes;
    MemoryUse shared;
    MemoryUse global;
};

struct KernelProfile {
    std::vector<KernelLine> lines;
    // The recordings of version 0.1 have counts from probes on the GPU, which logged only some of the blocks.
    int64_t logged_blocks = 0;
    bool is_complete = false;  // the totals are exact
};

}  // namespace wg
