#pragma once

#include <optional>
#include <vector>

#include "engine/collision/contact_tolerance.h"
#include "engine/collision/trigger.h"

namespace fb {

/// A body's centre passes through a surface from behind.
struct Passage {
  double elapsed = 0;
  std::size_t body = 0;
  std::size_t track = 0;
};

/// How far a step's modes hold. Each search looks only as far as the earliest event found so far.
struct StepEnd {
  double elapsed = 0;
  std::optional<PartRef> cause;     ///< of an event: the force, body or contact whose mode ends
  std::vector<Trigger> triggers;    ///< empty if it is a switch that fires
  std::vector<Contact> candidates;  ///< the contacts that came within reach during the step
  std::vector<Passage> passages;    ///< those that look unintended

  void cut_short(double at, PartRef by, std::vector<Trigger> reached = {}) {
    elapsed = at;
    cause = by;
    triggers = std::move(reached);
  }
};

/// A hop at speed v that lasts t is v t / 4 high. What was already approaching has made no hop.
inline bool is_faint_hop(double take_off_speed, double landing_speed, double duration,
                         const ContactTolerance& tolerance) {
  return take_off_speed >= -tolerance.speed_noise &&
         std::max(take_off_speed, landing_speed) * duration / 4 < tolerance::faint_hop * tolerance.gap_noise;
}

}  // namespace fb
