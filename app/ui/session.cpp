#include "ui/session.h"

#include <cmath>

#include "core/text.h"

namespace wg {
namespace {

constexpr size_t most_beats = 400;

std::string text_of(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& caught) {
        return caught.what();
    }
}

}  // namespace

Session::Session(State state, const std::function<void()>& wake)
    : state_(std::move(state)), main_pane_(Pane::Kind::main, wake), panel_pane_(Pane::Kind::panel, wake) {
    submit();
}

const std::set<std::string>* Session::recorded_values(const std::string& key) const {
    const Outcome& owner =
        settings().spec(key).placement == Placement::panel ? panel_outcome_ : main_outcome_;
    const auto found = owner.recorded_values.find(key);
    return owner.job.lesson == state_.lesson && found != owner.recorded_values.end() ? &found->second
                                                                                     : nullptr;
}

// Sliders and drags move between recorded values. A choice is left alone, so that its miss can be explained.
std::string Session::snapped(const std::string& key, const std::string& value) const {
    const std::set<std::string>* recorded = recorded_values(key);
    if (recorded == nullptr || recorded->contains(value)) return value;
    const SettingSpec& spec = settings().spec(key);
    if (spec.type.kind != SettingKind::integer && spec.type.kind != SettingKind::number) {
        return spec.placement == Placement::picture ? settings().get(key) : value;
    }
    const auto number = [](const std::string& text) { return parse_number(text).value_or(0); };
    return *std::ranges::min_element(
        *recorded, {}, [&](const std::string& each) { return std::abs(number(each) - number(value)); });
}

void Session::set(const Assignments& assignments) {
    change([&](State& state) {
        for (const auto& [key, value] : assignments) state.settings.set(key, snapped(key, value));
    });
}

void Session::perform(const Action& action) {
    change([&](State& state) {
        state.settings.set(action.settings);
        if (!action.graphics.empty()) state.devices.graphics = parse_graphics(action.graphics);
        if (!action.compute.empty()) state.devices.compute = parse_compute(action.compute);
    });
}

void Session::apply(const Preset& preset) {
    change([&](State& state) {
        state.settings = state.lesson->defaults;
        state.settings.set(preset.settings);
    });
}

void Session::open_lesson(const Lesson& lesson) {
    left_behind_.insert_or_assign(state_.lesson, state_.settings);
    change([&](State& state) {
        state.lesson = &lesson;
        state.settings = left_behind_.try_emplace(&lesson, lesson.defaults).first->second;
    });
}

void Session::open_file(const std::string& path) {
    main_job_ = {};  // the same name may be a file that has changed
    change([&](State& state) { state = opened(state, path); });
}

void Session::change(const std::function<void(State&)>& edit) {
    try {
        State edited = state_;
        edit(edited);
        state_ = std::move(edited);
        message = {};
        submit();
    } catch (const Error& error) {
        message = {error.what(), true};
    }
}

void Session::submit() {
    if (const Job job{state_.lesson, state_.settings, state_.devices.graphics}; job != main_job_)
        main_pane_.submit(main_job_ = job);
    if (const Job job{state_.lesson, state_.settings, state_.devices.compute}; job != panel_job_)
        panel_pane_.submit(panel_job_ = job);
}

void Session::go_back() {
    const Job& good = main_outcome_.job;
    state_ = {good.lesson, good.settings, {good.device, state_.devices.compute}};
    submit();
}

bool Session::poll() {
    std::vector<Outcome> mains = main_pane_.take_outcomes();
    std::vector<Outcome> panels = panel_pane_.take_outcomes();
    for (Outcome& outcome : mains) take_main(std::move(outcome));
    for (Outcome& outcome : panels) take_panel(std::move(outcome));
    return !mains.empty() || !panels.empty();
}

void Session::take_main(Outcome outcome) {
    if (!outcome.error) {
        main_outcome_ = std::move(outcome);
    } else if (!main_outcome_.view) {
        opening_error_ = outcome.error;
    } else {
        message = {text_of(outcome.error), true};
        if (outcome.job == main_job_) go_back();
    }
}

void Session::take_panel(Outcome outcome) {
    if (!outcome.reports.empty()) panel_message = {outcome.reports.back()};
    if (outcome.device_is_open) last_open_compute_ = outcome.job.device;
    if (outcome.error) {
        if (outcome.device_is_open) {
            panel_message = {text_of(outcome.error), true};
        } else if (!last_open_compute_) {
            opening_error_ = outcome.error;
        } else if (outcome.job.device == state_.devices.compute) {
            message = {text_of(outcome.error), true};
            state_.devices.compute = *last_open_compute_;
            submit();
        }
        return;
    }
    if (panel_message.is_error) panel_message = {};
    if (outcome.job.lesson != panel_outcome_.job.lesson || outcome.job.device != panel_outcome_.job.device)
        beats_.clear();
    for (const Block& block : outcome.view->body) {
        const auto* pulse = std::get_if<Pulse>(&block);
        if (pulse == nullptr || (!beats_.empty() && beats_.back().pulse.milliseconds == pulse->milliseconds))
            continue;
        beats_.push_back(
            {std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count(), *pulse});
        if (beats_.size() > most_beats) beats_.pop_front();
    }
    panel_outcome_ = std::move(outcome);
}

void Session::wait() {
    // Taking in an error starts the job that goes back, so this takes more than one round.
    do {
        main_pane_.wait_until_current();
        panel_pane_.wait_until_current();
        poll();
    } while (main_stale_seconds() > 0 || panel_stale_seconds() > 0);
}

void Session::cancel() {
    const bool panel_was_stale = panel_stale_seconds() > 0;
    const Job abandoned = panel_job_;
    main_pane_.cancel();
    if (panel_was_stale) panel_pane_.cancel();
    poll();
    if (main_outcome_.view) go_back();
    // Where only the panel was behind, its figures would otherwise stand under settings that are not theirs.
    if (const Job& good = panel_outcome_.job;
        panel_was_stale && panel_job_ == abandoned && good.lesson == state_.lesson) {
        state_.settings = good.settings;
        state_.devices.compute = good.device;
        submit();
    }
}

void Session::rethrow_opening_error() const {
    if (opening_error_) std::rethrow_exception(opening_error_);
}

}  // namespace wg
