#include "devices/fallback.h"

#include "devices/caching_gpu.h"
#include "devices/model/model_device.h"

namespace wg {
namespace {

constexpr const char* recorded_chip = "h200";

bool is_automatic(const DeviceName& name) {
    return name.kind == DeviceKind::automatic;
}

std::string recording_by_default() {
    return parse_graphics("recorded").detail;
}

void choose_graphics(OpenGraphics& device, Backends& backends, const std::stop_token& stop) {
    try {
        device.live = backends.open_draws(parse_graphics("vulkan"), stop);
    } catch (const LinkLost& error) {
        device.why_not_live = error.what();
        device.recording.emplace(recording_by_default());
        return;
    } catch (const DeviceError& error) {
        device.why_not_live = error.what();
    }
    device.chip = &chip_like(device.live ? device.live->info().provenance.device : "");
}

// Older drivers leave the vendor out of the name.
bool is_nvidia(const DeviceInfo& device) {
    return std::ranges::any_of(
        std::array{"NVIDIA", "GeForce", "Quadro", "Tesla", "TITAN"},
        [&](const char* word) { return device.provenance.device.find(word) != std::string::npos; });
}

// Textbooks and exams assume NVIDIA's warps of 32 lanes, so a student should meet those first.
void prefer_nvidia(OpenGraphics& device) {
    if (device.recording || shipped_recordings().empty() || (device.live && is_nvidia(device.live->info())))
        return;
    device.has_passed_over_gpu = device.live != nullptr;
    if (device.live) device.why_not_live = device.live->info().provenance.device + " is not an NVIDIA GPU.";
    device.live.reset();
    device.chip = &find_chip(recorded_chip);
    device.recording.emplace(recording_by_default());
}

// Returns true if the failed run should be retried, because `auto` now has another device. Work that caused a
// device loss is never sent to that device again.
bool recovers(CachingGpu& gpu, const DeviceChoice& devices, const DeviceLost& error) {
    const bool is_of_compute = gpu.report().failed_role == DeviceRole::compute;
    const DeviceName& name = is_of_compute ? devices.compute : devices.graphics;
    // The pool detects a lost link by itself.
    if (dynamic_cast<const LinkLost*>(&error) != nullptr) return is_automatic(name);
    if (!is_of_compute) {
        gpu.close_graphics();
        return false;
    }
    // Workers are restarted automatically. But after a laptop has slept, CUDA may not start until every
    // process that used it has exited.
    return is_automatic(name) && gpu.pool().replace_if_not_live(name);
}

}  // namespace

std::shared_ptr<OpenGraphics> open_graphics(const DeviceName& name, Backends& backends,
                                            const std::stop_token& stop) {
    auto device = std::make_shared<OpenGraphics>();
    if (name.kind == DeviceKind::recorded) {
        device->recording.emplace(name.detail);
    } else if (name.kind == DeviceKind::model) {
        device->chip = &find_chip(name.detail);
    } else if (is_automatic(name)) {
        choose_graphics(*device, backends, stop);
        if (name.prefers_nvidia()) prefer_nvidia(*device);
    } else {
        device->live = backends.open_draws(name, stop);
    }
    if (device->live) {
        const DeviceInfo info = device->live->info();
        device->is_on_cpu = info.provenance.on_cpu;
        device->reports_sms = info.sm_count > 0;
    }
    return device;
}

std::shared_ptr<OpenCompute> open_compute(const DeviceName& name, Backends& backends, const Reporter& report,
                                          const std::stop_token& stop) {
    auto device = std::make_shared<OpenCompute>();
    if (name.kind == DeviceKind::recorded) {
        device->recording.emplace(name.detail);
    } else if (name.kind == DeviceKind::model) {
        device->live = open_model_kernels(find_chip(name.detail), backends);
    } else if (is_automatic(name)) {
        try {
            device->live = backends.open_kernels(parse_compute("cuda"), report, stop);
        } catch (const DeviceError& error) {
            device->why_not_live = error.what();
            if (!shipped_recordings().empty()) device->recording.emplace(recording_by_default());
        }
    } else if (name.kind != DeviceKind::none) {
        device->live = backends.open_kernels(name, report, stop);
    }
    if (device->live) device->info = device->live->info();
    if (device->recording) device->info = device->recording->kernel_device();
    return device;
}

void run_with_fallback(CachingGpu& gpu, const DeviceChoice& devices,
                       const std::function<bool(const DeviceChoice&)>& attempt) {
    bool has_picture = false;
    try {
        has_picture = attempt(devices);
    } catch (const DeviceLost& error) {
        if (!recovers(gpu, devices, error)) throw;
        has_picture = attempt(devices);
    }
    // No recording has a user's own mesh or camera, so fall back to the model.
    if (has_picture || !is_automatic(devices.graphics) || gpu.report().recorded_draw_values.empty()) return;
    if (!devices.graphics.prefers_nvidia()) {
        attempt({parse_graphics("model"), devices.compute});
    } else if (!attempt({parse_graphics(fmt::format("model:{}", recorded_chip)), devices.compute})) {
        // Only a real GPU can run a user's shader.
        run_with_fallback(gpu, {.compute = devices.compute}, attempt);
    }
}

DeviceChoice without_live_devices(DeviceChoice devices) {
    for (DeviceName* name : {&devices.graphics, &devices.compute}) {
        if (name->is_live()) *name = {};
    }
    return devices;
}

}  // namespace wg
