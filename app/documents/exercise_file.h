#pragma once

#include "documents/tour.h"

namespace wg {

constexpr TextFormat exercises_format{"exercises", 1};
constexpr const char* exercises_extension = ".exercises";

bool is_exercise_file(const std::filesystem::path& path);

// A tour whose every step has an exercise. Throws InputError, naming the line of a mistake.
Tour read_exercises(const std::filesystem::path& file);
// From assets/lessons/NAME.exercises. Null for a lesson that has none.
TourPtr exercises_of(const Lesson& lesson);

}  // namespace wg
