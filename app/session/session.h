#pragma once

#include "documents/document.h"
#include "session/animation_loader.h"
#include "session/exercise_checker.h"
#include "session/undo_history.h"
#include "session/view_slot.h"

namespace wg {

struct Message {
    std::string text;
    bool is_error = false;
};

struct SessionOptions {
    DeviceChoice chosen;         // used by tour steps that name no devices
    std::function<void()> wake;  // called from any thread when poll() has new results
    Threading threading = Threading::background;
};

// A window's state and the views computed from it. Changes never throw: a bad change becomes a message, and
// the last good state is kept.
class Session {
public:
    Session(const Document& document, BackendsPtr backends, const SessionOptions& options = {});

    const State& state() const { return now_.state; }
    const Settings& settings() const { return state().settings; }
    // The last successful outcomes. Their views are null until the first run finishes.
    const Outcome& main() const { return main_.newest(); }
    const Outcome& panel() const { return panel_.newest(); }
    const Results& results() const { return builder_.results(); }
    const std::deque<TimingPoint>& timings() const { return panel_.timings(); }
    // Returns the recorded values of this setting, or null if its view does not come from a recording.
    const std::set<std::string>* recorded_values(const std::string& key) const;

    void set(const Assignments& assignments);
    void perform(const Action& action);
    void apply(const Preset& preset);
    // Restores the tour's step as it was written, or else the lesson's defaults.
    void reset();
    void toggle_pin();
    // Shows this machine's GPU beside the NVIDIA GPU that stands in for it, or ends that comparison.
    void toggle_own_gpu();
    bool can_compare_with_own_gpu() const;
    void open_lesson(const Lesson& lesson);

    void undo();
    void redo();

    // Runs `work`, and shows any exception as the message.
    void attempt(const std::function<void()>& work);
    void open_file(const std::string& path);
    // The user agrees that this CUDA file may be run as a program.
    void allow_main(const std::string& file);
    // A document that names source code waits in `unconfirmed` until the user agrees to run it.
    void open(const Document& document, bool may_run_code = false);
    std::optional<Document> unconfirmed;
    // The figure that was opened last, until the Save dialog takes its options.
    std::optional<Recipe> figure_to_edit;

    const TourPtr& tour() const { return now_.tour; }
    size_t step_number() const { return now_.step; }
    const Step* step() const { return now_.tour ? &now_.tour->steps.at(now_.step) : nullptr; }
    // Like step(), but returns null if the user has moved to another lesson.
    const Step* step_on_screen() const;
    bool shows_slide() const { return step_on_screen() != nullptr && step_on_screen()->slide; }
    // Returns the step's answer once it is revealed, or else its caption.
    std::string caption() const;
    // What the class is asked while the result is hidden.
    std::string question() const;
    // A step with a question starts with its result hidden. A null `tour` leaves the current tour.
    void go_to(TourPtr tour, size_t step);
    bool is_hidden = false;  // the result is hidden until the class has made a prediction
    Beside beside = Beside::metrics;

    // Opens the lesson's first unsolved exercise, or leaves the exercises.
    void toggle_exercises();
    // Commits a prediction or a try, or goes on from its result. See ExerciseChecker::go_on().
    void continue_exercise(const std::string& answer = "");
    const ExerciseChecker& checker() const { return checker_; }
    ExerciseChecker& checker() { return checker_; }

    AnimationLoader& animation() { return animation_; }

    // Null without a server.
    const ServerLink* link() const { return pool_->backends().link(); }
    void reconnect();
    // Evaluates both views again. Kernels on a server are timed only on demand.
    void time_again();
    // Stops or resumes the repeated timing of a live kernel.
    void toggle_timing();
    bool is_timing_paused() const { return is_timing_paused_; }

    // Collects finished work. Returns true if there was any.
    bool poll();
    // Whether poll() checks files for changes. If so, call it regularly even while the window is idle.
    bool watches_files() const { return !watched_files().empty(); }
    // Blocks until both views match the state.
    void wait();
    double main_stale_seconds() const { return main_.thread.stale_seconds(); }
    double panel_stale_seconds() const { return panel_.thread.stale_seconds(); }
    std::string progress(Side side) const { return (side == Side::main ? main_ : panel_).thread.progress(); }
    // Returns why that side's view does not match the current settings, or an empty string if it does.
    std::string why_outdated(Side side) const;
    // Cancels slow work, and returns to the state whose results are on screen.
    void cancel();
    // Throws the error of a state that failed with no earlier good state to return to.
    void rethrow_opening_error() const;

    Message message;
    Message panel_message;

private:
    void change(const std::function<void(UndoEntry&)>& edit, const std::string& gesture = "");
    void step_history(void (UndoHistory::*way)(UndoEntry&));
    DeviceChoice lasting_devices() const;
    void begin_step();
    void take_link_options(const Document& document);
    void follow();
    void go_back();
    bool notice_link();
    std::vector<WatchedFile> watched_files() const;
    void notice_saves();
    void take_main(const Outcome& outcome);
    void take_panel(const Outcome& outcome);
    void show_panel_message();
    bool drops_pin(const Outcome& failed);
    void check_figure_sources();
    std::string snapped(const std::string& key, const std::string& value) const;

    UndoEntry now_;
    UndoHistory history_;
    DeviceChoice chosen_;
    std::map<const Lesson*, Settings> settings_by_lesson_;
    std::mutex report_mutex_;
    std::string report_;  // the compute device's latest message, set from any thread
    DevicePoolPtr pool_;
    int epoch_ = 0;
    ResultsBuilder builder_;
    // Indexed by Side. These errors are shown in the panel, and do not revert the change that caused them.
    std::array<std::string, 2> kernel_errors_;
    std::optional<Recipe> opened_figure_;  // kept until its views are ready
    std::optional<DeviceName> last_open_compute_;
    std::exception_ptr opening_error_;
    std::vector<WatchedFile> noticed_;  // the files' versions at the last reload
    ViewSlot main_;
    ViewSlot panel_;
    ExerciseChecker checker_;
    AnimationLoader animation_;
    bool is_timing_paused_ = false;
    bool has_left_slide_ = false;
};

}  // namespace wg
