#pragma once

#include "devices/device_name.h"
#include "lessons/lesson.h"

namespace wg {

// An earlier result of the same lesson, kept to compare with.
struct Pin {
    Settings settings;
    DeviceChoice devices;

    bool operator==(const Pin&) const = default;
};

// All that decides which results are on screen.
struct State {
    const Lesson* lesson = nullptr;
    Settings settings;
    DeviceChoice devices;
    std::optional<Pin> pin;

    bool operator==(const State&) const = default;
};

State opening_state(const Lesson& lesson, DeviceChoice devices = {});

// With `chosen` wherever the state leaves a device to `auto`, unless it compares `auto` with another.
State with_devices(State state, const DeviceChoice& chosen);
// With the name of each model and recording file changed.
State with_files(State state, const std::function<std::string(const std::string&)>& renamed);
// A change of source file also resets the other settings: what suited one source means nothing to another.
Settings with_changes(const Lesson& lesson, const Settings& settings, const Assignments& changes);
// The source files that showing this state would compile and run.
std::vector<std::string> code_files_of(const State& state);

// What `to` has that `from` does not, leaving out settings that have no effect there.
Assignments differences(const Settings& from, const Settings& to);
// As the controls put it: "Padding 1 · Swizzle XOR". What only the mouse sets is left out.
std::string in_words(const Settings& settings, const Assignments& assignments);

}  // namespace wg
