#pragma once

#include "backends/vulkan/user_shader/pass_bindings.h"
#include "devices/submissions.h"

namespace wg::vk {

// The longest that the guarded runs of one frame may take, or all the frames before the one that is asked
// for.
constexpr double longest_shader_ms = 30'000;

// What each run of a pass in one frame is given.
struct FrameInputs {
    const ShaderInputs& asked;
    const Stopwatch& stopwatch;
    float seconds = 0;
    int frame = 0;
    OutputOfPass output_of;
};

// One pass on the device, with its output in this frame and in the one before.
class LoadedPass {
public:
    LoadedPass(const Gpu& gpu, std::shared_ptr<const PassProgram> program, const ShaderPass& pass, int index,
               const SurfaceSpec& output);

    // Runs with the probes, which end every loop. A slow pass is drawn in bands of rows. Throws InputError if
    // a loop ran past the budget, or if the pass would take too long.
    void run_guarded(const FrameInputs& inputs);
    // Each of these three describes the last guarded run.
    LaneTally tally() const { return counters_.read(size_); }
    Image guarded_image() const { return image_in(now_); }
    void describe(ShaderProfile& profile, const UniformValues& uniforms) const;

    struct Timed {
        Image image;
        OrReason<std::vector<double>> milliseconds;
    };
    // Repeats the last guarded run without the probes, on the same inputs, so its loops are known to end.
    Timed run_plain(const Stopwatch& stopwatch, int samples);

    const Surface& now() const { return now_; }
    const Surface& before() const { return before_; }
    std::vector<int> passes_read() const { return bindings_.passes_read(); }
    void forget_frames() const;
    void end_frame() { std::swap(now_, before_); }

private:
    struct Rows {
        int top = 0;
        int count = 0;
    };

    void begin(const FrameInputs& inputs, Extent size);
    void record(VkCommandBuffer commands, VkPipeline pipeline, const Surface& target, Rows rows,
                VkAttachmentLoadOp load) const;
    // Returns the time by the stopwatch.
    double draw_in_bands(VkPipeline pipeline, const Surface& target, const Stopwatch& stopwatch) const;
    OrReason<std::vector<double>> time_plain(int samples) const;
    Image image_in(const Surface& target) const;

    const Gpu& gpu_;
    std::shared_ptr<const PassProgram> program_;
    Extent size_;
    LaneCounters counters_;
    PassBindings bindings_;
    Surface now_;
    Surface before_;
    Surface plain_;  // no other pass reads it
    Moment moment_;
    int band_rows_ = 0;
    bool has_ended_ = false;  // the last run was guarded, covered the whole image, and ended by itself
};

}  // namespace wg::vk
