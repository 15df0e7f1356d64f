#include "backends/vulkan/user_shader_runner.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "backends/vulkan/user_shader/loaded_pass.h"
#include "core/hash.h"
#include "core/text.h"

namespace wg::vk {
namespace {

// A request may come from another machine.
void require_sound(const Sources& sources, const ShaderInputs& asked) {
    const auto is_pass = [&](std::optional<int> index) {
        return !index || (*index >= 0 && *index < std::ssize(asked.passes));
    };
    const auto is_sound = [&](const ShaderPass& pass) {
        return !pass.files.empty() &&
               std::ranges::all_of(pass.files,
                                   [&](const std::string& file) { return sources.contains(file); }) &&
               pass.channels.size() <= shader_channels &&
               std::ranges::all_of(pass.channels, is_pass, &ShaderChannel::pass);
    };
    if (asked.passes.empty() || !is_pass(asked.pass) || !std::ranges::all_of(asked.passes, is_sound))
        throw InputError(
            "The request for a shader is damaged: it names a pass or a file that it does not have.");
}

// A change to one tab compiles only the passes that use it.
uint64_t program_key(const Sources& sources, const ShaderInputs& asked, const ShaderPass& pass,
                     VkFormat format) {
    uint64_t key = hash_text(fmt::format("{} {} {} {}", pass.files, static_cast<int>(asked.language),
                                         asked.entry, static_cast<int>(format)));
    std::vector<std::string> files = pass.files;
    files.insert(files.end(), {"probes.frag", "probes.comp"});
    for (const std::string& file : files) {
        for (const auto& [name, text] : needed_by(file, sources)) key = hash_text(text, hash_text(name, key));
    }
    for (const ShaderChannel& channel : pass.channels) {
        key = hash_text(std::to_string(static_cast<int>(channel.kind)), key);
        // The file's shape may decide between a cube map and a volume.
        for (const MediaFile& file : channel.files)
            key = hash_bytes(std::as_bytes(std::span(file.bytes)), key);
    }
    return hash_text(sources.at("toy.frag"), key);
}

std::string sampling_text(const ShaderChannel& channel) {
    const Extent black = channel.black.value_or(Extent());
    return fmt::format("{} {} {} {} {} {} {};", channel.pass.value_or(-1), black.width, black.height,
                       static_cast<int>(channel.filter), channel.repeats, channel.flips, channel.is_srgb);
}

SurfaceSpec output_spec(const ShaderInputs& asked, int index, Extent size) {
    SurfaceSpec spec{
        size,
        index + 1 == std::ssize(asked.passes) ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R32G32B32A32_SFLOAT,
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    for (const ShaderPass& reader : asked.passes) {
        for (const ShaderChannel& channel : reader.channels)
            spec.has_mipmaps |= channel.pass == index && channel.filter == ShaderChannel::Filter::mipmap;
    }
    return spec;
}

void add_time(OrReason<std::vector<double>>& total, const OrReason<std::vector<double>>& more) {
    if (!total) return;
    if (!more) total = more;
    for (size_t i = 0; more && i < more->size(); ++i) total.value->at(i) += more->at(i);
}

void fill_in(ShaderProfile& profile, LaneTally tally) {
    profile.warp_widths = tally.warp_widths;
    profile.warps = tally.counts.warps;
    profile.divergent_warps = tally.counts.divergent_warps;
    profile.lanes = tally.counts.lanes;
    profile.lines = std::move(tally.lines);
    profile.percent = Grid<uint32_t>::of(tally.by_pixel.size, [&](size_t i) {
        const LaneUse& lanes = tally.by_pixel.values[i];
        return lanes.issued > 0 ? static_cast<uint32_t>(std::lround(100 * lanes.efficiency()))
                                : ShaderProfile::not_run;
    });
}

}  // namespace

void UserShaderRunner::load(const Sources& sources, const ShaderInputs& asked, Extent size) {
    std::vector<std::shared_ptr<const PassProgram>> programs;
    std::string all = fmt::format("{}x{}", size.width, size.height);
    for (const ShaderPass& pass : asked.passes) {
        const VkFormat format = output_spec(asked, static_cast<int>(programs.size()), size).format;
        const uint64_t key = program_key(sources, asked, pass, format);
        programs.push_back(programs_.get(
            key, [&] { return std::make_shared<const PassProgram>(gpu_, sources, asked, pass, format); }));
        all += fmt::format(" {}:", key);
        for (const ShaderChannel& channel : pass.channels) all += sampling_text(channel);
    }
    if (hash_text(all) == loaded_) return;
    loaded_ = history_ = 0;
    passes_.clear();
    for (int i = 0; i < std::ssize(programs); ++i)
        passes_.push_back(
            std::make_shared<LoadedPass>(gpu_, programs[i], asked.passes[i], i, output_spec(asked, i, size)));
    loaded_ = hash_text(all);
}

bool UserShaderRunner::has_feedback() const {
    for (int i = 0; i < std::ssize(passes_); ++i) {
        if (std::ranges::any_of(passes_[i]->passes_read(), [&](int read) { return read >= i; })) return true;
    }
    return false;
}

void UserShaderRunner::run_guarded(size_t pass, const ShaderInputs& asked, const Stopwatch& stopwatch,
                                   float seconds, int frame) const {
    passes_[pass]->run_guarded({asked, stopwatch, seconds, frame, [&](int read) -> const Surface& {
                                    return std::cmp_less(read, pass) ? passes_[read]->now()
                                                                     : passes_[read]->before();
                                }});
}

void UserShaderRunner::run_frames_before(int frame, const ShaderInputs& asked, const Stopwatch& stopwatch) {
    using Clock = std::chrono::steady_clock;
    const Pixel mouse = asked.mouse.value_or(Pixel{-1, -1});
    const uint64_t history =
        hash_text(fmt::format("{} {} {} {}", mouse.x, mouse.y, asked.loop_budget, asked.uniforms));
    if (std::exchange(history_, history) != history || next_frame_ > frame) {
        for (const auto& pass : passes_) pass->forget_frames();
        next_frame_ = 0;
    }
    const int last = static_cast<int>(passes_.size()) - 1;
    const bool reads_image = std::ranges::count(passes_.back()->passes_read(), last) > 0;
    const size_t needed = passes_.size() - (reads_image ? 0 : 1);
    // A driver may compile as it first draws, so the first frame is not timed.
    const int first = next_frame_;
    for (Clock::time_point start; next_frame_ < frame;) {
        for (size_t i = 0; i < needed; ++i)
            run_guarded(i, asked, stopwatch, static_cast<float>(next_frame_) / shader_frame_rate,
                        next_frame_);
        for (size_t i = 0; i < needed; ++i) passes_[i]->end_frame();
        const int timed = next_frame_++ - first;
        if (timed == 0) start = Clock::now();
        const double spent = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        const double expected = spent / std::max(timed, 1) * (frame - first);
        if (spent > longest_submission_ms && expected > longest_shader_ms)
            throw InputError(
                "This shader reads the frame before, so it must first run {}. That would take about {} on "
                "{}, and Warpglass "
                "stops at {}. Choose an earlier time or a smaller size.",
                count_of(frame - first, "frame"), duration_text(expected),
                gpu_.adapter().info.provenance.device, duration_text(longest_shader_ms));
    }
}

void UserShaderRunner::run(const DrawPass& draw, const ShaderInputs& asked, const Stopwatch& stopwatch,
                           DrawResult& result) {
    require_sound(draw.request.sources, asked);
    load(draw.request.sources, asked, draw.request.size);
    const auto frame = static_cast<int>(asked.seconds * shader_frame_rate);
    ShaderProfile& profile = result.profile.emplace();
    profile.has_feedback = has_feedback();
    if (profile.has_feedback) run_frames_before(frame, asked, stopwatch);

    const int samples = timed_draws(result.device);
    OrReason<std::vector<double>> milliseconds{std::vector<double>(samples)};
    LaneTally total;
    for (size_t i = 0; i < passes_.size(); ++i) {
        LoadedPass& pass = *passes_[i];
        run_guarded(i, asked, stopwatch, asked.seconds, frame);
        pass.describe(profile, asked.uniforms);
        const LaneTally tally = pass.tally();
        profile.passes.push_back(tally.counts);
        if (asked.pass && std::cmp_not_equal(*asked.pass, i)) continue;
        total.add(tally);
        if (asked.line != 0) continue;  // only the counts are wanted
        const Image guarded = pass.guarded_image();
        LoadedPass::Timed plain = pass.run_plain(stopwatch, samples);
        for (size_t at = 0; at < guarded.values.size(); ++at)
            profile.changed_pixels += guarded.values[at] != plain.image.values[at] ? 1 : 0;
        result.image = std::move(plain.image);
        add_time(milliseconds, plain.milliseconds);
    }
    fill_in(profile, std::move(total));
    if (asked.line == 0) result.cost = Cost{.milliseconds = milliseconds};
}

}  // namespace wg::vk
