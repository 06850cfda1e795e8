#pragma once

#include "engine/events/halts.h"
#include "engine/observe/reading.h"

namespace fb {

/// Keeps the readings that a run tallies up to date. It only reads the motion.
class ReadingLog {
 public:
  /// Takes the readings that `state` has room for, and starts them at `start`.
  void begin(Observation& start, RunState& state);

  /// `end` is where a step ends, and `state` is what follows it. The halts that fired on the way mark their moments.
  void follow(const Observation& end, std::span<const HaltHit> hits, RunState& state) const;
  /// For the event that ends it. A halt of that same instant has the event on its far side.
  void cross(Observation& before, Observation& after, std::span<const HaltHit> hits, std::span<const Event> events,
             RunState& state) const;

 private:
  std::vector<Reading> readings_;  ///< each after those inside it
};

}  // namespace fb
