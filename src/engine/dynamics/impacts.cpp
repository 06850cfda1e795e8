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
Touch for_impulse(Touch touch) {
  touch.frame.normal_bias = touch.frame.tangent_bias = 0;
  touch.broken = true;
  touch.contact.friction_share = 1;
  if (touch.contact.material.friction.kinetic == 0) {
    touch.contact.grip = Grip::Smooth;
  } else if (touch.contact.grip != Grip::Stuck) {
    touch.contact.grip = touch.contact.is_saturated() ? Grip::AtLimit : Grip::Stuck;
  }
  return touch;
}

class ImpactRounds {
 public:
  ImpactRounds(const System& system, const Scales& scales, Island& touching, const Motion& motion,
               std::vector<Vec2>& velocities, ImpactOutcome& outcome)
      : system_(system), touches_(touching.touches), motion_(motion), velocities_(velocities), outcome_(outcome) {
    const auto bears_load = [](const Touch& touch) {
      return touch.contact.shape == ContactShape::Pair && touch.contact.loaded;
    };
    is_heap_ = static_cast<std::size_t>(std::ranges::count_if(touches_, bears_load)) >= loaded_contacts_in_a_heap;
    for (const Touch& touch : touches_) {
      const ContactTolerance tolerance(scales, motion, touch.frame);
      resting_ = std::max(resting_, tolerance.resting);
    }
  }

  void run() {
    int round = 0;
    while (round < most_rounds && strike()) ++round;
    settle();
    // A contact that has just opened smoothly parts very slowly at first. Only a bounce may be rounded down to rest.
    for (Touch& touch : touches_) {
      const bool is_leaving = round == 0 && !is_heap_ && !touch.contact.closed && parting(touch) > 1e-4 * resting_;
      touch.contact.closed = touch.contact.two_sided || (parting(touch) <= resting_ && !is_leaving);
    }
  }

 private:
  [[nodiscard]] double parting(const Touch& touch) const { return touch.normal_motion(velocities_); }
  [[nodiscard]] bool is_struck(const Touch& touch) const {
    return !touch.contact.two_sided && parting(touch) < -resting_;
  }

  // Newton's law: the parting speed after is e times the approach speed before.
  bool strike() {
    std::vector<Touch> acting;
    bool any_struck = false;
    for (Touch& touch : touches_) {
      const bool struck = is_struck(touch);
      if (!touch.contact.two_sided && parting(touch) > resting_) touch.contact.closed = false;
      const bool holds = is_heap_ ? parting(touch) <= resting_ : touch.contact.closed && !joins_bodies(touch.contact);
      if (!struck && !holds && !touch.contact.two_sided) continue;
      any_struck = any_struck || struck;
      acting.push_back(touch);
      acting.back().contact.closed = true;
      const double rebound = struck ? -touch.contact.material.restitution * parting(touch) : 0;
      acting.back().frame.normal_bias = rebound > resting_ * (is_heap_ ? resting_factor_in_a_heap : 1) ? -rebound : 0;
    }
    if (!any_struck) return false;
    const std::vector<Vec2> before = velocities_;
    for (Island& island : split_into_islands(system_, std::move(acting))) {
      const std::size_t first = outcome_.impacts.size();
      for (const Touch& touch : island.touches) {
        const double unbiased = parting(touch) - touch.frame.normal_bias;
        if (!touch.contact.two_sided && unbiased < -resting_) outcome_.impacts.push_back(impact_before(touch));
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
    const auto is_entered = [&](const Touch& touch) {
      return (touch.contact.two_sided ? -std::abs(parting(touch)) : parting(touch)) < -resting_;
    };
    if (std::ranges::none_of(touches_, is_entered)) return;
    Island all(system_, touches_);
    apply_impulses(all);
  }

  [[nodiscard]] Impact impact_before(const Touch& touch) const {
    const Contact& contact = touch.contact;
    const Vec2 normal = touch.frame.levers.front().normal;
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
    for (const Touch& touch : island.touches) {
      const double before = parting(touch) - touch.frame.normal_bias;
      gain += touch.normal_force * (before + touch.normal_motion(after) - touch.frame.normal_bias);
      gain += touch.friction_force * (touch.tangent_motion(velocities_) + touch.tangent_motion(after));
      gross += std::abs(touch.normal_force * before);
    }
    return gain > 1e-10 * gross;
  }

  // With friction, or several contacts, Newton's law can add energy. Restitution is then lowered until it does not.
  void apply_impulses(Island& island) {
    const std::vector<Touch> given = island.touches;
    const auto attempt = [&](double share, std::vector<Vec2>& after) {
      after = velocities_;
      island.touches = given;
      for (Touch& touch : island.touches) touch.frame.normal_bias *= share;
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
  std::vector<Touch>& touches_;
  const Motion& motion_;
  std::vector<Vec2>& velocities_;
  ImpactOutcome& outcome_;
  bool is_heap_ = false;
  double resting_ = 0;
};

}  // namespace

ImpactOutcome resolve_impacts(const System& system, const Scales& scales, std::span<const Trigger> triggers,
                              std::vector<Contact>& contacts, Motion& motion) {
  std::vector<Touch> touches;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (contacts[i].is_soft()) continue;
    Touch touch = for_impulse(measured_touch(system, contacts[i], motion, i));
    // Finding such a landing a rounding error late would speed it up, and keep the bounces going for ever.
    const Trigger* trigger = trigger_of(triggers, contacts[i]);
    if (trigger != nullptr && trigger->ends_a_faint_hop) touch.contact.material.restitution = 0;
    const bool is_slack =
        !touch.contact.closed && touch.frame.gap > ContactTolerance(scales, motion, touch.frame).touching;
    if (!is_slack) touches.push_back(std::move(touch));
  }
  ImpactOutcome outcome;
  std::vector<Vec2> velocities = velocities_of(motion);
  for (Island& island : split_into_islands(system, std::move(touches))) {
    ImpactRounds(system, scales, island, motion, velocities, outcome).run();
    for (const Touch& touch : island.touches) contacts[touch.index].closed = touch.contact.closed;
  }
  for (std::size_t node = 0; node < motion.size(); ++node) motion.velocity(node) = velocities[node];
  return outcome;
}

bool jam(const System& system, const Island& island, Motion& motion) {
  const std::vector<Vec2> before = velocities_of(motion);
  // Doing nothing is a solution too, so start from each sliding contact being stopped, and then from all of them.
  for (std::size_t stopped = 0; stopped <= island.touches.size(); ++stopped) {
    const bool all = stopped == island.touches.size();
    if (!all && (island.touches[stopped].contact.grip != Grip::Sliding || island.touches.size() > 30)) continue;
    std::vector<Touch> touches;
    for (std::size_t i = 0; i < island.touches.size(); ++i) {
      if (island.touches[i].contact.is_soft()) continue;
      touches.push_back(for_impulse(island.touches[i]));
      Contact& contact = touches.back().contact;
      contact.closed = true;
      if (contact.grip == Grip::AtLimit && (all || i == stopped)) contact.grip = Grip::Stuck;
    }
    Island jammed(system, std::move(touches));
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
