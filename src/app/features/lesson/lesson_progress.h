#pragma once

#include <QStringList>
#include <map>
#include <optional>
#include <string>

#include "model/world.h"

namespace fb {

/// How far a student has got with a lesson.
struct LessonProgress {
  QStringList tries;
  std::optional<World> as_left;  ///< with the numbers that were last drawn or slid to
};

/// By the text of each lesson.
using LessonsProgress = std::map<std::string, LessonProgress>;

}  // namespace fb
