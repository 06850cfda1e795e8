#include "engine/dynamics/placement.h"

#include <algorithm>

#include "engine/collision/contact_tolerance.h"
#include "engine/core/run_failure.h"
#include "engine/dynamics/islands.h"
#include "engine/solver/complementarity.h"

namespace fb {
namespace {

double breach_of(const ContactRows& rows, bool is_closed) {
  if (std::isnan(rows.gap)) return infinity;
  return is_closed ? std::abs(rows.gap) : std::max(-rows.gap, 0.0);
}

// Newton's method on one island, in which closed contacts are two-sided.
class Placement {
 public:
  Placement(std::span<const Contact> contacts, Island& island, const Scales& scales, Motion& motion)
      : contacts_(contacts), island_(island), motion_(motion) {
    for (const ContactPoint& point : island.points) {
      const ContactTolerance tolerance(scales, motion, point.rows);
      length_ = std::max(length_, tolerance.scale.length);
      magnitude_ = std::max({magnitude_, length_, tolerance.magnitude});
      contradictory_ = std::max(contradictory_, tolerance.gap_of(tolerance::contradictory_gap));
    }
  }

  void run() {
    const Motion wanted = motion_;
    const bool is_far = worst() > contradictory_;
    close_gaps();
    if (worst() > contradictory_) {
      nudge();
      close_gaps();
    }
    if (worst() > contradictory_) fail_as_contradictory();
    if (is_far) approach(wanted);
  }

 private:
  static double breach(const ContactPoint& point) { return breach_of(point.rows, point.law.two_sided); }

  [[nodiscard]] double worst() const {
    double worst = 0;
    for (const ContactPoint& point : island_.points) worst = std::max(worst, breach(point));
    return worst;
  }

  // Shortens each Newton step until the squared gaps fall. Near rounding, a step that does not help is the last.
  void close_gaps() {
    for (int step = 0; step < cap::placing_steps && worst() > tolerance::rounding_gap * magnitude_; ++step) {
      const Motion before = motion_;
      const double squares = squared_gaps();
      const double least_fraction = worst() > contradictory_ / 100 ? tolerance::shortest_newton_step : 0.4;
      const std::vector<Vec2> shift = allowed_shift(std::vector<Vec2>(motion_.size()));
      double fraction = 1;
      for (move(before, shift, fraction); !(squared_gaps() < squares); move(before, shift, fraction)) {
        fraction /= 2;
        if (fraction > least_fraction) continue;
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
    double fraction = 1;
    for (int step = 0; step < cap::placing_steps && fraction > tolerance::shortest_slide; ++step) {
      const double left = square_of(shift);
      if (left <= std::pow(tolerance::placed * magnitude_, 2)) return;
      const Motion before = motion_;
      move(before, shift, fraction);
      close_gaps();
      std::vector<Vec2> next = pull();
      if (worst() < contradictory_ && square_of(next) < (1 - fraction / 4) * left) {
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
    for (const std::size_t node : island_.free_nodes()) {
      shift[node] = (tolerance::buckling_nudge * length_) * Vec2{0.3, -1 - 0.4 * static_cast<double>(node % 3)};
      if (island_.system().nodes[node].is_angle) shift[node].y = 0;
    }
    move(Motion(motion_), shift, 1);
  }

  std::vector<Vec2> allowed_shift(std::vector<Vec2> shift) {
    for (ContactPoint& point : island_.points) point.rows.normal_bias = point.rows.gap;
    if (choose_modes(island_, shift) == ModeSearch::None) std::ranges::fill(shift, Vec2{});
    return shift;
  }

  void move(const Motion& from, const std::vector<Vec2>& shift, double fraction) {
    for (const std::size_t node : island_.free_nodes())
      motion_.position(node) = from.position(node) + fraction * shift[node];
    measure(contacts_, motion_, island_);
  }

  [[nodiscard]] double squared_gaps() const {
    double sum = 0;
    for (const ContactPoint& point : island_.points) sum += breach(point) * breach(point);
    return sum;
  }

  [[nodiscard]] double square_of(const std::vector<Vec2>& shift) const {
    double sum = 0;
    for (const std::size_t node : island_.free_nodes()) sum += dot(shift[node], shift[node]);
    return sum;
  }

  // The culprits are those that are broken, and those that hold them so.
  [[noreturn]] void fail_as_contradictory() const {
    const System& system = island_.system();
    double largest_force = 0;
    for (const ContactPoint& point : island_.points)
      largest_force = std::max(largest_force, std::abs(point.force.normal));
    std::vector<PartRef> culprits;
    for (const ContactPoint& point : island_.points) {
      if (breach(point) >= tolerance::culprit_share * worst() ||
          std::abs(point.force.normal) > tolerance::culprit_share * largest_force)
        culprits.push_back(touched_part(system, contacts_[point.index]));
    }
    std::ranges::sort(culprits);
    culprits.erase(std::unique(culprits.begin(), culprits.end()), culprits.end());
    const std::string verdict = culprits.size() > 1 ? " contradict each other: no position satisfies them all."
                                                    : " cannot hold: what it joins is not free to follow it.";
    throw RunFailure({FailureKind::ContradictoryConstraints, list_names(system, culprits) + verdict, culprits});
  }

  std::span<const Contact> contacts_;
  Island& island_;
  Motion& motion_;
  double length_ = 0;
  double magnitude_ = 0;
  double contradictory_ = 0;
};

}  // namespace

void place_on_constraints(const System& system, std::span<const Contact> contacts, const Scales& scales,
                          Placing placing, Motion& motion) {
  std::vector<char> is_amiss(contacts.size());
  ContactRows rows;
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    if (contacts[index].law.is_soft()) continue;
    measure(system, contacts[index], motion, rows);
    const ContactTolerance tolerance(scales, motion, rows);
    const double allowed = placing == Placing::Exactly ? tolerance.gap_noise / 10 : tolerance.gap_of(tolerance::amiss);
    is_amiss[index] = breach_of(rows, contacts[index].mode.closed) > allowed ? 1 : 0;
  }
  if (std::ranges::count(is_amiss, 1) == 0) return;
  Buffer<ContactPoint> points;
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    if (contacts[index].law.is_soft()) continue;
    ContactPoint& point = points.emplace_back(point_of(system, contacts, index, motion));
    point.law.two_sided = point.mode.closed;
    point.mode.friction = FrictionMode::Smooth;
  }
  for (Island& island : split_into_islands(system, std::move(points))) {
    if (std::ranges::any_of(island.points, [&](const ContactPoint& point) { return is_amiss[point.index] != 0; }))
      Placement(contacts, island, scales, motion).run();
  }
}

}  // namespace fb
