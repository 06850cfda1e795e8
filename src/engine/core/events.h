#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/vec2.h"
#include "model/world.h"

namespace fb {

enum class EventKind { Land, Leave, Stick, Slip, Collide, Slack, Taut, Tip, LiftOff, Halt, Action };

/// "land", "leave", …, as a halt's "on" spells it.
std::string_view event_key(EventKind kind);

/// The velocities on either side of a landing or collision.
struct Rebound {
  Vec2 point;
  Vec2 normal;  ///< toward the subject
  Vec2 subject_before;
  Vec2 subject_after;
  Vec2 other_before;  ///< zero unless the other part is a body
  Vec2 other_after;
};

struct Event {
  EventKind kind = EventKind::Halt;
  double time = 0;
  PartRef subject;               ///< a body, a cable, a halt or an action
  std::optional<PartRef> other;  ///< the track, link or body that is touched
  std::optional<Rebound> rebound;
};

enum class FailureKind {
  ContradictoryConstraints,
  NotFinite,      ///< a formula or force has no value
  Singularity,    ///< no step is small enough, as when point masses meet
  BlowUp,         ///< a fixed step is too long
  EndlessEvents,  ///< modes change again and again while no time passes
  NeverHalts,
  NoEquilibrium,
  ImpossibleAction,
};

/// Why a run cannot go on.
struct Failure {
  FailureKind kind = FailureKind::NotFinite;
  std::string message;  ///< whole sentences in a student's words, naming the culprits
  std::vector<PartRef> culprits;
};

}  // namespace fb
