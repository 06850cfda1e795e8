#include "engine/dynamics/impulses.h"

#include <algorithm>

#include "engine/solver/complementarity.h"
#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// The speeds of an island's points before an impulse.
struct Speeds {
  double parting = 0;
  double slip = 0;
};

std::vector<Speeds> speeds_of(const Island& island, std::span<const Vec2> velocities) {
  std::vector<Speeds> speeds;
  speeds.reserve(island.points.size());
  for (const ContactPoint& point : island.points)
    speeds.push_back({point.normal_motion(velocities) - point.rows.normal_bias, point.tangent_motion(velocities)});
  return speeds;
}

// The kinetic energy that the impulses take, leaving out the work of prescribed bodies, is −Σ impulse × mean speed.
// This gives it as a share of what they handle.
double share_lost(const Island& island, std::span<const Speeds> before, std::span<const Vec2> velocities) {
  double gain = 0;
  double gross = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const ContactPoint& point = island.points[i];
    gain += point.force.normal * (before[i].parting + point.normal_motion(velocities) - point.rows.normal_bias);
    gain += point.force.friction * (before[i].slip + point.tangent_motion(velocities));
    gross += std::abs(point.force.normal * before[i].parting);
  }
  return gross > 0 ? -gain / gross : 0;
}

// The biases are zero, so free bodies can always stop.
Coulomb stop_plastically(std::span<const Contact> contacts, Island& island, std::span<Vec2> velocities) {
  ModeSearch solution = choose_modes(island, velocities);
  const Coulomb coulomb = solution == ModeSearch::None ? Coulomb::Broken : Coulomb::Obeyed;
  if (solution == ModeSearch::None) {
    for (ContactPoint& point : island.points) point.mode.friction = FrictionMode::Smooth;
    solution = choose_modes(island, velocities);
  }
  if (solution == ModeSearch::None || (solution == ModeSearch::Strained && island.is_driven()))
    fail_as_crushed(contacts, island);
  return coulomb;
}

}  // namespace

ContactPoint for_impulse(ContactPoint point) {
  point.rows.normal_bias = point.rows.tangent_bias = 0;
  point.broken = true;
  if (point.law.friction.kinetic == 0) {
    point.mode.friction = FrictionMode::Smooth;
  } else {
    point.mode.friction = point.mode.is_saturated() ? FrictionMode::AtLimit : FrictionMode::Stuck;
  }
  return point;
}

Coulomb apply_impulses(std::span<const Contact> contacts, Island& island, std::span<Vec2> velocities) {
  const Buffer<Vec2> given = island.share_of(velocities);
  const std::vector<Speeds> before = speeds_of(island, velocities);
  std::vector<double> biases(island.points.size());
  std::ranges::transform(island.points, biases.begin(),
                         [](const ContactPoint& point) { return point.rows.normal_bias; });
  const auto lower_biases_to = [&](double share) {
    island.put_back(given, velocities);
    for (std::size_t i = 0; i < biases.size(); ++i) island.points[i].rows.normal_bias = share * biases[i];
  };
  const bool may_gain =
      std::ranges::any_of(island.points, [](const ContactPoint& point) { return point.law.restitution > 1; });
  const auto loss_at = [&](double share) {
    lower_biases_to(share);
    if (choose_modes(island, velocities) != ModeSearch::Found) return -1.0;
    return may_gain ? 1 : share_lost(island, before, velocities) + tolerance::energy_gain;
  };
  const bool bounces = std::ranges::any_of(biases, [](double bias) { return bias != 0; });
  const double with_full_bounce = bounces ? loss_at(1) : -1;
  if (with_full_bounce >= 0) return Coulomb::Obeyed;
  if (const double with_none = bounces ? loss_at(0) : -1; with_none >= 0) {
    const double share = last_at_least_zero(loss_at, with_none, with_full_bounce, tolerance::restitution_share);
    if (loss_at(share) >= 0) return Coulomb::Obeyed;
  }
  lower_biases_to(0);
  return stop_plastically(contacts, island, velocities);
}

// With P = P′ − preload, it is P′ that obeys the contact law. Where nothing approaches, P′ is the preload.
Coulomb stop_approaches(std::span<const Contact> contacts, Island& island, std::span<const double> preloads,
                        std::span<Vec2> velocities) {
  if (std::ranges::any_of(preloads, [](double preload) { return preload > 0; })) {
    const Buffer<Vec2> given = island.share_of(velocities);
    const std::vector<Speeds> before = speeds_of(island, velocities);
    std::vector<ContactForce> pulls;
    for (std::size_t i = 0; i < preloads.size(); ++i) {
      const ContactPoint& point = island.points[i];
      pulls.push_back({-preloads[i], -preloads[i] * point.friction_per_normal()});
      point.push(island.system(), pulls.back(), velocities);
    }
    if (choose_modes(island, velocities) == ModeSearch::Found) {
      for (std::size_t i = 0; i < pulls.size(); ++i) {
        island.points[i].force.normal += pulls[i].normal;
        island.points[i].force.friction += pulls[i].friction;
      }
      if (share_lost(island, before, velocities) >= 0) return Coulomb::Obeyed;
    }
    island.put_back(given, velocities);
  }
  return stop_plastically(contacts, island, velocities);
}

// Doing nothing is a solution too, so start from each sliding point of the wedge being stopped, and then from all. A
// wedge that is too slim for its rows to show still gives its points whatever normal impulse their friction needs.
bool jam(const Island& island, Motion& motion, std::span<ContactForce> impulses) {
  Buffer<ContactPoint> points;
  for (const ContactPoint& point : island.points) {
    if (point.law.is_soft()) continue;
    points.push_back(for_impulse(point));
    points.back().mode.closed = true;
    points.back().is_in_a_wedge = point.is_in_a_wedge && point.mode.friction == FrictionMode::Sliding;
  }
  Island jammed = Island::of(island.system(), std::move(points));
  const Buffer<ContactPoint> given = jammed.points;
  const auto stops_from = [&](const auto& is_stopped, bool grips) {
    jammed.points = given;
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (!given[i].is_in_a_wedge || !is_stopped(i)) continue;
      jammed.points[i].mode.friction = FrictionMode::Stuck;
      if (grips) jammed.points[i].law = {{.friction = {tolerance::grip_of_a_wedge, tolerance::grip_of_a_wedge}}, true};
    }
    std::vector<Vec2> after = velocities_of(motion);
    if (choose_modes(jammed, after) != ModeSearch::Found) return false;
    const auto has_stopped = [&](const ContactPoint& point) {
      return point.is_in_a_wedge && std::abs(point.tangent_motion(after)) < std::abs(point.rows.slip) / 2;
    };
    if (std::ranges::none_of(given, has_stopped)) return false;
    for (const std::size_t node : jammed.free_nodes()) motion.velocity(node) = after[node];
    add_impulses(jammed, impulses);
    return true;
  };
  for (std::size_t one = 0; one < given.size(); ++one) {
    if (given[one].is_in_a_wedge && stops_from([&](std::size_t i) { return i == one; }, false)) return true;
  }
  const auto all = [](std::size_t) { return true; };
  return stops_from(all, false) || stops_from(all, true);
}

void add_impulses(const Island& island, std::span<ContactForce> impulses) {
  for (const ContactPoint& point : island.points) {
    impulses[point.index].normal += point.force.normal;
    impulses[point.index].friction += point.force.friction;
  }
}

std::vector<Vec2> velocities_of(const Motion& motion) {
  std::vector<Vec2> velocities(motion.size());
  for (std::size_t node = 0; node < motion.size(); ++node) velocities[node] = motion.velocity(node);
  return velocities;
}

}  // namespace fb
