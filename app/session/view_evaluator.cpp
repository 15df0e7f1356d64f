#include "session/view_evaluator.h"

#include "devices/fallback.h"
#include "platform/downloads.h"
#include "view/last_good.h"

namespace wg {
namespace {

// A recording cannot be framed again. So an automatic distance is the one at which it shows the model.
View view_as_recorded(const ViewFunction& view_of, const Job& job, CachingGpu& gpu) {
    View view = view_of(job.settings, gpu);
    const RecordedValues& recorded = gpu.report().recorded_draw_values;
    const auto distances = recorded.find(picture_keys::distance);
    if (job.devices.graphics.kind != DeviceKind::recorded || distances == recorded.end() ||
        !job.settings.has(picture_keys::distance) || job.settings.get(picture_keys::distance) != "0" ||
        distances->second.contains("0") || !distances->second.contains("1"))
        return view;
    Settings settings = job.settings;
    settings.set(picture_keys::distance, "1");
    return view_of(settings, gpu);
}

}  // namespace

Job job_of(const State& state) {
    return {state.lesson, state.settings, state.devices};
}

Job pinned_job_of(const State& state) {
    return {state.lesson, state.pin->settings, state.pin->devices};
}

std::string message_of(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::bad_alloc&) {
        return out_of_memory;
    } catch (const std::exception& caught) {
        return caught.what();
    }
}

Outcome ViewEvaluator::evaluate(const Job& job, const RunOptions& options) {
    Outcome outcome{job};
    const ViewFunction& view_of = side_ == Side::main ? job.lesson->main_view : job.lesson->panel_view;
    const std::optional<Unfinished> earlier = std::exchange(unfinished_, std::nullopt);
    Unfinished run = earlier && earlier->job == job && options.deferred_budget > 0
                         ? *earlier
                         : Unfinished{job, job.devices};
    try {
        run_with_fallback(gpu_, DeviceChoice(run.devices), [&](const DeviceChoice& devices) {
            gpu_.begin(devices, options);
            open_device(outcome, devices);
            outcome.view = std::make_shared<const View>(view_as_recorded(view_of, job, gpu_));
            run.devices = devices;
            if (devices.graphics.kind == DeviceKind::automatic)
                run.has_passed_over_gpu =
                    !gpu_.report().recorded_draw_values.empty() && gpu_.graphics().has_passed_over_gpu;
            return outcome.view->provenance.has_value();
        });
        outcome.has_passed_over_gpu = run.has_passed_over_gpu;
        const RunReport& report = gpu_.report();
        outcome.has_pending = report.has_pending;
        outcome.is_continual = report.has_continual;
        outcome.recorded_values =
            side_ == Side::main ? report.recorded_draw_values : report.recorded_kernel_values;
        // The controls need not snap if the model draws what the recording lacks. A shader needs a GPU for
        // that.
        if (side_ == Side::main && job.devices.graphics.prefers_nvidia() &&
            (job.settings.code_spec() == nullptr || run.has_passed_over_gpu))
            outcome.recorded_values.clear();
        if (outcome.has_pending) unfinished_ = std::move(run);
        keep_last_good(outcome);
        return outcome;
    } catch (const StillDownloading& download) {
        outcome.error = std::current_exception();
        outcome.awaited = download.file;
        unfinished_ = earlier;
    } catch (const DeviceError&) {
        outcome.error = std::current_exception();
        outcome.is_continual = gpu_.report().has_continual;
    } catch (const std::exception&) {
        outcome.error = std::current_exception();
    }
    outcome.view.reset();
    outcome.is_compute_error = gpu_.report().failed_role == DeviceRole::compute;
    return outcome;
}

// Opens a named device early, so that a bad name is an error even if this lesson would not use the device.
void ViewEvaluator::open_device(Outcome& outcome, const DeviceChoice& devices) {
    if (side_ == Side::main) {
        if (devices.graphics.kind != DeviceKind::automatic) gpu_.graphics();
        return;
    }
    const OpenCompute& device = gpu_.compute();
    outcome.is_compute_open = true;
    outcome.is_compute_live = device.has_real_gpu();
    outcome.why_not_live = device.why_not_live;
}

void ViewEvaluator::keep_last_good(Outcome& outcome) {
    const View& view = *outcome.view;
    if (view.watched.empty()) return;
    if (view.problem.empty()) {
        last_good_ = outcome.view;
    } else if (last_good_ && last_good_->watched.front().path == view.watched.front().path) {
        outcome.view = std::make_shared<const View>(with_last_good(view, *last_good_));
    }
}

}  // namespace wg
