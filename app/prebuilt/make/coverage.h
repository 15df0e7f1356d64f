#pragma once

#include "devices/device_pool.h"
#include "documents/state.h"

namespace wg {

struct Coverage {
    std::vector<State> states;  // evaluating their views compiles all the code that is covered
    bool has_main_code = true;  // otherwise only the panel needs to be evaluated
    bool is_whole = true;       // no combination of the values that were tried was left out
};

// Chooses the states of a lesson whose code is compiled ahead. They are its presets, the steps of tours and
// exercises, and every change of one setting from those. Further changes follow, fewest first, up to a limit.
Coverage states_to_cover(const Lesson& lesson, const DevicePoolPtr& pool);

}  // namespace wg
