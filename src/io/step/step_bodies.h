#pragma once

#include <set>
#include <string>

#include "io/step/step_translation.h"

namespace fb {

/// The bodies and walls of a Step file, and the places on them that other items act at.
class StepBodies {
 public:
  /// Adds them to the world, with their anchors and pins.
  explicit StepBodies(StepTranslation& step);

  /// The body whose id is in this property. Null for the background.
  [[nodiscard]] const StepItem* body_of(const StepItem& item, const std::string& property) const;
  /// Whether it neither moves nor turns.
  [[nodiscard]] bool is_still(const StepItem& body) const;
  [[nodiscard]] bool turns(const StepItem& body) const { return turning_.contains(&body); }
  /// A body's name, a new mark on it, or a fixed point.
  Json place_on(const StepItem* body, Vec2 local);

 private:
  void note_holds();
  void note_what_turns();
  [[nodiscard]] bool centre_stays(const StepItem& body) const;
  [[nodiscard]] bool can_turn(const StepItem& body) const;
  [[nodiscard]] std::string steady(double start, double rate) const;
  [[nodiscard]] Json steady_path(const StepItem& body) const;

  void add_wall(const StepItem& polygon);
  void add_body(const StepItem& item);
  void describe_shape(const StepItem& item, Json& body);
  void hold_turning_body(const StepItem& item);
  void add_pin(const StepItem& pin);

  StepTranslation& step_;
  std::set<const StepItem*> held_;      ///< at the centre, by an anchor or a pin
  std::set<const StepItem*> anchored_;  ///< which cannot turn either
  std::set<const StepItem*> turning_;   ///< those that can, but for disks that nothing would turn
};

bool is_step_polygon(const StepItem& item);
bool is_step_body(const StepItem& item);

}  // namespace fb
