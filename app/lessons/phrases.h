#pragma once

#include <span>

#include "lessons/lesson.h"

namespace wg {

// How a reader who has never seen the controls would name a setting's value.
struct Phrase {
    std::string_view lesson;  // empty for every lesson that has the setting
    std::string_view key;
    std::string_view value;  // empty for any other value
    // {} is the value, or its choice's label; {l} is that in lower case; {v} is always the value
    std::string_view words;
};

std::span<const Phrase> phrases();

// Returns a label for a figure: "Without padding, 16-byte elements". Omits settings that only the mouse
// changes.
std::string in_phrases(const Lesson& lesson, const Settings& settings, const Assignments& assignments);

}  // namespace wg
