#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/core/events.h"

namespace fb {

/// One body's motion from one bounce to the next. Times are elapsed in the flight.
struct Parabola {
  double begins = 0;
  Vec2 position;
  Vec2 velocity;
  Vec2 acceleration;

  [[nodiscard]] Vec2 position_at(double time) const {
    return position + (time - begins) * (velocity + ((time - begins) / 2) * acceleration);
  }
  [[nodiscard]] Vec2 velocity_at(double time) const { return velocity + (time - begins) * acceleration; }
};

struct Bounce {
  double elapsed = 0;
  double loss_so_far = 0;  ///< kinetic energy, this bounce's included
  Event event;
};

/// A stretch of a run in which bodies only fly and bounce, two at a time. It is known in closed form.
/// At the instant of a bounce, everything is as it was just before.
struct Flight {
  double length = 0;
  std::vector<Bounce> bounces;     ///< in order
  std::vector<Parabola> arcs;      ///< by node, then in order
  std::vector<std::size_t> first;  ///< the first arc of each node, and then their number

  [[nodiscard]] std::span<const Parabola> arcs_of(std::size_t node) const {
    return std::span(arcs).subspan(first[node], first[node + 1] - first[node]);
  }
  [[nodiscard]] const Parabola& arc_at(std::size_t node, double elapsed) const {
    std::size_t arc = first[node + 1] - 1;
    while (arc > first[node] && arcs[arc].begins >= elapsed) --arc;
    return arcs[arc];
  }
  [[nodiscard]] std::span<const Bounce> bounces_before(double elapsed) const {
    return {bounces.begin(), std::ranges::lower_bound(bounces, elapsed, {}, &Bounce::elapsed)};
  }
};

}  // namespace fb
