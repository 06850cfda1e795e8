#include "engine/solver/mode_path.h"

#include <algorithm>
#include <random>

#include "numerics/tolerances.h"

namespace fb {
namespace {

/// A point's forces, and its motion with the give of its springs counted in. In each mode, two of the four are free.
struct PointState {
  ContactForce force;
  double parting = 0;
  double slip = 0;
  double far_gap = 0;  ///< to the other side of a loose bead's hole
};

/// The edges of a mode. Each has a margin that is linear in the point's state.
enum class Edge { Pressure, Gap, FarGap, Slip, FrictionAhead, FrictionBehind };
constexpr std::array all_edges{Edge::Pressure, Edge::Gap,           Edge::FarGap,
                               Edge::Slip,     Edge::FrictionAhead, Edge::FrictionBehind};

// From all points open, a rough bead starts loose on its wire, as two one-sided contacts that close in on it.
bool is_loose(const ContactPoint& point, PathStart start) {
  return start == PathStart::AllOpen && point.law.two_sided && point.mode.friction != FrictionMode::Smooth;
}

bool has_edge(const ContactPoint& point, Edge edge) {
  const ContactMode& mode = point.mode;
  const bool is_stuck = mode.friction == FrictionMode::Stuck;
  switch (edge) {
    case Edge::Gap: return !mode.closed && !point.law.is_soft();
    case Edge::FarGap: return !mode.closed && point.law.two_sided;
    case Edge::Pressure:
      return mode.closed && !point.law.is_soft() && !is_stuck && (!point.law.two_sided || mode.is_saturated());
    case Edge::Slip: return mode.closed && mode.friction == FrictionMode::AtLimit;
    case Edge::FrictionAhead:
    case Edge::FrictionBehind: break;
  }
  return mode.closed && is_stuck;
}

double edge_margin(const ContactPoint& point, Edge edge, const PointState& state) {
  const double pressure = point.mode.press_sign * state.force.normal;
  switch (edge) {
    case Edge::Gap: return point.mode.press_sign * state.parting;
    case Edge::FarGap: return state.far_gap;
    case Edge::Pressure: return pressure;
    case Edge::Slip: return point.mode.slip_sign * state.slip;
    case Edge::FrictionAhead: return point.friction_coefficient() * pressure + state.force.friction;
    case Edge::FrictionBehind: break;
  }
  return point.friction_coefficient() * pressure - state.force.friction;
}

// Returns the edge of the new mode that it has come in by.
Edge cross_edge(ContactPoint& point, Edge edge, double slip, PathStart start) {
  ContactMode& mode = point.mode;
  switch (edge) {
    case Edge::FarGap: mode.press_sign = -mode.press_sign; [[fallthrough]];
    case Edge::Gap:
      mode.closed = true;
      if (mode.is_at_rest()) mode = {true, FrictionMode::AtLimit, slip < 0 ? -1.0 : 1.0, mode.press_sign};
      return Edge::Pressure;
    case Edge::Pressure:
      mode.closed = point.law.two_sided && !is_loose(point, start);
      if (mode.closed) mode.press_sign = -mode.press_sign;
      return mode.closed ? Edge::Pressure : Edge::Gap;
    case Edge::Slip:
      mode.friction = FrictionMode::Stuck;
      return mode.slip_sign > 0 ? Edge::FrictionAhead : Edge::FrictionBehind;
    case Edge::FrictionAhead:
    case Edge::FrictionBehind: break;
  }
  mode.friction = FrictionMode::AtLimit;
  mode.slip_sign = edge == Edge::FrictionAhead ? 1 : -1;
  return Edge::Slip;
}

class ModePath {
 public:
  ModePath(Island& island, std::span<const Vec2> u, PathStart start, unsigned seed)
      : island_(island), points_(island.points), given_(u), start_(start), dice_(seed + 1), offsets_(points_.size()) {
    for (const ContactPoint& point : points_) biases_.push_back({point.rows.normal_bias, point.rows.tangent_bias});
  }
  ModePath(const ModePath&) = delete;
  ModePath& operator=(const ModePath&) = delete;
  ~ModePath() {
    set_biases(0);
    for (ContactPoint& point : points_) point.mode.closed = point.mode.closed || point.law.two_sided;
  }

  bool follow() {
    if (!choose_offsets()) return false;
    double s = 1;
    std::optional<Crossing> entry;
    const std::size_t for_each_point =
        start_ == PathStart::AllOpen ? cap::pivots_for_each_point : cap::nearby_pivots_for_each_point;
    for (std::size_t pivot = 0; pivot < for_each_point * (points_.size() + 4); ++pivot) {
      solve_at(0, at_zero_);
      solve_at(1, at_one_);
      if (!island_.has_finite_forces()) return false;
      // The path goes on into the new mode, even if that takes s back up.
      const double heading = entry && slope(entry->point, entry->edge) > 0 ? 1 : -1;
      const std::optional<Crossing> exit = first_exit(s, heading, entry);
      if (heading < 0 && (!exit || exit->s < tolerance::end_of_mode_path)) return true;
      if (!exit && start_ == PathStart::AllOpen) mark_wedge();
      if (!exit || (start_ == PathStart::PresentModes && exit->s > cap::longest_detour)) return false;
      s = exit->s;
      const double slip = std::lerp(at_zero_[exit->point].slip, at_one_[exit->point].slip, s);
      entry = {exit->point, cross_edge(points_[exit->point], exit->edge, slip, start_), s};
    }
    return false;
  }

 private:
  struct Biases {
    double normal = 0;
    double tangent = 0;
  };
  struct Crossing {
    std::size_t point = 0;
    Edge edge = Edge::Gap;
    double s = 0;
  };

  // From 1 to 2. Not a standard distribution, whose numbers differ between libraries.
  double uneven() { return 1 + static_cast<double>(dice_()) / std::minstd_rand::max(); }

  void set_biases(double s) {
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const double side = is_loose(points_[i], start_) ? points_[i].mode.press_sign : 1;
      points_[i].rows.normal_bias = biases_[i].normal + s * side * offsets_[i].normal;
      points_[i].rows.tangent_bias = biases_[i].tangent + s * offsets_[i].tangent;
    }
  }

  void solve_at(double s, std::vector<PointState>& states) {
    set_biases(s);
    u_.assign(given_.begin(), given_.end());
    island_.solve(u_, Pushes::All, Holding::Springs);
    states.clear();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      PointState& state = states.emplace_back(state_of(points_[i], points_[i].force));
      state.far_gap = 2 * s * offsets_[i].normal - points_[i].mode.press_sign * state.parting;
    }
  }

  [[nodiscard]] PointState state_of(const ContactPoint& point, ContactForce force) const {
    const double give = island_.rows().compliance();
    return {force, point.normal_motion(u_) + give * force.normal, point.tangent_motion(u_) + give * force.friction};
  }

  // The state nearest to `state` that is inside the point's mode by a little. The little is uneven, so that no two
  // modes end together.
  PointState inside_mode(const ContactPoint& point, const PointState& state, double motion) {
    const ContactMode& mode = point.mode;
    if (!mode.closed) return {{}, std::max(state.parting, 0.0) + uneven() * motion, state.slip};
    const double mobility = point.mobility(island_.system());
    const double little_force = mobility > 0 ? uneven() * motion / mobility : 0;
    PointState inside{state.force};
    if (!point.law.is_soft() && (!point.law.two_sided || mode.friction != FrictionMode::Smooth))
      inside.force.normal = mode.press_sign * (std::max(mode.press_sign * state.force.normal, 0.0) + little_force);
    if (mode.friction == FrictionMode::Stuck) {
      const double limit =
          point.friction_coefficient() * std::abs(inside.force.normal) * (1 - uneven() * tolerance::inside_a_mode);
      inside.force.friction = std::clamp(state.force.friction, -limit, limit);
    } else {
      inside.force.friction = point.friction_per_normal() * inside.force.normal;
      inside.slip = mode.slip_sign * (std::max(mode.slip_sign * state.slip, 0.0) + uneven() * motion);
    }
    return inside;
  }

  // Picks a state inside every mode. The offsets are what the equations lack there.
  bool choose_offsets() {
    for (ContactPoint& point : points_) {
      const bool can_open = (!point.law.two_sided && !point.law.is_soft()) || is_loose(point, start_);
      if (start_ == PathStart::AllOpen && can_open) point.mode.closed = false;
    }
    solve_at(0, at_zero_);
    if (!island_.has_finite_forces()) return false;
    double motion = island_.motion_scale();
    for (const Biases& bias : biases_) motion = std::max(motion, std::abs(bias.normal));
    std::vector<PointState> inside;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      ContactPoint& point = points_[i];
      if (point.law.two_sided && point.stick_row) point.mode.press_sign = point.force.normal < 0 ? -1 : 1;
      inside.push_back(
          inside_mode(point, at_zero_[i], (start_ == PathStart::AllOpen ? 1 : tolerance::inside_a_mode) * motion));
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const ContactForce& solved = points_[i].force;
      points_[i].push(island_.system(),
                      {inside[i].force.normal - solved.normal, inside[i].force.friction - solved.friction}, u_);
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const PointState reached = state_of(points_[i], inside[i].force);
      offsets_[i] = {inside[i].parting - reached.parting, inside[i].slip - reached.slip};
      if (!points_[i].mode.closed) offsets_[i].tangent = 0;
      if (is_loose(points_[i], start_)) offsets_[i].normal = std::abs(reached.parting) + uneven() * motion;
    }
    return true;
  }

  // A path that has no end runs off along a set of forces that balance each other.
  void mark_wedge() {
    const auto growth = [&](std::size_t i) { return std::abs(at_one_[i].force.normal - at_zero_[i].force.normal); };
    double largest = 0;
    for (std::size_t i = 0; i < points_.size(); ++i) largest = std::max(largest, growth(i));
    for (std::size_t i = 0; i < points_.size(); ++i)
      points_[i].is_in_a_wedge = growth(i) > tolerance::wedge_share * largest;
  }

  [[nodiscard]] double slope(std::size_t i, Edge edge) const {
    return edge_margin(points_[i], edge, at_one_[i]) - edge_margin(points_[i], edge, at_zero_[i]);
  }

  [[nodiscard]] std::optional<Crossing> first_exit(double s, double heading,
                                                   const std::optional<Crossing>& entry) const {
    std::optional<Crossing> first;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      for (const Edge edge : all_edges) {
        if (!has_edge(points_[i], edge) || (entry && entry->point == i && entry->edge == edge)) continue;
        const double rise = slope(i, edge);
        if (!(heading * rise < 0)) continue;
        const double root = -edge_margin(points_[i], edge, at_zero_[i]) / rise;
        if (!first || heading * root < heading * first->s) first = {i, edge, root};
      }
    }
    if (first && heading * first->s < heading * s) first->s = s;
    return first;
  }

  Island& island_;
  Buffer<ContactPoint>& points_;
  std::span<const Vec2> given_;
  PathStart start_;
  std::minstd_rand dice_;
  std::vector<Biases> biases_;
  std::vector<Biases> offsets_;
  std::vector<Vec2> u_;
  std::vector<PointState> at_zero_;
  std::vector<PointState> at_one_;
};

}  // namespace

bool follow_mode_path(Island& island, std::span<const Vec2> u, PathStart start, unsigned seed) {
  return ModePath(island, u, start, seed).follow();
}

}  // namespace fb
