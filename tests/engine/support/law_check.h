#pragma once

#include <optional>

#include "engine/core/events.h"
#include "engine/core/snapshot.h"
#include "engine/support/random_world.h"

namespace fb {

struct Watching {
  double duration = 2;
  int looks = 40;
  std::size_t step_budget = 5'000;  ///< a run that needs more between two looks is as good as hung
};

struct LawReport {
  std::string broken;  ///< the first law that was broken, if any was
  std::optional<Failure> failure;
  std::vector<std::string> warnings;
  Snapshot end;
};

/// Runs a world, and checks to 1e-7 its energy balance, momentum, gaps, signs of forces and friction limits.
LawReport check_laws(const RandomWorld& world, const Watching& watching = {});

}  // namespace fb
