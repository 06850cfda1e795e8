#include "elements/catalog.h"

#include <array>

#include "elements/element.h"
#include "model/lesson_kinds.h"

namespace fb {

// Each is defined in its own file.
const ElementKind& spring_kind();
const ElementKind& free_spring_kind();
const ElementKind& drag_kind();
const ElementKind& inverse_square_kind();
const ElementKind& periodic_kind();
const ElementKind& custom_kind();
const ElementKind& central_kind();
const ElementKind& torque_kind();
const ElementKind& torsion_spring_kind();
const ElementKind& rocket_kind();
const ElementKind& rod_kind();
const ElementKind& cable_kind();
const ElementKind& pin_kind();
const ElementKind& weld_kind();
const ElementKind& motor_kind();

std::span<const ElementKind* const> element_kinds() {
  static const std::array kinds{
      &spring_kind(), &free_spring_kind(), &drag_kind(),   &inverse_square_kind(), &periodic_kind(),
      &custom_kind(), &central_kind(),     &torque_kind(), &torsion_spring_kind(), &rocket_kind(),
      &rod_kind(),    &cable_kind(),       &pin_kind(),    &weld_kind(),           &motor_kind()};
  return kinds;
}

std::vector<const Descriptor*> kinds_in(Section section) {
  std::vector<const Descriptor*> kinds{&settings_kind(), &view_kind(),       &body_kind(),   &track_kind(),
                                       &halt_kind(),     &action_kind(),     &plot_kind(),   &constraint_tracker_kind(),
                                       &ruler_kind(),    &protractor_kind(), &target_kind(), &note_kind(),
                                       &question_kind()};
  for (const ElementKind* element : element_kinds()) kinds.push_back(&element->descriptor);
  std::erase_if(kinds, [section](const Descriptor* kind) { return kind->section != section; });
  return kinds;
}

const Descriptor* find_kind(Section section, std::string_view key) {
  for (const Descriptor* kind : kinds_in(section)) {
    if (kind->key == key) return kind;
  }
  return nullptr;
}

bool can_go_slack(const Part& constraint) {
  return constraint.kind().field(key::slack.name) != nullptr && constraint.get(key::slack);
}

}  // namespace fb
