#include "engine/dynamics/pivoting.h"

#include <algorithm>
#include <random>

#include "engine/core/run_failure.h"

namespace fb {
namespace {

enum class Change { Open, Close, Saturate, Stick, PressOtherWay };

struct Pivot {
  std::size_t point = 0;
  Change change = Change::Open;
  double slip_sign = 0;
  double press_sign = 1;
};

double sign_of(double value) { return value < 0 ? -1 : 1; }

// `saturate_first` picks between the two cures for a stuck contact that pulls.
std::optional<Pivot> broken_law(const Island& island, std::size_t index, std::span<const Vec2> u, bool saturate_first) {
  const ContactPoint& point = island.points[index];
  const Contact& contact = point.contact;
  const double force_noise = acceptable_breach * island.force_scale();
  const double motion_noise = acceptable_breach * island.motion_scale();
  const double slip = point.tangent_motion(u);
  if (!contact.closed) {
    if (contact.is_soft() || point.normal_motion(u) >= -motion_noise) return std::nullopt;
    return Pivot{index, Change::Close, std::abs(slip) > motion_noise ? sign_of(slip) : 0};
  }
  const auto [normal, friction] = island.strained_force(point);
  const bool pulls = point.normal_row && !contact.two_sided && normal < -force_noise;
  if (point.stick_row && (!pulls || saturate_first)) {
    const double pressure = contact.two_sided ? std::abs(normal) : std::max(normal, 0.0);
    if (std::abs(friction) > point.friction_coefficient() * pressure + force_noise) {
      return Pivot{index, Change::Saturate, -sign_of(friction), contact.two_sided ? sign_of(normal) : 1};
    }
  }
  if (pulls) return Pivot{index, Change::Open};
  if (contact.two_sided && contact.is_saturated() && normal * contact.press_sign < -force_noise) {
    return Pivot{index, Change::PressOtherWay};
  }
  if (contact.friction == FrictionMode::AtLimit && slip * contact.slip_sign < -motion_noise)
    return Pivot{index, Change::Stick};
  return std::nullopt;
}

// A contact stays stuck under any strain that lies inside its cone of friction, but that is no solution.
bool is_wedged(const Island& island) {
  return std::ranges::any_of(island.points, [&](const ContactPoint& point) { return island.is_dragged(point, 1e-6); });
}

void apply_pivot(const Pivot& pivot, Contact& contact) {
  switch (pivot.change) {
    case Change::Open: contact.closed = false; break;
    case Change::Close:
      contact.closed = true;
      if (contact.friction == FrictionMode::Stuck || contact.friction == FrictionMode::AtLimit) {
        contact.friction = pivot.slip_sign == 0 ? FrictionMode::Stuck : FrictionMode::AtLimit;
        contact.slip_sign = sign_of(pivot.slip_sign);
      }
      break;
    case Change::Saturate:
      contact.friction = FrictionMode::AtLimit;
      contact.slip_sign = pivot.slip_sign;
      contact.press_sign = pivot.press_sign;
      break;
    case Change::Stick: contact.friction = FrictionMode::Stuck; break;
    case Change::PressOtherWay: contact.press_sign = -contact.press_sign; break;
  }
}

// Block principal pivoting: change every contact that breaks its law while that makes progress, then a few at a time,
// picked by a fixed pseudo-random sequence, which breaks cycles.
bool follow_pivots(Island& island, std::span<Vec2> u) {
  const std::vector<Vec2> given = island.share_of(u);
  std::minstd_rand dice;  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat
  std::vector<Pivot> pivots;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  std::size_t since_progress = 0;
  const std::size_t most_attempts = 60 + 6 * island.points.size();
  for (std::size_t attempt = 0; attempt < most_attempts; ++attempt) {
    island.analyse();
    island.solve(u);
    pivots.clear();
    const bool cycling = since_progress > 2;
    for (std::size_t i = 0; i < island.points.size(); ++i) {
      if (const auto pivot = broken_law(island, i, u, cycling && dice() % 2 == 0)) pivots.push_back(*pivot);
    }
    if (pivots.empty() && std::isfinite(island.force_scale()) && !is_wedged(island)) return true;
    island.put_back(given, u);
    if (pivots.empty()) return false;
    since_progress = pivots.size() < fewest ? 0 : since_progress + 1;
    fewest = std::min(fewest, pivots.size());
    if (since_progress > 2) pivots = {pivots[dice() % pivots.size()]};
    for (const Pivot& pivot : pivots) apply_pivot(pivot, island.points[pivot.point].contact);
  }
  return false;
}

// Every mode that a contact can take without a change in its velocity.
std::vector<Contact> modes_of(Contact contact) {
  if (contact.is_soft() && !contact.closed) return {contact};
  std::vector<Contact> modes;
  const auto add_each_pressure = [&] {
    for (const double press_sign : {1, -1}) {
      contact.press_sign = press_sign;
      if (press_sign > 0 || (contact.two_sided && contact.is_saturated())) modes.push_back(contact);
    }
  };
  contact.closed = true;
  if (contact.friction == FrictionMode::Stuck || contact.friction == FrictionMode::AtLimit) {
    contact.friction = FrictionMode::Stuck;
    add_each_pressure();
    contact.friction = FrictionMode::AtLimit;
    for (const double slip_sign : {1, -1}) {
      contact.slip_sign = slip_sign;
      add_each_pressure();
    }
  } else {
    add_each_pressure();
  }
  if (!contact.two_sided && !contact.is_soft()) modes.emplace_back(modes.front()).closed = false;
  return modes;
}

/// Nothing if they are too many to try.
std::optional<std::size_t> count_combinations(const Island& island) {
  constexpr std::size_t most_combinations = 1000;
  std::size_t count = 1;
  for (const ContactPoint& point : island.points) {
    count *= modes_of(point.contact).size();
    if (count > most_combinations) return std::nullopt;
  }
  return count;
}

// Where friction can wedge, pivots may circle a solution for ever.
bool try_every_combination(Island& island, std::span<Vec2> u) {
  const std::size_t combinations = count_combinations(island).value_or(0);
  const std::vector<Vec2> given = island.share_of(u);
  const std::vector<ContactPoint> unsolved = island.points;
  for (std::size_t combination = 0; combination < combinations; ++combination) {
    std::size_t digits = combination;
    for (std::size_t i = 0; i < unsolved.size(); ++i) {
      const std::vector<Contact> modes = modes_of(unsolved[i].contact);
      island.points[i].contact = modes[digits % modes.size()];
      digits /= modes.size();
    }
    island.analyse();
    island.solve(u);
    bool is_lawful = std::isfinite(island.force_scale()) && is_met(island, u) && !is_wedged(island);
    for (std::size_t i = 0; i < unsolved.size() && is_lawful; ++i) is_lawful = !broken_law(island, i, u, false);
    if (is_lawful) return true;
    island.put_back(given, u);
  }
  island.points = unsolved;
  return false;
}

}  // namespace

bool is_met(const Island& island, std::span<const Vec2> u) {
  return std::ranges::all_of(island.points, [&](const ContactPoint& point) {
    const double excess = point.contact.is_soft() ? 0 : point.normal_motion(u);
    return (point.contact.two_sided ? std::abs(excess) : -excess) <= 1e-3 * island.motion_scale();
  });
}

bool pivot_to_solution(Island& island, std::span<Vec2> u) {
  return follow_pivots(island, u) || try_every_combination(island, u);
}

Coulomb solve_at_any_cost(const System& system, Island& island, std::span<Vec2> u) {
  if (try_every_combination(island, u)) return Coulomb::Solved;
  // Free bodies can always jam. A prescribed one cannot.
  const bool is_locked = island.is_driven() && count_combinations(island);
  for (const double share : {0.5, 0.1, 0.0}) {
    for (ContactPoint& point : island.points) {
      point.contact.friction_share = share;
      if (share == 0 && point.contact.friction != FrictionMode::Sliding) point.contact.friction = FrictionMode::Smooth;
    }
    if (!pivot_to_solution(island, u)) continue;
    if (!is_locked || !is_met(island, u)) return Coulomb::Unsolved;
    const std::vector<PartRef> culprits = parts_in(system, island);
    throw RunFailure(
        {FailureKind::ContradictoryConstraints,
         list_names(system, culprits) +
             " cannot all hold: friction wedges a body that a path drives on, so the force would be infinite.",
         culprits});
  }
  fail_as_crushed(system, island);
}

}  // namespace fb
