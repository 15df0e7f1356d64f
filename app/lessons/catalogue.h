#pragma once

#include "lessons/lesson.h"

namespace wg {

// In the order of the window's menu. The first is the opening screen.
const std::vector<Lesson>& lessons();
const Lesson* find_lesson(std::string_view name);
std::string lesson_names();

}  // namespace wg
