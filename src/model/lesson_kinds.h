#pragma once

#include "model/descriptor.h"

// What makes a world a lesson. None of it changes a result.
namespace fb {

const Descriptor& question_kind();

/// The members of a world's "lesson" object.
std::vector<Field> lesson_fields();

namespace question_key {
inline constexpr Key<std::string> ask{"ask"};
inline constexpr Key<std::string> answer{"answer"};
inline constexpr Key<Scalar> tolerance{"tolerance"};
inline constexpr Key<std::string> hint{"hint"};
}  // namespace question_key

namespace lesson_key {
inline constexpr Key<bool> lesson{"lesson"};
inline constexpr Key<Texts> sliders{"lesson.sliders"};
}  // namespace lesson_key

}  // namespace fb
