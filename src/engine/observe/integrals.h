#pragma once

#include <map>
#include <utility>
#include <vector>

#include "engine/core/scales.h"
#include "engine/integrators/step.h"

namespace fb {

/// The tallied integrals of a run. They come from quadrature on each step's polynomial, so they never affect a step.
struct Integrals {
  std::map<std::pair<std::size_t, ForceLabel>, double> work;  ///< by body and force
  std::vector<double> net_work;                               ///< by body: ∫ m a·v dt. Empty unless work is tallied
  std::vector<double> path;                                   ///< by body. Empty unless it is tallied
  std::vector<double> link_angles;                            ///< by chord, not wrapped. Empty unless they are tallied

  std::map<std::pair<std::size_t, ForceLabel>, Vec2> impulse;
  std::vector<Vec2> net_impulse;  ///< by body. Empty unless impulses are tallied
  std::optional<double> heat;     ///< with the loss in impacts, this makes world.thermal. Empty unless it is tallied

  [[nodiscard]] bool needs_forces() const { return !net_work.empty() || !net_impulse.empty() || heat; }
  [[nodiscard]] bool any() const { return needs_forces() || !path.empty() || !link_angles.empty(); }
  /// Those of the forces, all zero, for a system of so many bodies.
  [[nodiscard]] Integrals blank(std::size_t bodies) const {
    return {.net_work = std::vector<double>(net_work.empty() ? 0 : bodies),
            .net_impulse = std::vector<Vec2>(net_impulse.empty() ? 0 : bodies),
            .heat = heat ? std::optional(0.0) : std::nullopt};
  }
};

/// Adds those of ∫ F·v dt, ∫ F dt and the heat that are tallied, over the first `elapsed` of a step.
void add_force_integrals(Dynamics& dynamics, const Step& step, const Scales& scales, double elapsed,
                         Integrals& integrals);
/// The same for a flight.
void add_flight_integrals(const System& system, const Step& step, const Scales& scales, double elapsed,
                          Integrals& integrals);

/// Adds the impulses that contacts gave in one instant.
void add_contact_impulses(const System& system, std::span<const Contact> contacts,
                          std::span<const ContactForce> impulses, const Motion& motion, Integrals& integrals);
/// The work that prescribed bodies did through them.
double work_of_paths(const System& system, std::span<const Contact> contacts, std::span<const ContactForce> impulses,
                     const Motion& motion);
/// ∫ |v| dt of one body over the first `elapsed` of a step.
double path_within(const Dynamics& dynamics, const Step& step, double elapsed, std::size_t body);

}  // namespace fb
