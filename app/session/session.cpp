#include "session/session.h"

#include <cmath>

#include "core/text.h"
#include "devices/fallback.h"
#include "documents/exercise_file.h"
#include "documents/sweep.h"
#include "documents/tour_edits.h"
#include "instrument/cuda_tools.h"
#include "lessons/catalogue.h"

namespace wg {
namespace {

// Returns a key for the drag, scroll or playback that makes these changes, so that undo can merge them.
// Returns an empty string for other changes, such as a click on a choice.
std::string gesture_of(const Settings& settings, const Assignments& assignments) {
    std::string keys;
    for (const auto& [key, value] : assignments) {
        if (!settings.has(key)) return "";
        const bool is_dragged = key == picture_keys::focus || key == picture_keys::shift ||
                                key == picture_keys::corners || key == "uniforms";
        if (!settings.spec(key).type.is_slider() && !is_dragged) return "";
        keys += key;
    }
    return keys;
}

// A scene that the user chose follows to the next lesson that can draw it, with its camera.
Assignments scene_to_take_along(const State& from, const Settings& to) {
    const SettingSpec* own = from.settings.model_spec();
    const SettingSpec* next = to.model_spec();
    if (own == nullptr || next == nullptr) return {};
    const std::string& scene = from.settings.get(own->key);
    const bool is_from_preset = std::ranges::any_of(from.lesson->presets, [&](const Preset& preset) {
        Settings settings = from.lesson->defaults;
        settings.set(preset.settings);
        return settings == from.settings;
    });
    const bool is_offered =
        own->names_file(scene) || std::ranges::count(next->type.choices, scene, &Choice::value) > 0;
    if (scene == own->default_value || is_from_preset || !is_offered) return {};
    Assignments taken{{next->key, scene}};
    for (const char* key : {"parts", "material", "camera", "up", picture_keys::yaw, picture_keys::pitch,
                            picture_keys::distance, picture_keys::shift}) {
        if (from.settings.has(key) && to.has(key)) taken[key] = from.settings.get(key);
    }
    return taken;
}

}  // namespace

Session::Session(const Document& document, BackendsPtr backends, const SessionOptions& options)
    : figure_to_edit(document.figure),
      now_{document.state, document.tour, document.step},
      chosen_(options.chosen),
      pool_(std::make_shared<DevicePool>(backends,
                                         [this](const std::string& text) {
                                             const std::scoped_lock lock(report_mutex_);
                                             report_ = text;
                                         })),
      opened_figure_(document.figure),
      main_(Side::main, pool_, options.wake, options.threading),
      panel_(Side::panel, pool_, options.wake, options.threading),
      checker_(std::move(backends), options.wake, options.threading),
      animation_(pool_, options.wake, options.threading) {
    if (document.figure) message = {join(document.guesses(), " ")};
    begin_step();
    take_link_options(document);
    follow();
}

const std::set<std::string>* Session::recorded_values(const std::string& key) const {
    const Outcome& owner = settings().spec(key).placement == Placement::panel ? panel() : main();
    const auto found = owner.recorded_values.find(key);
    return owner.job.lesson == state().lesson && found != owner.recorded_values.end() ? &found->second
                                                                                      : nullptr;
}

// Snaps sliders and drags to recorded values. A choice is not snapped, so that the view can explain that the
// recording lacks it.
std::string Session::snapped(const std::string& key, const std::string& value) const {
    const std::set<std::string>* recorded = recorded_values(key);
    if (recorded == nullptr || recorded->contains(value)) return value;
    const SettingSpec& spec = settings().spec(key);
    if (spec.type.zero_is_automatic && parse_number(value).value_or(0) == 0) return value;
    if (spec.type.kind != SettingKind::integer && spec.type.kind != SettingKind::number) {
        return spec.placement == Placement::picture ? settings().get(key) : value;
    }
    const auto number = [](const std::string& text) { return parse_number(text).value_or(0); };
    return *std::ranges::min_element(
        *recorded, {}, [&](const std::string& each) { return std::abs(number(each) - number(value)); });
}

void Session::set(const Assignments& assignments) {
    change(
        [&](UndoEntry& now) {
            Assignments possible;
            for (const auto& [key, value] : assignments) possible[key] = snapped(key, value);
            now.state.settings = with_changes(*state().lesson, settings(), possible);
        },
        gesture_of(settings(), assignments));
    // Explain why the control does not move, or it would look broken.
    for (const auto& [key, value] : assignments) {
        const std::set<std::string>* recorded = settings().has(key) ? recorded_values(key) : nullptr;
        if (recorded != nullptr && recorded->size() == 1 && snapped(key, value) != value &&
            message.text.empty())
            message = {fmt::format(
                "This is a recording, and it has only one value for {}. To change it, choose another device.",
                lower_case(settings().spec(key).label))};
    }
}

void Session::allow_main(const std::string& file) {
    if (CudaTools* tools = pool_->backends().cuda_tools()) tools->allow(file);
}

void Session::perform(const Action& action) {
    if (!action.runs_main.empty()) {
        allow_main(action.runs_main);
        return time_again();
    }
    change([&](UndoEntry& now) {
        if (const Lesson* lesson = find_lesson(action.lesson)) {
            settings_by_lesson_.insert_or_assign(state().lesson, settings());
            now.state = opening_state(*lesson, lasting_devices());
            if (!action.preset.empty()) now.state.settings.set(lesson->preset(action.preset).settings);
        }
        now.state.settings.set(action.settings);
        if (!action.graphics.empty())
            chosen_.graphics = now.state.devices.graphics = parse_graphics(action.graphics);
        if (!action.compute.empty())
            chosen_.compute = now.state.devices.compute = parse_compute(action.compute);
    });
}

void Session::apply(const Preset& preset) {
    change([&](UndoEntry& now) {
        now.state.settings = now.state.lesson->defaults;
        now.state.settings.set(preset.settings);
    });
}

void Session::reset() {
    change([&](UndoEntry& now) {
        now.state = now.tour ? with_devices(step()->state, chosen_)
                             : opening_state(*now.state.lesson, lasting_devices());
    });
}

// The user's own GPU is shown only for as long as it is compared.
DeviceChoice Session::lasting_devices() const {
    return {compares_with_own_gpu(state()) ? state().pin->devices.graphics : state().devices.graphics,
            state().devices.compute};
}

bool Session::can_compare_with_own_gpu() const {
    return state().devices.graphics.prefers_nvidia() && main().job.lesson == state().lesson &&
           main().has_passed_over_gpu;
}

void Session::toggle_own_gpu() {
    if (compares_with_own_gpu(state())) return toggle_pin();
    if (!can_compare_with_own_gpu()) return;
    change([](UndoEntry& now) {
        now.state.pin = {now.state.settings, now.state.devices};
        now.state.devices.graphics = parse_graphics("vulkan");
    });
}

void Session::toggle_pin() {
    change([&](UndoEntry& now) {
        now.state.devices = lasting_devices();
        now.state.pin =
            now.state.pin ? std::nullopt : std::optional(Pin{now.state.settings, now.state.devices});
    });
}

void Session::open_lesson(const Lesson& lesson) {
    has_left_slide_ = step() != nullptr && step()->slide;
    if (&lesson == state().lesson) return;
    settings_by_lesson_.insert_or_assign(state().lesson, settings());
    change([&](UndoEntry& now) {
        Settings last = settings_by_lesson_.try_emplace(&lesson, lesson.defaults).first->second;
        last.set(scene_to_take_along(now.state, last));
        now.state = {&lesson, std::move(last), lasting_devices()};
    });
}

void Session::undo() {
    step_history(&UndoHistory::undo);
}

void Session::redo() {
    step_history(&UndoHistory::redo);
}

void Session::step_history(void (UndoHistory::*way)(UndoEntry&)) {
    const UndoEntry before = now_;
    UndoHistory history = history_;
    UndoEntry wanted = now_;
    (history.*way)(wanted);
    message = {};
    attempt([&] {
        if (before.tour && wanted.tour) restore_tour(*before.tour, *wanted.tour);
        history_ = std::move(history);
        now_ = std::move(wanted);
    });
    if (now_.tour != before.tour || now_.step != before.step) begin_step();
    follow();
}

void Session::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception&) {
        message = {message_of(std::current_exception()), true};
    }
}

void Session::open_file(const std::string& path) {
    main_.forget_job();  // the file may have changed since it was last opened
    attempt([&] { open(open_document(state(), path)); });
}

void Session::open(const Document& document, bool may_run_code) {
    if (may_run_code) {
        for (const std::string& file : document.code_files()) allow_main(file);
    }
    if (!may_run_code && !document.code_files().empty()) {
        unconfirmed = document;
    } else if (document.link) {
        change([&](UndoEntry& now) { now = {document.state, document.tour, document.step}; });
        begin_step();
        take_link_options(document);
        follow();
    } else if (document.tour) {
        // A tour that was edited and opened again stays at its step.
        const bool is_same = tour() && is_same_file(tour()->file, document.tour->file);
        go_to(document.tour, is_same ? std::min(now_.step, document.tour->steps.size() - 1) : document.step);
    } else {
        change([&](UndoEntry& now) { now = {document.state}; });
        opened_figure_ = document.figure;
        if (document.figure) figure_to_edit = document.figure;
        if (message.text.empty()) message = {join(document.guesses(), " ")};
    }
}

void Session::take_link_options(const Document& document) {
    if (!document.link) return;
    is_hidden = document.link->is_hidden;
    beside = document.link->beside;
    has_left_slide_ = !document.link->shows_step;
    if (!document.link->missing_files.empty()) message = {join(document.guesses(), " ")};
}

const Step* Session::step_on_screen() const {
    return step() != nullptr && step()->state.lesson == state().lesson && !has_left_slide_ ? step() : nullptr;
}

std::string Session::caption() const {
    const Step* shown = step_on_screen();
    if (shown == nullptr) return "";
    if (shown->exercise) return checker_.instruction();
    const std::string& text = is_hidden || shown->answer.empty() ? shown->caption : shown->answer;
    Assignments changed = differences(shown->state.settings, settings());
    if (const SettingSpec* timeline = timeline_of(settings())) changed.erase(timeline->key);
    // If the settings have changed, the text may no longer describe the screen.
    return text.empty() || in_words(settings(), changed).empty() ? text : "Before this change: " + text;
}

std::string Session::question() const {
    const Step* shown = step_on_screen();
    return shown != nullptr && !shown->question.empty() ? shown->question : "What do you expect?";
}

void Session::go_to(TourPtr tour, size_t step_number) {
    change([&](UndoEntry& now) {
        now = {tour ? with_devices(tour->steps.at(step_number).state, chosen_) : now.state, std::move(tour),
               step_number};
    });
    begin_step();
}

void Session::toggle_exercises() {
    attempt([&] {
        if (tour() && tour()->has_exercises())
            return change(
                [&](UndoEntry& now) { now = {opening_state(lesson_of(*now.tour, now.step), chosen_)}; });
        const TourPtr set = exercises_of(*state().lesson);
        if (!set) throw InputError("This lesson has no exercises.");
        const auto unsolved = std::ranges::find_if(set->steps, [&](const Step& each) {
            return !checker_.progress.solved.contains(each.exercise->id);
        });
        go_to(set, unsolved != set->steps.end() ? unsolved - set->steps.begin() : 0);
    });
}

void Session::continue_exercise(const std::string& answer) {
    message = {};
    attempt([&] { checker_.go_on(answer); });
    follow();
}

void Session::begin_step() {
    has_left_slide_ = false;
    is_hidden = step() != nullptr && !step()->question.empty();
    beside = step() != nullptr ? step()->beside : Beside::metrics;
    if (step() != nullptr && message.text.empty()) message = {join(step()->guesses, " ")};
}

void Session::reconnect() {
    if (ServerLink* server = pool_->backends().link()) server->retry();
    notice_link();
}

void Session::time_again() {
    main_.forget_job();
    panel_.forget_job();
    follow();
}

void Session::toggle_timing() {
    is_timing_paused_ = !is_timing_paused_;
    panel_.thread.pause(is_timing_paused_);
}

void Session::change(const std::function<void(UndoEntry&)>& edit, const std::string& gesture) {
    attempt([&] {
        UndoEntry edited = now_;
        edit(edited);
        // Two GPUs are compared on the same work.
        if (compares_with_own_gpu(edited.state) && edited.state.pin == state().pin)
            edited.state.pin->settings = edited.state.settings;
        // Leaving the lesson ends its exercises, and replaces their model GPU with the user's devices.
        if (edited.tour && edited.tour->has_exercises() &&
            edited.tour->steps.at(edited.step).state.lesson != edited.state.lesson) {
            edited = {edited.state};
            edited.state.devices = chosen_;
        }
        if (edited.state != now_.state || edited.tour != now_.tour || edited.step != now_.step)
            history_.note(now_, gesture);
        now_ = std::move(edited);
        message = {};
        opened_figure_.reset();
        follow();
    });
}

void Session::follow() {
    const Clock::time_point now = Clock::now();
    checker_.follow(step_on_screen(), now_.state);
    main_.follow(state(), now);
    panel_.follow(state(), now);
    builder_.build(state(), checker_.shown(Side::main, main_.views(state())),
                   checker_.shown(Side::panel, panel_.views(state())));
}

void Session::go_back() {
    const Job& good = main().job;
    now_.state = {good.lesson,
                  good.settings,
                  {good.devices.graphics, state().devices.compute},
                  good.lesson == state().lesson ? state().pin : std::nullopt};
    if (compares_with_own_gpu(state())) now_.state.pin->settings = good.settings;
    opened_figure_.reset();
}

std::vector<WatchedFile> Session::watched_files() const {
    return results().main ? results().main->watched : std::vector<WatchedFile>();
}

void Session::notice_saves() {
    const std::vector<WatchedFile> read = watched_files();
    std::vector<WatchedFile> now;
    now.reserve(read.size());
    for (const WatchedFile& file : read) now.emplace_back(file.path);
    if (now == read || std::exchange(noticed_, now) == now) return;
    message = message.is_error ? Message() : message;
    time_again();
}

bool Session::poll() {
    notice_saves();
    if (main_stale_seconds() > 0) panel_.thread.extend_debounce();
    const std::vector<Outcome> mains = main_.take(state());
    const std::vector<Outcome> panels = panel_.take(state());
    // A lost server link restarts every job, so these outcomes can be ignored.
    if (notice_link()) return true;
    const bool has_verdict = checker_.poll();
    const bool has_frames = animation_.poll();
    if (mains.empty() && panels.empty() && !has_verdict) return has_frames;
    for (const Outcome& outcome : mains) {
        if (!outcome.error || !drops_pin(outcome)) take_main(outcome);
    }
    for (const Outcome& outcome : panels) {
        if (!outcome.error || !drops_pin(outcome)) take_panel(outcome);
    }
    show_panel_message();
    follow();
    check_figure_sources();
    return true;
}

bool Session::notice_link() {
    if (link() == nullptr || epoch_ == link()->epoch()) return false;
    epoch_ = link()->epoch();
    const std::string reason = link()->why_lost();
    message = reason.empty() ? Message()
                             : Message{reason + " Going on from recordings; Ctrl+R connects again.", true};
    if (!reason.empty()) {
        now_.state.devices = without_live_devices(now_.state.devices);
        chosen_ = without_live_devices(chosen_);
    }
    time_again();
    return true;
}

bool Session::drops_pin(const Outcome& failed) {
    if (!state().pin || failed.job != pinned_job_of(state()) || failed.job == job_of(state())) return false;
    message = {"The pinned result cannot be shown. " + message_of(failed.error), true};
    now_.state.devices = lasting_devices();
    now_.state.pin.reset();
    return true;
}

void Session::take_main(const Outcome& outcome) {
    std::string& kernel_error = kernel_errors_[static_cast<size_t>(Side::main)];
    kernel_error.clear();
    if (!outcome.error || outcome.job != main_.submitted()) return;
    if (outcome.is_compute_error) {
        kernel_error = message_of(outcome.error);
        return;
    }
    message = {message_of(outcome.error), true};
    if (main().view) {
        go_back();
    } else {
        opening_error_ = outcome.error;
    }
}

void Session::take_panel(const Outcome& outcome) {
    std::string& kernel_error = kernel_errors_[static_cast<size_t>(Side::panel)];
    if (outcome.is_compute_open) last_open_compute_ = outcome.job.devices.compute;
    if (!outcome.error) {
        kernel_error.clear();
    } else if (outcome.job.devices.compute != state().devices.compute) {
        return;
    } else if (outcome.is_compute_open) {
        kernel_error = message_of(outcome.error);
    } else if (!last_open_compute_) {
        opening_error_ = outcome.error;
    } else {
        message = {message_of(outcome.error), true};
        chosen_.compute = now_.state.devices.compute = *last_open_compute_;
    }
}

void Session::show_panel_message() {
    if (panel_message.is_error) panel_message = {};
    if (const std::scoped_lock lock(report_mutex_); !report_.empty())
        panel_message = {std::exchange(report_, "")};
    for (const std::string& error : kernel_errors_) {
        if (!error.empty()) panel_message = {error, true};
    }
}

void Session::check_figure_sources() {
    if (!opened_figure_ || main().job != job_of(state()) || panel().job != job_of(state())) return;
    const FigureSources here = sources_in(results(), opened_figure_->options.part());
    if (here != opened_figure_->sources && message.text.empty())
        message = {
            fmt::format("The figure was {}. Here it is {}.", opened_figure_->sources.text(), here.text())};
    opened_figure_.reset();
}

void Session::wait() {
    // Collecting an error or a pinned view starts another job, which may even finish before the next check.
    do {
        main_.thread.wait_until_current();
        panel_.thread.wait_until_current();
        checker_.wait();
        animation_.wait();
    } while (poll() || main_stale_seconds() > 0 || panel_stale_seconds() > 0);
}

void Session::cancel() {
    const bool panel_was_stale = panel_stale_seconds() > 0;
    const Job abandoned = panel_.submitted();
    main_.thread.cancel();
    if (panel_was_stale) panel_.thread.cancel();
    poll();
    if (!results().pinned_main || !results().pinned_panel) now_.state.pin.reset();
    if (main().view) go_back();
    // If only the panel was outdated, restore its settings too, so that its metrics match the controls.
    if (const Job& good = panel().job;
        panel_was_stale && job_of(state()) == abandoned && good.lesson == state().lesson) {
        now_.state.settings = good.settings;
        now_.state.devices.compute = good.devices.compute;
    }
    follow();
    main_.give_up();
    panel_.give_up();
}

std::string Session::why_outdated(Side side) const {
    const Outcome& newest = side == Side::main ? main() : panel();
    if (const std::string& error = kernel_errors_.at(static_cast<size_t>(side)); !error.empty()) return error;
    if (!newest.view || newest.job != job_of(state()))
        return "The result for these settings is not ready yet.";
    return newest.view->problem;
}

void Session::rethrow_opening_error() const {
    if (opening_error_) std::rethrow_exception(opening_error_);
}

}  // namespace wg
