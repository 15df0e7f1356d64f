#pragma once

#include "documents/tour.h"

namespace wg {

constexpr TextFormat exercises_format{"exercises", 1};
constexpr const char* exercises_extension = ".exercises";

bool is_exercise_file(const std::filesystem::path& path);

// Returns a tour in which every step has an exercise. Throws InputError with the line number of a mistake.
Tour read_exercises(const std::filesystem::path& file);
// Reads assets/lessons/NAME.exercises. Returns null if the lesson has no exercises.
TourPtr exercises_of(const Lesson& lesson);
bool is_shipped_exercises(const Tour& exercises);
// The lesson that an exercise belongs to. An exercise with a kernel belongs to that of its file's others.
const Lesson& lesson_of(const Tour& exercises, size_t step);

}  // namespace wg
