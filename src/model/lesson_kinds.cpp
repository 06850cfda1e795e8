#include "model/lesson_kinds.h"

#include "model/fields.h"

namespace fb {

const Descriptor& question_kind() {
  using namespace question_key;
  static const Descriptor kind{
      .section = Section::Questions,
      .key = "question",
      .label = "Question",
      .help = "Asked in a lesson and on worksheets. A parameter's name in curly brackets shows its value.",
      .fields = {field::required(field::of_type(FieldType::Text, ask, "Ask", "The question, in plain words.")),
                 field::required(field::of_type(FieldType::Quantity, answer, "Answer",
                                                "Read where the run stops. End it with a unit, as in ball.x in ft.")),
                 field::number(tolerance, "Tolerance", "How far off a right answer may be: 0.02 is 2%.",
                               dimension::none, Bounds::ZeroToOne, 0.02),
                 field::of_type(FieldType::Text, hint, "Hint", "Shown after a wrong answer.")},
      .since = 2};
  return kind;
}

std::vector<Field> lesson_fields() {
  return field::since_version_2(
      {field::of_type(FieldType::Switch, lesson_key::lesson, "Opens as a lesson",
                      "Students predict the answers, and cannot change the world."),
       field::of_type(FieldType::Parameters, lesson_key::sliders, "Students may move", "The sliders of the lesson.")});
}

}  // namespace fb
