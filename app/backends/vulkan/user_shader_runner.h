#pragma once

#include "backends/vulkan/draw_pass.h"

namespace wg::vk {

class LoadedPass;
struct PassProgram;

// Runs a user shader's passes: first with counters and a loop budget, and only then unmodified, to time them.
// If a pass reads the frame before, frame N is the result of running frames 0 to N from empty buffers. The
// buffers are kept, so a later frame costs only the frames in between.
class UserShaderRunner {
public:
    explicit UserShaderRunner(const Gpu& gpu) : gpu_(gpu) {}

    // Throws InputError if the shader does not compile, does not terminate, or is too slow even in bands.
    void run(const DrawPass& draw, const ShaderInputs& asked, const Stopwatch& stopwatch, DrawResult& result);

private:
    void load(const Sources& sources, const ShaderInputs& asked, Extent size);
    bool has_feedback() const;
    void run_guarded(size_t pass, const ShaderInputs& asked, const Stopwatch& stopwatch, float seconds,
                     int frame) const;
    void run_frames_before(int frame, const ShaderInputs& asked, const Stopwatch& stopwatch);

    const Gpu& gpu_;
    LruCache<uint64_t, std::shared_ptr<const PassProgram>> programs_{12};
    std::vector<std::shared_ptr<LoadedPass>> passes_;
    // Hashes of what the passes were made from, and of what else the frames so far depend on.
    uint64_t loaded_ = 0;
    uint64_t history_ = 0;
    int next_frame_ = 0;  // each pass holds its output of the frame before this one
};

}  // namespace wg::vk
