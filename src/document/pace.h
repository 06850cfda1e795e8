#pragma once

#include <functional>
#include <memory>

#include "model/world.h"

namespace fb {

struct System;

/// How fast a world is played, whether it lasts zeptoseconds or ages.
struct Pace {
  double rate = 1;       ///< simulated time for each second of playback
  double duration = 10;  ///< of the timeline at first; a halt within it ends it sooner
};

/// What the world's view asks for; else real time if that can be watched; else a round rate that can.
/// It runs ahead a bounded way to look for a halt, and gives that up when `is_abandoned`.
Pace choose_pace(const World& world, const std::shared_ptr<const System>& system,
                 const std::function<bool()>& is_abandoned);

}  // namespace fb
