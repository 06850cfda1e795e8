#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "engine/core/anchor.h"
#include "engine/core/events.h"
#include "model/parameters.h"

namespace fb {

class Quantity;

/// The halt is due when its gap is zero, is not positive, or is negative.
enum class Comparison { Equal, AtMost, Below };

/// What a halt or an action waits for.
struct Halt {
  std::shared_ptr<const Quantity> gap;  ///< null if it waits for an event
  Comparison comparison = Comparison::Equal;
  std::optional<double> tolerance;
  std::optional<EventKind> event;
  std::optional<PartRef> subject;
  std::size_t count = 1;
  bool counts_the_start = false;  ///< as an action at t = 0 does
  bool repeats = true;            ///< at each multiple of its count
};

struct ParameterSetting {
  std::string name;
  std::shared_ptr<const Quantity> value;
};

/// One component of the velocity of a body's node, or of the node of its angle, becomes value × scale.
struct VelocitySetting {
  std::size_t node = 0;
  double Vec2::*axis = &Vec2::x;
  double scale = 1;
  std::shared_ptr<const Quantity> value;
};

struct Kick {
  Anchor point;
  Vec2 impulse;
};

struct Burst {
  enum class Goal { Energy, Speed };

  Anchor first;
  Anchor second;
  Vec2 direction;
  Goal goal = Goal::Energy;
  double amount = 0;
};

struct Action {
  Halt trigger;
  std::vector<PartRef> cut;
  std::vector<PartRef> join;
  std::vector<ParameterSetting> parameters;
  std::vector<VelocitySetting> velocities;
  std::optional<Kick> kick;
  std::optional<Burst> burst;

  [[nodiscard]] bool strikes() const { return !velocities.empty() || kick || burst; }
};

/// All that actions have done to a world so far. With the world, it settles the system that a run goes on in.
struct Alterations {
  std::optional<double> time;  ///< of the latest
  ParameterChanges parameters;
  std::map<PartRef, bool> acting;                              ///< in place of a part's `enabled`
  std::map<PartRef, std::shared_ptr<const Motion>> joined_in;  ///< by constraint
  std::map<PartRef, double> burnt;                             ///< by rocket
};

}  // namespace fb
