#include "devices/caching_gpu.h"

#include "core/hash.h"
#include "core/slices.h"
#include "core/text.h"
#include "devices/routing.h"

namespace wg {
namespace {

Miss pending() {
    return {.reason = "Still being measured.", .is_pending = true};
}

}  // namespace

CachingGpu::CachingGpu(BackendsPtr backends, DeviceChoice devices)
    : CachingGpu(std::make_shared<DevicePool>(std::move(backends), say), std::move(devices)) {}

void CachingGpu::begin(DeviceChoice devices, RunOptions options) {
    const bool continues_view = report_.has_pending && options.deferred_budget > 0;
    if (!continues_view) {
        pinned_draws_.clear();
        pinned_kernels_.clear();
        pinned_refusals_.clear();
    }
    devices_ = std::move(devices);
    options_ = std::move(options);
    report_ = {};
    graphics_.reset();
    compute_.reset();
}

template <class Work>
auto CachingGpu::in_role(DeviceRole role, const Work& work) {
    if (should_stop(options_.stop)) throw Cancelled();
    is_waiting_for_kernel_ = role == DeviceRole::compute;
    try {
        auto result = work();
        is_waiting_for_kernel_ = false;
        return result;
    } catch (...) {
        is_waiting_for_kernel_ = false;
        report_.failed_role = role;
        throw;
    }
}

OpenGraphics& CachingGpu::graphics() {
    if (!graphics_)
        graphics_ =
            in_role(DeviceRole::graphics, [&] { return pool_->graphics(devices_.graphics, options_.stop); });
    return *graphics_;
}

OpenCompute& CachingGpu::compute() {
    if (!compute_)
        compute_ =
            in_role(DeviceRole::compute, [&] { return pool_->compute(devices_.compute, options_.stop); });
    return *compute_;
}

void CachingGpu::close_graphics() {
    graphics_.reset();
    pinned_draws_.clear();
    pool_->close_graphics();
}

template <class Device>
std::optional<typename Device::Answer> CachingGpu::find(Device& device, Pins<Device>& pins, uint64_t key) {
    // Check the cache before the pins, because another thread may have stored a newer time.
    if (std::optional<typename Device::Answer> cached = device.cache.find(key)) {
        if (options_.deferred_budget) pins[{&device, key}] = *cached;
        return cached;
    }
    const auto pinned = pins.find({&device, key});
    return pinned != pins.end() ? std::optional(pinned->second) : std::nullopt;
}

template <class Device>
void CachingGpu::store(Device& device, Pins<Device>& pins, uint64_t key,
                       const typename Device::Answer& answer) {
    remember(device, key, answer);
    if (options_.deferred_budget) pins[{&device, key}] = answer;
}

bool CachingGpu::defers(When when) {
    if (when == When::now) return false;
    if (options_.is_cancelled) return true;
    if (!options_.deferred_budget || (*options_.deferred_budget)-- > 0) return false;
    return report_.has_pending = true;
}

Miss CachingGpu::deferred() const {
    return options_.is_cancelled ? Miss{"Cancelled. Change a setting to measure it again."} : pending();
}

DrawAnswer CachingGpu::answer_draw(const GraphicsRequest& request, const DrawOptions& options) {
    // A recording keeps every record, so that any pixel can be inspected.
    if (const auto* draw = std::get_if<DrawRequest>(&request);
        draw != nullptr && draw->wanted.summary && options_.recorder != nullptr) {
        DrawRequest whole = *draw;
        whole.wanted.summary = false;
        return answer_draw(whole, options);
    }
    OpenGraphics& device = options.source == DrawSource::default_model      ? *pool_->default_model()
                           : options.source == DrawSource::hopper_recording ? *pool_->hopper_draws()
                                                                            : graphics();
    if (&device == graphics_.get() && device.recording && options.when == When::now &&
        options.source != DrawSource::model)
        device.recording->add_values(workload_of(request).name, report_.recorded_draw_values);
    return in_role(DeviceRole::graphics, [&] { return draw_on(device, request, options); });
}

// A cached answer that is pending has the best source's result, but not yet the model's.
DrawAnswer CachingGpu::draw_on(OpenGraphics& device, const GraphicsRequest& request,
                               const DrawOptions& options) {
    const std::array<uint64_t, 2> variant{static_cast<uint64_t>(options.source), options.comparison};
    const uint64_t key = hash_bytes(std::as_bytes(std::span(variant)), cache_key(request));
    std::optional<DrawAnswer> known = find(device, pinned_draws_, key);
    if (known && !known->miss.is_pending) return *known;
    if (!known && !device.recording && defers(options.when)) return {.miss = deferred()};

    const FairLock lock(device.busy, options_.stop);
    known = find(device, pinned_draws_, key);  // another thread may have drawn it meanwhile
    DrawAnswer answer = known.value_or(DrawAnswer());
    const auto add = [&](DrawResult result) {
        if (options_.recorder != nullptr) options_.recorder->add(request, result);
        answer.results.push_back(std::make_shared<const DrawResult>(std::move(result)));
    };
    if (!known) {
        try {
            add(draw_on_best_source(device, request, options.source, options_.stop));
            if (also_runs_model(device, options.source)) answer.miss = pending();
        } catch (const NoAnswer& error) {
            answer.miss = error.miss;
        }
    }
    if (answer.miss.is_pending &&
        !defers(known ? When::later : when_to_model(device, request, options.source))) {
        add(draw_on_model(*device.chip, request, options_.stop));
        answer.miss = {};
    }
    store(device, pinned_draws_, key, answer);
    return answer;
}

KernelAnswer CachingGpu::answer_kernel(const ComputeRequest& request, const KernelOptions& options) {
    if (options.for_stepping)
        return in_role(DeviceRole::compute,
                       [&] { return run_on(*pool_->stepping_model(), request, options); });
    OpenCompute& chosen = compute();
    if (!chosen.live && !chosen.recording)
        return {.miss = {"No compute device is chosen. Choose one with --compute."}};
    if (chosen.recording)
        chosen.recording->add_values(workload_of(request).name, report_.recorded_kernel_values);
    report_.has_continual |= chosen.has_real_gpu() && options.retime == Retime::continually;
    OpenCompute& device = options.from_hopper_recording ? *pool_->hopper_kernels() : chosen;
    return in_role(DeviceRole::compute, [&] { return run_on(device, request, options); });
}

bool CachingGpu::needs_new_time(const OpenCompute& device, const OpenCompute::Answer& known,
                                Retime retime) const {
    return device.live && retime != Retime::never && known.result->milliseconds &&
           known.finished < options_.times_since;
}

KernelAnswer CachingGpu::run_on(OpenCompute& device, const ComputeRequest& request,
                                const KernelOptions& options) {
    const uint64_t key = cache_key(request);
    if (const auto refused = pinned_refusals_.find({&device, key}); refused != pinned_refusals_.end())
        return {.miss = refused->second};
    std::optional<OpenCompute::Answer> known = find(device, pinned_kernels_, key);
    if (known) {
        // Keep showing the old time until the new one arrives, so that toggling a setting is not delayed.
        const When when = options.retime == Retime::continually ? options.when : When::later;
        if (!needs_new_time(device, *known, options.retime) || defers(when)) return {known->result};
    } else if (device.live && defers(options.when)) {
        return {.miss = deferred()};
    }

    const FairLock lock(device.busy, options_.stop);
    known = find(device, pinned_kernels_, key);  // another thread may have run it meanwhile
    if (known && !needs_new_time(device, *known, options.retime)) return {known->result};
    if (const auto& failure = device.last_failure;
        failure && failure->key == key && options_.times_since && failure->when >= *options_.times_since)
        std::rethrow_exception(failure->error);
    try {
        const KernelHints hints{options_.stop, options.compile_ahead, options.for_stepping};
        const auto result = std::make_shared<const KernelResult>(
            known         ? time_again(*device.live, request, *known->result, hints)
            : device.live ? device.live->run(request, hints)
                          : device.recording->run(request, options.from_hopper_recording));
        if (options_.recorder != nullptr && !result->model) options_.recorder->add(request, *result);
        store(device, pinned_kernels_, key, {result, Clock::now()});
        return {result};
    } catch (const NoAnswer& error) {
        if (options_.deferred_budget) pinned_refusals_[{&device, key}] = error.miss;
        return {.miss = error.miss};
    } catch (const Error&) {
        device.last_failure = {key, std::current_exception(), Clock::now()};
        throw;
    }
}

}  // namespace wg
