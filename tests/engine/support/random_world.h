#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "geometry/vec2.h"

namespace fb {

/// Ways to build the same problem differently.
struct Variation {
  double scale = 1;          ///< of lengths and masses; times stay
  double mirror = 1;         ///< −1 swaps left and right
  double nudge = 0;          ///< a relative change in gravity and in every velocity
  bool is_reversed = false;  ///< every list, link and track is written from its other end
};

/// A seeded mix of bodies, tracks, links, forces and collisions, with what a check needs to know about it.
struct RandomWorld {
  nlohmann::json file;
  /// How far a point is in front of the ground, before any variation. Empty if there is no ground.
  std::function<double(Vec2)> height_above_ground;
  bool is_isolated = false;  ///< nothing outside the bodies acts on them
  bool is_driven = false;    ///< a prescribed body may add energy
  bool is_soft = false;
};

RandomWorld random_world(std::uint32_t seed, const Variation& variation = {});

}  // namespace fb
