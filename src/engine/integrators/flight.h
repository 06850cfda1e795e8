#pragma once

#include <cstdint>
#include <string>

#include "engine/dynamics/company.h"
#include "engine/integrators/step.h"

namespace fb {

struct Integrals;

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

/// One step of a knot, in its company's numbers.
struct Leg {
  double begins = 0;
  double ends = 0;
  std::shared_ptr<const Company> company;
  Step step;
  Modes modes;
  std::shared_ptr<const Integrals> gained;  ///< in it and in the event that ends it; null if nothing is tallied
};

/// How one node moves until its next arc begins: on a parabola, or as a node of a leg.
struct Arc {
  enum class Cause : std::uint8_t { None, Event, Impact };
  static constexpr std::uint32_t no_leg = UINT32_MAX;

  Parabola parabola;
  Cause cause = Cause::None;
  std::uint32_t leg = no_leg;
  std::uint32_t node_in_leg = 0;
};

/// A stretch of a run in which each part of a crowd has gone at its own pace. At the instant of an event, everything is
/// as it was just before.
struct Flight {
  /// Since the flight began.
  struct Toll {
    double elapsed = 0;
    std::size_t impacts = 0;
    double loss = 0;
  };

  double length = 0;
  std::size_t effort = 1;       ///< in steps of the whole world
  std::vector<Bounce> bounces;  ///< in order, as are the next two
  std::vector<Toll> tolls;
  std::vector<std::pair<double, std::string>> warnings;
  std::vector<Leg> legs;
  std::vector<Arc> arcs;           ///< by node, then in order
  std::vector<std::size_t> first;  ///< the first arc of each node, and then their number

  /// At least one.
  [[nodiscard]] std::span<const Arc> arcs_before(std::size_t node, double elapsed) const;
  [[nodiscard]] Vec2 component_at(std::size_t component, double elapsed) const;
  [[nodiscard]] Toll toll_before(double elapsed) const;
  /// After its start, where they were `at_start`.
  [[nodiscard]] Modes modes_at(const System& system, const Modes& at_start, double elapsed) const;
};

}  // namespace fb
