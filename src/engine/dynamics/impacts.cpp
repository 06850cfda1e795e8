#include "engine/dynamics/impacts.h"

#include <algorithm>

#include "engine/dynamics/projection.h"

namespace fb {
namespace {

// Rounds at one instant before what is left is made plastic, as for a disc wedged between two elastic walls.
constexpr int most_rounds = 20'000;
// In a heap each knock would rattle every contact almost without end. There, contacts under load take the impulse
// together, and slower bounces count as rest.
constexpr std::size_t loaded_contacts_in_a_heap = 10;
constexpr double resting_factor_in_a_heap = 1e4;

bool joins_bodies(const Contact& contact) {
  return contact.shape == ContactShape::Pair || contact.shape == ContactShape::Segment;
}

// The touch as an impulse sees it: no biases, kinetic friction, and free to end up slipping either way.
ContactPoint for_impulse(ContactPoint point) {
  point.rows.normal_bias = point.rows.tangent_bias = 0;
  point.broken = true;
  point.contact.friction_share = 1;
  if (point.contact.material.friction.kinetic == 0) {
    point.contact.friction = FrictionMode::Smooth;
  } else if (point.contact.friction != FrictionMode::Stuck) {
    point.contact.friction = point.contact.is_saturated() ? FrictionMode::AtLimit : FrictionMode::Stuck;
  }
  return point;
}

class ImpactRounds {
 public:
  ImpactRounds(const System& system, const Scales& scales, Island& touching, const Motion& motion,
               std::vector<Vec2>& velocities, ImpactOutcome& outcome)
      : system_(system), points_(touching.points), motion_(motion), velocities_(velocities), outcome_(outcome) {
    const auto bears_load = [](const ContactPoint& point) {
      return point.contact.shape == ContactShape::Pair && point.contact.loaded;
    };
    is_heap_ = static_cast<std::size_t>(std::ranges::count_if(points_, bears_load)) >= loaded_contacts_in_a_heap;
    for (const ContactPoint& point : points_) {
      const ContactTolerance tolerance(scales, motion, point.rows);
      resting_ = std::max(resting_, tolerance.resting);
    }
  }

  void run() {
    int round = 0;
    while (round < most_rounds && strike()) ++round;
    settle();
    // A contact that has just opened smoothly parts very slowly at first. Only a bounce may be rounded down to rest.
    for (ContactPoint& point : points_) {
      const bool is_leaving = round == 0 && !is_heap_ && !point.contact.closed && parting(point) > 1e-4 * resting_;
      point.contact.closed = point.contact.two_sided || (parting(point) <= resting_ && !is_leaving);
    }
  }

 private:
  [[nodiscard]] double parting(const ContactPoint& point) const { return point.normal_motion(velocities_); }
  [[nodiscard]] bool is_struck(const ContactPoint& point) const {
    return !point.contact.two_sided && parting(point) < -resting_;
  }

  // Newton's law: the parting speed after is e times the approach speed before.
  bool strike() {
    std::vector<ContactPoint> acting;
    bool any_struck = false;
    for (ContactPoint& point : points_) {
      const bool struck = is_struck(point);
      if (!point.contact.two_sided && parting(point) > resting_) point.contact.closed = false;
      const bool holds = is_heap_ ? parting(point) <= resting_ : point.contact.closed && !joins_bodies(point.contact);
      if (!struck && !holds && !point.contact.two_sided) continue;
      any_struck = any_struck || struck;
      acting.push_back(point);
      acting.back().contact.closed = true;
      const double rebound = struck ? -point.contact.material.restitution * parting(point) : 0;
      acting.back().rows.normal_bias = rebound > resting_ * (is_heap_ ? resting_factor_in_a_heap : 1) ? -rebound : 0;
    }
    if (!any_struck) return false;
    const std::vector<Vec2> before = velocities_;
    for (Island& island : split_into_islands(system_, std::move(acting))) {
      const std::size_t first = outcome_.impacts.size();
      for (const ContactPoint& point : island.points) {
        const double unbiased = parting(point) - point.rows.normal_bias;
        if (!point.contact.two_sided && unbiased < -resting_) outcome_.impacts.push_back(impact_before(point));
      }
      if (outcome_.impacts.size() == first) continue;
      apply_impulses(island);
      for (Impact& impact : std::span(outcome_.impacts).subspan(first)) {
        impact.rebound.subject_after = velocities_[impact.contact.body];
        if (impact.contact.shape == ContactShape::Pair) impact.rebound.other_after = velocities_[impact.contact.other];
      }
    }
    return !std::ranges::equal(before, velocities_, [&](Vec2 a, Vec2 b) { return norm(a - b) < 1e-3 * resting_; });
  }

  // Whatever still approaches is stopped without a bounce.
  void settle() {
    const auto is_entered = [&](const ContactPoint& point) {
      return (point.contact.two_sided ? -std::abs(parting(point)) : parting(point)) < -resting_;
    };
    if (std::ranges::none_of(points_, is_entered)) return;
    Island all(system_, points_);
    apply_impulses(all);
  }

  [[nodiscard]] Impact impact_before(const ContactPoint& point) const {
    const Contact& contact = point.contact;
    const Vec2 normal = point.rows.terms.front().normal;
    Rebound rebound{motion_.position(contact.body) - contact.reach * normal, normal, velocities_[contact.body]};
    if (contact.shape == ContactShape::Pair) {
      rebound.point = motion_.position(contact.body) - system_.nodes[contact.body].radius * normal;
      rebound.other_before = velocities_[contact.other];
    }
    return {contact, rebound};
  }

  // The kinetic energy that the impulses add, leaving out the work of prescribed bodies: Σ impulse × mean speed.
  [[nodiscard]] bool adds_energy(const Island& island, const std::vector<Vec2>& after) const {
    double gain = 0;
    double gross = 0;
    for (const ContactPoint& point : island.points) {
      const double before = parting(point) - point.rows.normal_bias;
      gain += point.normal_force * (before + point.normal_motion(after) - point.rows.normal_bias);
      gain += point.friction_force * (point.tangent_motion(velocities_) + point.tangent_motion(after));
      gross += std::abs(point.normal_force * before);
    }
    return gain > 1e-10 * gross;
  }

  // With friction, or several contacts, Newton's law can add energy. Restitution is then lowered until it does not.
  void apply_impulses(Island& island) {
    const std::vector<ContactPoint> given = island.points;
    const auto attempt = [&](double share, std::vector<Vec2>& after) {
      after = velocities_;
      island.points = given;
      for (ContactPoint& point : island.points) point.rows.normal_bias *= share;
      return pivot_to_solution(island, after) && is_met(island, after) && (share == 0 || !adds_energy(island, after));
    };
    std::vector<Vec2> best;
    if (!attempt(1, best)) {
      if (attempt(0, best)) {
        std::vector<Vec2> trial;
        double share = 0;
        for (double stride = 0.5; stride > (is_heap_ ? 1 : 1e-9); stride /= 2) {
          if (!attempt(share + stride, trial)) continue;
          share += stride;
          best = trial;
        }
      } else {
        best = velocities_;
        if (solve_at_any_cost(system_, island, best) == Coulomb::Unsolved) outcome_.coulomb = Coulomb::Unsolved;
        if (!is_met(island, best)) fail_as_crushed(system_, island);
      }
    }
    velocities_ = std::move(best);
  }

  const System& system_;
  std::vector<ContactPoint>& points_;
  const Motion& motion_;
  std::vector<Vec2>& velocities_;
  ImpactOutcome& outcome_;
  bool is_heap_ = false;
  double resting_ = 0;
};

}  // namespace

ImpactOutcome resolve_impacts(const System& system, const Scales& scales, std::span<const Trigger> triggers,
                              std::vector<Contact>& contacts, Motion& motion) {
  std::vector<ContactPoint> points;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (contacts[i].is_soft()) continue;
    ContactPoint point = for_impulse(measured_point(system, contacts[i], motion, i));
    // Finding such a landing a rounding error late would speed it up, and keep the bounces going for ever.
    const Trigger* trigger = trigger_of(triggers, contacts[i]);
    if (trigger != nullptr && trigger->ends_a_faint_hop) point.contact.material.restitution = 0;
    const bool is_slack =
        !point.contact.closed && point.rows.gap > ContactTolerance(scales, motion, point.rows).touching;
    if (!is_slack) points.push_back(std::move(point));
  }
  ImpactOutcome outcome;
  std::vector<Vec2> velocities = velocities_of(motion);
  for (Island& island : split_into_islands(system, std::move(points))) {
    ImpactRounds(system, scales, island, motion, velocities, outcome).run();
    for (const ContactPoint& point : island.points) contacts[point.index].closed = point.contact.closed;
  }
  for (std::size_t node = 0; node < motion.size(); ++node) motion.velocity(node) = velocities[node];
  return outcome;
}

bool jam(const System& system, const Island& island, Motion& motion) {
  const std::vector<Vec2> before = velocities_of(motion);
  // Doing nothing is a solution too, so start from each sliding contact being stopped, and then from all of them.
  for (std::size_t stopped = 0; stopped <= island.points.size(); ++stopped) {
    const bool all = stopped == island.points.size();
    if (!all && (island.points[stopped].contact.friction != FrictionMode::Sliding || island.points.size() > 30))
      continue;
    std::vector<ContactPoint> points;
    for (std::size_t i = 0; i < island.points.size(); ++i) {
      if (island.points[i].contact.is_soft()) continue;
      points.push_back(for_impulse(island.points[i]));
      Contact& contact = points.back().contact;
      contact.closed = true;
      if (contact.friction == FrictionMode::AtLimit && (all || i == stopped)) contact.friction = FrictionMode::Stuck;
    }
    Island jammed(system, std::move(points));
    std::vector<Vec2> after = before;
    if (!pivot_to_solution(jammed, after)) continue;
    const auto changed = [&](std::size_t node) {
      return norm(after[node] - before[node]) > 1e-6 * jammed.motion_scale();
    };
    if (std::ranges::none_of(jammed.free_nodes(), changed)) continue;
    for (const std::size_t node : jammed.free_nodes()) motion.velocity(node) = after[node];
    return true;
  }
  return false;
}

}  // namespace fb
