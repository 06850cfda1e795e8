#pragma once

#include <cstddef>
#include <variant>

#include "geometry/vec2.h"

namespace fb {

class Simulation;

/// A steerable body is pushed along a unit vector, or left alone with zero.
struct Steering {
  std::size_t body = 0;
  Vec2 push;
};

/// A periodic force changes its frequency, with continuous phase.
struct Retuning {
  std::size_t force = 0;
  double frequency = 0;
};

/// What a user did during a run, and when by its clock.
struct LiveInput {
  double time = 0;
  std::variant<Steering, Retuning> change;
};

/// To a simulation that stands at the input's time.
void give_input(Simulation& simulation, const LiveInput& input);

}  // namespace fb
