#include "engine/solver/complementarity.h"

#include <algorithm>

#include "engine/solver/mode_interior.h"
#include "engine/solver/mode_path.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

double sign_of(double value) { return value < 0 ? -1 : 1; }

// The mode that a point should try next, if it breaks its law in the last solve.
std::optional<ContactMode> better_mode(const Island& island, const ContactPoint& point, std::span<const Vec2> u) {
  ContactMode mode = point.mode;
  const double motion_noise = tolerance::acceptable_breach * island.motion_scale();
  if (!mode.closed) {
    if (point.law.is_soft() || point.normal_motion(u) >= -motion_noise) return std::nullopt;
    mode.closed = true;
    if (!mode.is_at_rest()) return mode;
    const double slip = point.tangent_motion(u);
    mode.friction = std::abs(slip) > motion_noise ? FrictionMode::AtLimit : FrictionMode::Stuck;
    mode.slip_sign = sign_of(slip);
    return mode;
  }
  const double force_noise = tolerance::acceptable_breach * island.force_scale(point);
  const auto [normal, friction] = island.strained_force(point);
  const bool two_sided = point.law.two_sided;
  const double pressure = two_sided ? std::abs(normal) : std::max(normal, 0.0);
  if (point.normal_row && !two_sided && normal < -force_noise) {
    mode.closed = false;
  } else if (point.stick_row && std::abs(friction) > point.friction_coefficient() * pressure + force_noise) {
    mode = {true, FrictionMode::AtLimit, -sign_of(friction), two_sided ? sign_of(normal) : 1};
  } else if (two_sided && mode.is_saturated() && normal * mode.press_sign < -force_noise) {
    mode.press_sign = -mode.press_sign;
  } else if (mode.friction == FrictionMode::AtLimit && point.tangent_motion(u) * mode.slip_sign < -motion_noise) {
    mode.friction = FrictionMode::Stuck;
  } else {
    return std::nullopt;
  }
  return mode;
}

// Rows that contradict each other are only solved as well as they can be, and a point stays stuck under any strain
// that lies inside its cone of friction.
bool is_strained(const Island& island, std::span<const Vec2> u) {
  return std::ranges::any_of(island.points, [&](const ContactPoint& point) {
    const double excess = point.law.is_soft() ? 0 : point.normal_motion(u);
    return (point.law.two_sided ? std::abs(excess) : -excess) > tolerance::unmet_row * island.motion_scale() ||
           island.is_dragged(point, tolerance::dragged_slip);
  });
}

// Beside a pole of sliding friction, springs find a solution where rigid rows have none.
bool only_springs_can_hold(const Island& island) {
  return !island.has_finite_forces() ||
         (!island.rows().has_dependent_rows() && std::ranges::any_of(island.points, [&](const ContactPoint& point) {
           return point.mode.is_saturated() &&
                  point.mode.press_sign * point.force.normal < -tolerance::unmet_row * island.force_scale(point);
         }));
}

Buffer<ContactMode> modes_of(const Island& island) {
  Buffer<ContactMode> modes(island.points.size());
  std::ranges::transform(island.points, modes.begin(), &ContactPoint::mode);
  return modes;
}

void set_modes(Island& island, const Buffer<ContactMode>& modes) {
  for (std::size_t i = 0; i < modes.size(); ++i) island.points[i].mode = modes[i];
}

// Block principal pivoting: changes every point that breaks its law, for as long as that makes progress. If it fails,
// u is as given and the modes are the best that it saw.
bool pivot_in_blocks(Island& island, std::span<Vec2> u, std::span<const Vec2> given) {
  Buffer<ContactMode> best;
  Buffer<std::pair<ContactPoint*, ContactMode>> pivots;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (int since_progress = 0; since_progress < cap::idle_block_pivots; ++since_progress) {
    island.judge_rank();
    island.solve(u);
    pivots.clear();
    for (ContactPoint& point : island.points) {
      if (const std::optional<ContactMode> mode = better_mode(island, point, u)) pivots.emplace_back(&point, *mode);
    }
    if (pivots.empty() && island.has_finite_forces()) return true;
    island.put_back(given, u);
    if (pivots.empty()) break;
    if (pivots.size() < fewest) {
      fewest = pivots.size();
      best = modes_of(island);
      since_progress = -1;
    }
    for (const auto& [point, mode] : pivots) point->mode = mode;
  }
  set_modes(island, best);
  return false;
}

}  // namespace

// Pivoting in blocks is quick, but may circle. The interior search seldom fails. A path is slow and sure: from nearby
// if it can, and else from all points open.
ModeSearch choose_modes(Island& island, std::span<Vec2> u) {
  const Buffer<Vec2> given = island.share_of(u);
  const Buffer<ContactMode> given_modes = modes_of(island);
  std::optional<Buffer<ContactMode>> strained;
  if (pivot_in_blocks(island, u, given)) {
    if (!is_strained(island, u)) return ModeSearch::Found;
    // Without friction the problem is convex, and there is no other solution to look for.
    const auto is_smooth = [](const ContactMode& mode) { return mode.friction == FrictionMode::Smooth; };
    if (std::ranges::all_of(given_modes, is_smooth)) return ModeSearch::Strained;
    strained = modes_of(island);
    island.put_back(given, u);
  }
  const auto solve_in = [&](const Buffer<ContactMode>& modes) {
    island.put_back(given, u);
    set_modes(island, modes);
    island.judge_rank();
    island.solve(u);
  };
  const Buffer<ContactMode> nearby = modes_of(island);
  if (!strained && approach_modes_from_inside(island, u) && pivot_in_blocks(island, u, given)) {
    if (!is_strained(island, u)) return ModeSearch::Found;
    island.put_back(given, u);
  }
  for (unsigned attempt = 0; attempt < cap::mode_paths; ++attempt) {
    set_modes(island, nearby);
    if (!follow_mode_path(island, u, attempt % 2 == 0 ? PathStart::PresentModes : PathStart::AllOpen, attempt))
      continue;
    // Springs and rigid rows may differ over points that are on the edge of their modes. Either choice will then do.
    const Buffer<ContactMode> found = modes_of(island);
    if (!pivot_in_blocks(island, u, given) || is_strained(island, u)) solve_in(found);
    if (!only_springs_can_hold(island)) {
      if (!is_strained(island, u)) return ModeSearch::Found;
      strained = found;
    }
    island.put_back(given, u);
  }
  if (strained) {
    solve_in(*strained);
    return ModeSearch::Strained;
  }
  set_modes(island, given_modes);
  return ModeSearch::None;
}

}  // namespace fb
