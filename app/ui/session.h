#pragma once

#include <deque>

#include "ui/pane.h"
#include "ui/state.h"

namespace wg {

// One point of the panel's running chart.
struct Beat {
    double seconds = 0;
    Pulse pulse;
};

struct Message {
    std::string text;
    bool is_error = false;
};

// The state behind a window, and the views that answer it. No change throws: a bad one becomes a message,
// and the last good state stays.
class Session {
public:
    explicit Session(State state, const std::function<void()>& wake = {});

    const State& state() const { return state_; }
    const Settings& settings() const { return state_.settings; }
    // The last good ones. Their views are absent until the lesson's first answer.
    const Outcome& main() const { return main_outcome_; }
    const Outcome& panel() const { return panel_outcome_; }
    const std::deque<Beat>& beats() const { return beats_; }
    // The values that a recording has for this setting, where the setting's view comes from one.
    const std::set<std::string>* recorded_values(const std::string& key) const;

    void set(const Assignments& assignments);
    void perform(const Action& action);
    void apply(const Preset& preset);
    void open_lesson(const Lesson& lesson);
    void open_file(const std::string& path);

    // Takes in finished work. True if there was any.
    bool poll();
    // Until both views answer the state.
    void wait();
    double main_stale_seconds() const { return main_pane_.stale_seconds(); }
    double panel_stale_seconds() const { return panel_pane_.stale_seconds(); }
    // Gives up on slow work, and goes back to the state that is on screen.
    void cancel();
    // Throws the error of a state that there was nothing good before.
    void rethrow_opening_error() const;

    Message message;
    Message panel_message;

private:
    void change(const std::function<void(State&)>& edit);
    void submit();
    void go_back();
    void take_main(Outcome outcome);
    void take_panel(Outcome outcome);
    std::string snapped(const std::string& key, const std::string& value) const;

    State state_;
    std::map<const Lesson*, Settings> left_behind_;
    Job main_job_;
    Job panel_job_;
    Outcome main_outcome_;
    Outcome panel_outcome_;
    std::optional<DeviceName> last_open_compute_;
    std::exception_ptr opening_error_;
    std::deque<Beat> beats_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    Pane main_pane_;
    Pane panel_pane_;
};

}  // namespace wg
