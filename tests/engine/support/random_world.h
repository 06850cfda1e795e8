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
  double scale = 1;           ///< of lengths and masses; times stay
  double mirror = 1;          ///< −1 swaps left and right
  double nudge = 0;           ///< a relative change in gravity and in every velocity
  double jitter = 0;          ///< how far each disc of a crowd is moved, each its own way
  bool is_reversed = false;   ///< every list, link and track is written from its other end
  Vec2 shift;                 ///< of the whole world
  bool has_far_body = false;  ///< one more, very fast and 1000 km away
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

/// Up to five bodies, with every kind of track, link and force.
RandomWorld random_world(std::uint32_t seed, const Variation& variation = {});
/// Six to thirty discs in a box, many of which touch at the start or fit it exactly.
RandomWorld random_crowd(std::uint32_t seed, const Variation& variation = {});

/// The first `count` seeds and the `rare` ones, or those that FREEBODY_SEEDS=FIRST:COUNT asks for.
std::vector<std::uint32_t> seeds_to_run(std::uint32_t count, const std::vector<std::uint32_t>& rare);

}  // namespace fb
