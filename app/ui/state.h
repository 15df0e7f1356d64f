#pragma once

#include "devices/device_name.h"
#include "lessons/lesson.h"

namespace wg {

// All that decides what is on screen.
struct State {
    const Lesson* lesson = nullptr;
    Settings settings;
    DeviceChoice devices;
};

State opening_state(const Lesson& lesson, DeviceChoice devices = {});

// After opening a lesson by name, a model or a recording. Throws InputError for anything else.
State opened(State state, const std::string& target);

// The `warpglass shot` command that makes this state's figure again.
std::string figure_command(const State& state, const std::string& output);

}  // namespace wg
