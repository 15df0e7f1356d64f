#include "backends/vulkan/user_shader/loaded_pass.h"

#include <algorithm>

#include "backends/vulkan/queries.h"
#include "core/error.h"
#include "core/text.h"

namespace wg::vk {
namespace {

// Flips the image vertically, because OpenGL's y axis points up.
Image upright(Image image) {
    for (int y = 0; y < image.size.height / 2; ++y)
        std::swap_ranges(&image[{0, y}], &image[{0, y}] + image.size.width,
                         &image[{0, image.size.height - 1 - y}]);
    return image;
}

// A compute shader with no image and with work groups of one row takes its threads for one long row.
bool is_one_row(const ShaderInterface& needs) {
    return needs.workgroup && needs.workgroup->y == 1 &&
           std::ranges::count(needs.resources, ShaderResource::Kind::storage_image, &ShaderResource::kind) ==
               0;
}

// Enough to give each pixel a thread. A draw counts as groups of one.
Extent groups_for(const Gpu& gpu, const ShaderInterface& needs, Extent size) {
    const Shape3 group = needs.workgroup.value_or(Shape3());
    if (!is_one_row(needs))
        return {(size.width + group.x - 1) / group.x, (size.height + group.y - 1) / group.y};
    const size_t most = gpu.adapter().properties.limits.maxComputeWorkGroupCount[0];
    return {static_cast<int>(std::min((size.area() + group.x - 1) / group.x, most)), 1};
}

Extent threads_for(const Gpu& gpu, const ShaderInterface& needs, Extent size) {
    const Extent groups = groups_for(gpu, needs, size);
    const Shape3 group = needs.workgroup.value_or(Shape3());
    return {groups.width * group.x, groups.height * group.y};
}

// Returns the number of rows to draw per submission, or nothing if the pass is too slow. Bands end on tile
// boundaries, so that no warp is split.
std::optional<int> band_rows_for(Extent size, double milliseconds, bool can_split) {
    constexpr int tile_rows = 16;
    constexpr double margin = 4;  // some bands are heavier than others
    if (milliseconds <= longest_submission_ms) return size.height;
    const double rows = size.height * longest_submission_ms / milliseconds;
    if (rows < tile_rows || !can_split) return std::nullopt;
    return std::max(static_cast<int>(rows / margin) / tile_rows, 1) * tile_rows;
}

}  // namespace

LoadedPass::LoadedPass(const Gpu& gpu, std::shared_ptr<const PassProgram> program, const ShaderPass& pass,
                       int index, const SurfaceSpec& output)
    : gpu_(gpu),
      program_(std::move(program)),
      size_(output.size),
      counters_(gpu, *program_, threads_for(gpu, program_->needs, size_)),
      bindings_(gpu, *program_, pass, index, size_, counters_),
      now_(gpu, output),
      before_(gpu, output),
      plain_(gpu, output) {}

void LoadedPass::begin(const FrameInputs& inputs, Extent size) {
    has_ended_ = false;
    moment_ = {size, inputs.seconds, inputs.frame, std::nullopt, program_->is_y_up};
    if (const auto& at = inputs.asked.mouse)
        moment_.mouse = Pixel{at->x * size.width / size_.width, at->y * size.height / size_.height};
    bindings_.update(moment_, inputs.asked.uniforms, inputs.output_of);
}

void LoadedPass::record(VkCommandBuffer commands, VkPipeline pipeline, const Surface& target, Rows rows,
                        VkAttachmentLoadOp load) const {
    const Extent size = moment_.size;
    const VkPipelineBindPoint point =
        program_->needs.workgroup ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(commands, point, pipeline);
    bindings_.bind(commands, point);
    if (program_->needs.workgroup) {
        const VkExtent2D groups = to_vulkan(groups_for(gpu_, program_->needs, size));
        return vkCmdDispatch(commands, groups.width, groups.height, 1);
    }
    const VkRect2D area{{0, rows.top}, to_vulkan({size.width, rows.count})};
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = target.top_level(),
                                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .loadOp = load,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = area,
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &color};
    const VkViewport viewport{
        0, 0, 2.0F * static_cast<float>(size.width), 2.0F * static_cast<float>(size.height), 0, 1};
    vkCmdBeginRendering(commands, &rendering);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
    // The vertex shader takes the instance's number for the image's aspect ratio, times 65,536.
    vkCmdDraw(commands, 3, 1, 0, (static_cast<uint32_t>(size.width) << 16) / size.height);
    vkCmdEndRendering(commands);
}

double LoadedPass::draw_in_bands(VkPipeline pipeline, const Surface& target,
                                 const Stopwatch& stopwatch) const {
    gpu_.submit([&](VkCommandBuffer commands) {
        // A pixel that is discarded keeps its value from the frame before.
        target.copy_from(commands, before_);
        bindings_.reset(commands);
    });
    double milliseconds = 0;
    for (int top = 0; top < size_.height; top += band_rows_) {
        const Rows band{top, std::min(band_rows_, size_.height - top)};
        milliseconds += measured(stopwatch, {size_.width, band.count}, [&] {
            gpu_.submit([&](VkCommandBuffer commands) {
                record(commands, pipeline, target, band, VK_ATTACHMENT_LOAD_OP_LOAD);
            });
        });
    }
    return milliseconds;
}

void LoadedPass::run_guarded(const FrameInputs& inputs) {
    constexpr size_t safe_pixels = 2048;
    // Every frame is tried at lower resolutions first, as it may do far more than the one before.
    const double predicted = predict_milliseconds(size_, safe_pixels, inputs.stopwatch, [&](Extent trial) {
        // Round up to whole quads, to avoid helper lanes: they cannot report an endless loop.
        begin(inputs, {trial.width + trial.width % 2, trial.height + trial.height % 2});
        gpu_.submit([&](VkCommandBuffer commands) {
            counters_.reset(commands, inputs.asked);
            bindings_.reset(commands);
            record(commands, program_->probed.get(), now_, {0, moment_.size.height},
                   VK_ATTACHMENT_LOAD_OP_CLEAR);
        });
    });
    const std::optional<int> rows = band_rows_for(size_, predicted, !program_->needs.workgroup);
    if (!rows || predicted * static_cast<double>(inputs.asked.passes.size()) > longest_shader_ms)
        throw InputError(
            "With its lanes counted, this shader would take about {} on {}. Choose a smaller size, or make "
            "it do less for each pixel.",
            duration_text(predicted), gpu_.adapter().info.provenance.device);
    band_rows_ = *rows;
    begin(inputs, size_);
    gpu_.submit([&](VkCommandBuffer commands) { counters_.reset(commands, inputs.asked); });
    draw_in_bands(program_->probed.get(), now_, inputs.stopwatch);
    counters_.require_ended(inputs.asked);
    if (now_.spec().has_mipmaps) gpu_.submit([&](VkCommandBuffer commands) { now_.make_mipmaps(commands); });
    has_ended_ = true;
}

LoadedPass::Timed LoadedPass::run_plain(const Stopwatch& stopwatch, int samples) {
    if (!program_->plain || !has_ended_)
        return {guarded_image(),
                {.reason = "This shader has loops, and atomics or coherent memory. Its threads could wait "
                           "for each other for ever, so it runs only with its loops guarded."}};
    const double milliseconds = draw_in_bands(program_->plain.get(), plain_, stopwatch);
    Timed timed{image_in(plain_)};
    if (milliseconds > longest_submission_ms) {
        timed.milliseconds.reason =
            too_long_text("In one piece, this draw", gpu_.adapter().info, milliseconds) +
            " Choose a smaller size.";
    } else {
        timed.milliseconds =
            time_in_submissions(samples, milliseconds, [&](int count) { return time_plain(count); });
    }
    return timed;
}

OrReason<std::vector<double>> LoadedPass::time_plain(int samples) const {
    const auto draw = [&](VkCommandBuffer commands) {
        record(commands, program_->plain.get(), plain_, {0, size_.height}, VK_ATTACHMENT_LOAD_OP_CLEAR);
    };
    if (!bindings_.has_storage()) return time_commands(gpu_, samples, draw);
    // On what an earlier run left in its buffers, the shader might not end.
    std::vector<double> milliseconds;
    while (std::ssize(milliseconds) < samples) {
        gpu_.submit([&](VkCommandBuffer commands) { bindings_.reset(commands); });
        const OrReason<std::vector<double>> one = time_commands(gpu_, 1, draw);
        if (!one) return {.reason = one.reason};
        milliseconds.push_back(one->front());
    }
    return {milliseconds};
}

Image LoadedPass::image_in(const Surface& target) const {
    const Surface* shown = program_->needs.workgroup ? bindings_.written_image() : &target;
    if (shown == nullptr) return {};
    return program_->is_y_up ? upright(shown->download(gpu_)) : shown->download(gpu_);
}

void LoadedPass::describe(ShaderProfile& profile, const UniformValues& uniforms) const {
    const std::vector<std::string>& notes = program_->translation.notes;
    profile.notes.insert(profile.notes.end(), notes.begin(), notes.end());
    if (const std::optional<Shape3>& group = program_->needs.workgroup) {
        const Extent groups = groups_for(gpu_, program_->needs, size_);
        profile.is_compute = true;
        profile.notes.push_back(
            is_one_row(program_->needs)
                ? fmt::format("It ran as {} of {}, shown row by row.", count_of(groups.width, "work group"),
                              count_of(group->x, "thread"))
                : fmt::format("It ran as {}×{} work groups of {}×{} threads, one thread for each pixel.",
                              groups.width, groups.height, group->x, group->y));
    }
    if (!program_->plain)
        profile.notes.emplace_back("It ran only with its probes, so changed_pixels compares nothing.");
    bindings_.describe(profile, moment_, uniforms);
}

void LoadedPass::forget_frames() const {
    gpu_.submit([&](VkCommandBuffer commands) { before_.clear(commands); });
}

}  // namespace wg::vk
