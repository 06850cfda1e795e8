#include "engine/dynamics/projection.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "engine/dynamics/pivoting.h"

namespace fb {
namespace {

// Gaps are fractions of the world's length. A linkage near a singular position is held only to about 1e-8.
constexpr double rounding_gap = 4e-16;
constexpr double contradictory_gap = 1e-7;

double violation(const ContactPoint& point, const Scales& scales, const Motion& motion) {
  if (point.contact.is_soft()) return 0;
  const double gap = point.contact.two_sided || point.contact.closed ? std::abs(point.rows.gap) : -point.rows.gap;
  return std::isnan(gap) ? infinity : gap / scales.length_at(motion.position(point.contact.body));
}

double worst_violation(const Island& island, const Scales& scales, const Motion& motion) {
  double worst = 0;
  for (const ContactPoint& point : island.points) worst = std::max(worst, violation(point, scales, motion));
  return worst;
}

void aim_at_zero_gap(Island& island) {
  for (ContactPoint& point : island.points) {
    point.rows.normal_bias = point.rows.gap;
    point.rows.tangent_bias = 0;
  }
}

void stop_parting(Island& island, Motion& motion, std::vector<Vec2>& velocities) {
  for (ContactPoint& point : island.points) {
    point.rows.normal_bias = point.rows.tangent_bias = 0;
    for (const Term& term : point.rows.terms) velocities[term.node] = motion.velocity(term.node);
  }
  island.solve(velocities, Pushes::GeometryOnly);
  for (const std::size_t node : island.free_nodes()) motion.velocity(node) = velocities[node];
}

// Newton's method on one island, in which closed contacts are two-sided.
class Placement {
 public:
  Placement(Island& island, const Scales& scales, Motion& motion) : island_(island), scales_(scales), motion_(motion) {}

  [[nodiscard]] double worst() const {
    double worst = 0;
    for (const ContactPoint& point : island_.points) {
      if (point.contact.two_sided || point.rows.gap < 0) worst = std::max(worst, violation(point, scales_, motion_));
    }
    return worst;
  }

  // Shortens each Newton step until the squared gaps fall.
  void close_gaps() {
    constexpr int most_iterations = 200;
    for (int iteration = 0; iteration < most_iterations && worst() > rounding_gap; ++iteration) {
      const Motion before = motion_;
      const double squares = squared_gaps();
      const std::vector<Vec2> shift = allowed_shift(std::vector<Vec2>(motion_.size()));
      double fraction = 1;
      for (move(before, shift, fraction); !(squared_gaps() < squares); move(before, shift, fraction)) {
        fraction /= 2;
        if (fraction > (squares > std::pow(1e-9 * scales_.length, 2) ? 1e-7 : 0.4)) continue;
        move(before, shift, 0);
        return;
      }
    }
  }

  // Slides along the constraints toward `wanted` until what is left of the way there is normal to them.
  void approach(const Motion& wanted) {
    const auto pull = [&] {
      std::vector<Vec2> toward(motion_.size());
      for (const std::size_t node : island_.free_nodes()) toward[node] = wanted.position(node) - motion_.position(node);
      return allowed_shift(std::move(toward));
    };
    std::vector<Vec2> shift = pull();
    constexpr int most_iterations = 300;
    double fraction = 1;
    for (int iteration = 0; iteration < most_iterations && fraction > 1e-4; ++iteration) {
      const double left = square_of(shift);
      if (left <= std::pow(1e-14 * scales_.length, 2)) return;
      const Motion before = motion_;
      move(before, shift, fraction);
      close_gaps();
      std::vector<Vec2> next = pull();
      if (worst() < contradictory_gap && square_of(next) < (1 - fraction / 4) * left) {
        shift = std::move(next);
      } else {
        move(before, shift, 0);
        fraction /= 2;
      }
    }
  }

  // Rods that lie in one line cannot tell which way to buckle.
  void nudge() {
    std::vector<Vec2> shift(motion_.size());
    for (const std::size_t node : island_.free_nodes())
      shift[node] = scales_.length * Vec2{0.003, -0.01 - 0.004 * static_cast<double>(node % 3)};
    move(Motion(motion_), shift, 1);
  }

 private:
  std::vector<Vec2> allowed_shift(std::vector<Vec2> shift) {
    aim_at_zero_gap(island_);
    if (!pivot_to_solution(island_, shift)) std::ranges::fill(shift, Vec2{});
    return shift;
  }

  void move(const Motion& from, const std::vector<Vec2>& shift, double fraction) {
    for (const std::size_t node : island_.free_nodes())
      motion_.position(node) = from.position(node) + fraction * shift[node];
    island_.measure(motion_);
  }

  [[nodiscard]] double squared_gaps() const {
    double sum = 0;
    for (const ContactPoint& point : island_.points) {
      if (point.contact.two_sided || !(point.rows.gap >= 0)) sum += point.rows.gap * point.rows.gap;
    }
    return sum;
  }

  [[nodiscard]] double square_of(const std::vector<Vec2>& shift) const {
    double sum = 0;
    for (const std::size_t node : island_.free_nodes()) sum += dot(shift[node], shift[node]);
    return sum;
  }

  Island& island_;
  const Scales& scales_;
  Motion& motion_;
};

[[noreturn]] void fail_as_contradictory(const System& system, const Island& island, const Scales& scales,
                                        const Motion& motion, double worst) {
  std::vector<PartRef> culprits;
  for (const ContactPoint& point : island.points) {
    const bool violated =
        (point.contact.two_sided || point.rows.gap < 0) && violation(point, scales, motion) > 1e-4 * worst;
    const PartRef part = touched_part(system, point.contact);
    if ((violated || (point.contact.closed && std::abs(point.normal_force) > 1e-3 * island.force_scale())) &&
        std::ranges::find(culprits, part) == culprits.end()) {
      culprits.push_back(part);
    }
  }
  const std::string verdict = culprits.size() > 1 ? " contradict each other: no position satisfies them all."
                                                  : " cannot hold: what it joins is not free to follow it.";
  throw RunFailure({FailureKind::ContradictoryConstraints, list_names(system, culprits) + verdict, culprits});
}

}  // namespace

bool remove_drift(std::vector<Island>& islands, const Scales& scales, Motion& motion, std::vector<Vec2>& scratch) {
  bool held = true;
  for (Island& island : islands) {
    if (Linkage* linkage = island.linkage()) {
      held = linkage->remove_drift(rounding_gap, scales, motion, scratch) < contradictory_gap && held;
      continue;
    }
    island.measure(motion);
    double worst = worst_violation(island, scales, motion);
    constexpr int most_iterations = 8;
    double last = infinity;
    for (int iteration = 0; iteration < most_iterations && worst > rounding_gap && worst < last / 2; ++iteration) {
      scratch.assign(motion.size(), {});
      aim_at_zero_gap(island);
      island.solve(scratch, Pushes::GeometryOnly);
      for (const std::size_t node : island.free_nodes()) motion.position(node) += scratch[node];
      island.measure(motion);
      last = std::exchange(worst, worst_violation(island, scales, motion));
    }
    held = held && worst < contradictory_gap;
    scratch.resize(motion.size());
    stop_parting(island, motion, scratch);
  }
  return held;
}

void place_on_constraints(const System& system, std::span<const Contact> contacts, const Scales& scales,
                          Motion& motion) {
  std::vector<ContactPoint> points;
  for (Contact contact : contacts) {
    if (contact.is_soft()) continue;
    contact.two_sided = contact.closed;
    contact.friction = FrictionMode::Smooth;
    points.push_back(measured_point(system, contact, motion, points.size()));
  }
  const Motion wanted = motion;
  for (Island& island : split_into_islands(system, std::move(points))) {
    Placement placement(island, scales, motion);
    const double at_first = placement.worst();
    if (at_first < 1e-14) continue;
    placement.close_gaps();
    if (placement.worst() > contradictory_gap) {
      placement.nudge();
      placement.close_gaps();
    }
    if (placement.worst() > contradictory_gap) fail_as_contradictory(system, island, scales, motion, placement.worst());
    if (at_first > contradictory_gap) placement.approach(wanted);
  }
}

void match_velocities(const System& system, std::span<const Contact> contacts, Motion& motion) {
  std::vector<ContactPoint> points;
  for (const Contact& contact : contacts) {
    if (contact.closed) points.push_back(measured_point(system, contact, motion, points.size()));
  }
  std::vector<Vec2> velocities(motion.size());
  for (Island& island : split_into_islands(system, std::move(points))) {
    island.analyse();
    stop_parting(island, motion, velocities);
  }
}

std::vector<Vec2> velocities_of(const Motion& motion) {
  std::vector<Vec2> velocities(motion.size());
  for (std::size_t node = 0; node < motion.size(); ++node) velocities[node] = motion.velocity(node);
  return velocities;
}

}  // namespace fb
