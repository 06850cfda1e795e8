#include "engine/dynamics/projection.h"

#include <algorithm>

#include "engine/collision/contact_tolerance.h"

namespace fb {
namespace {

struct Drift {
  double worst = 0;  ///< as a fraction of what the gap is worked out from
  bool is_small = true;
};

Drift drift_of(const Island& island, const Scales& scales, const Motion& motion) {
  Drift drift;
  for (const ContactPoint& point : island.points) {
    if (point.law.is_soft()) continue;
    const ContactTolerance tolerance(scales, motion, point.rows);
    const double gap = std::isnan(point.rows.gap) ? infinity : std::abs(point.rows.gap);
    drift.worst = std::max(drift.worst, gap / std::max(tolerance.scale.length, tolerance.magnitude));
    drift.is_small = drift.is_small && gap < tolerance.gap_of(tolerance::contradictory_gap);
  }
  return drift;
}

void stop_parting(Island& island, Motion& motion, std::vector<Vec2>& velocities) {
  for (ContactPoint& point : island.points) {
    point.rows.normal_bias = point.rows.tangent_bias = 0;
    for (const Term& term : point.rows.terms) velocities[term.node] = motion.velocity(term.node);
  }
  island.solve(velocities, Pushes::GeometryOnly);
  for (const std::size_t node : island.free_nodes()) motion.velocity(node) = velocities[node];
}

}  // namespace

bool remove_drift(std::span<const Contact> contacts, Island& island, const Scales& scales, Motion& motion,
                  std::vector<Vec2>& scratch) {
  scratch.resize(motion.size());
  measure(contacts, motion, island);
  Drift drift = drift_of(island, scales, motion);
  double last = infinity;
  for (int pass = 0; pass < cap::drift_corrections && drift.worst > tolerance::rounding_gap && drift.worst < last / 2;
       ++pass) {
    for (ContactPoint& point : island.points) {
      point.rows.normal_bias = point.rows.gap;
      point.rows.tangent_bias = 0;
      for (const Term& term : point.rows.terms) scratch[term.node] = {};
    }
    island.solve(scratch, Pushes::GeometryOnly);
    for (const std::size_t node : island.free_nodes()) motion.position(node) += scratch[node];
    measure(contacts, motion, island);
    last = std::exchange(drift, drift_of(island, scales, motion)).worst;
  }
  stop_parting(island, motion, scratch);
  return drift.is_small;
}

void match_velocities(const System& system, std::span<const Contact> contacts, Motion& motion) {
  Buffer<Island> islands;
  match_velocities(system, contacts, motion, islands);
}

void match_velocities(const System& system, std::span<const Contact> contacts, Motion& motion,
                      Buffer<Island>& islands) {
  std::vector<Vec2> velocities(motion.size());
  renew_closed_islands(system, contacts, motion, islands);
  for (Island& island : islands) {
    island.judge_rank();
    stop_parting(island, motion, velocities);
  }
}

}  // namespace fb
