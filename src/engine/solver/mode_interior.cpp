#include "engine/solver/mode_interior.h"

#include <Eigen/Core>
#include <algorithm>

#include "numerics/tolerances.h"

namespace fb {
namespace {

/// Each law is a force x and a motion y, both at least zero, of which one is zero:
///   N and the parting;    μN + f and the slip ahead;    μN − f and the slip behind.
/// Here all are positive, and Newton's method takes each product x·y toward zero together. Forces are multiplied by
/// their point's mobility, and both are divided by the largest approach, so that all are near 1 at first.
class InteriorSearch {
 public:
  InteriorSearch(Island& island, std::span<const Vec2> u, double approach) : rows_(island.rows_to_vary()) {
    std::vector<Vec2> pushed(u.begin(), u.end());
    Eigen::Index count = 0;
    for (ContactPoint& point : island.points) {
      const double mobility = point.mobility(island.system());
      if (point.law.two_sided || mobility == 0) continue;
      const double friction = point.mode.is_at_rest() ? point.friction_coefficient() : 0;
      const double tilt = point.mode.is_at_rest() ? 0 : point.friction_per_normal();
      sides_.push_back({&point, island.row_of(point) / 2, count, mobility, friction});
      count += friction > 0 ? 3 : 1;
      rows_.modes[sides_.back().block] = {Pair{1, friction > 0 ? 1.0 : 0.0}, tilt};
      point.push(island.system(), {approach / mobility, tilt * approach / mobility}, pushed);
    }
    give_.assign(rows_.modes.size(), Pair{rows_.compliance(), rows_.compliance()});
    unmet_.resize(rows_.modes.size());
    for (const ContactPoint& point : island.points) {
      const std::size_t row = island.row_of(point);
      if (point.law.two_sided) unmet_[row / 2][row % 2] = point.normal_motion(pushed) / approach;
    }
    x_.setOnes(count);
    y_.setConstant(count, tolerance::interior_start);
    dx_.resize(count);
    for (const auto& [point, block, first, mobility, friction] : sides_) {
      unmet_[block] = Pair{point->normal_motion(pushed) / approach + rows_.compliance() / mobility - y_[first],
                           friction > 0 ? point->tangent_motion(pushed) / approach : 0};
      if (friction == 0) continue;
      x_.segment<2>(first + 1) *= friction;
      y_.segment<2>(first + 1) /= friction;
    }
  }

  bool run() {
    for (int round = 0; round < cap::interior_rounds && !sides_.empty(); ++round) {
      per_x_ = x_.inverse();
      per_y_ = y_.inverse();
      slope_ = y_ * per_x_;
      if (!factor()) return false;
      // A first step aims at zero. How far it gets says where the second should aim.
      aim_ = -y_;
      const double reach = std::min(find_step(), 1.0);
      const double product = mean_product(0);
      if (product < tolerance::interior_end) return read_modes();
      const double share = std::min(mean_product(reach) / product, 1.0);
      aim_ += (share * share * share * product - dx_ * dy_) * per_x_;
      const double length = std::min(tolerance::way_to_the_edge * find_step(), 1.0);
      if (!(length > 0)) return false;
      x_ += length * dx_;
      y_ += length * dy_;
      for (Pair& each : unmet_) each = each * (1 - length);
    }
    return false;
  }

 private:
  /// A one-sided point.
  struct Side {
    ContactPoint* point;
    std::size_t block;
    Eigen::Index first;  ///< of its laws
    double mobility;
    double friction;  ///< μ, or 0 if friction is not among the unknowns
  };

  // After a share of the step. Eigen's sums would give other digits on other processors.
  [[nodiscard]] double mean_product(double share) const {
    double sum = 0;
    for (Eigen::Index law = 0; law < x_.size(); ++law)
      sum += (x_[law] + share * dx_[law]) * (y_[law] + share * dy_[law]);
    return sum / static_cast<double>(x_.size());
  }

  // With dy = aim − slope·dx, each law is a spring on its row. Those of friction also tilt the normal force.
  bool factor() {
    for (const auto& [point, block, first, mobility, friction] : sides_) {
      const double of_both = friction > 0 ? slope_[first + 1] + slope_[first + 2] : 0;
      give_[block] = Pair{slope_[first], of_both} * mobility + Pair{rows_.compliance(), rows_.compliance()};
      if (friction > 0)
        rows_.modes[block].tilt = friction * (slope_[first + 2] - slope_[first + 1]) * mobility / give_[block][1];
    }
    return rows_.factor_with(give_);
  }

  // Gives the share of the step at which the first unknown would reach zero.
  double find_step() {
    change_.resize(unmet_.size());
    std::ranges::transform(unmet_, change_.begin(), [](Pair each) { return Pair{} - each; });
    for (const Side& side : sides_)
      change_[side.block] +=
          Pair{aim_[side.first], side.friction > 0 ? aim_[side.first + 1] - aim_[side.first + 2] : 0};
    rows_.find_multipliers(change_);
    for (const auto& [point, block, first, mobility, friction] : sides_) {
      const double normal = dx_[first] = mobility * change_[block][0];
      if (friction == 0) continue;
      const double along = mobility * change_[block][1] + rows_.modes[block].tilt * normal;
      dx_[first + 1] = friction * normal + along;
      dx_[first + 2] = friction * normal - along;
    }
    dy_ = aim_ - slope_ * dx_;
    const double steepest = (dx_ * per_x_).min(dy_ * per_y_).minCoeff();
    return steepest >= 0 ? infinity : -1 / steepest;
  }

  // Both of a pair may be tiny by now, but only one is still falling by its whole size.
  bool read_modes() {
    const auto keeps_its_force = [&](Eigen::Index law) { return dx_[law] * per_x_[law] > dy_[law] * per_y_[law]; };
    for (const auto& [point, block, first, mobility, friction] : sides_) {
      point->mode.closed = keeps_its_force(first);
      if (friction == 0) continue;
      const bool is_ahead = x_[first + 1] < x_[first + 2];
      point->mode.friction = keeps_its_force(first + (is_ahead ? 1 : 2)) ? FrictionMode::Stuck : FrictionMode::AtLimit;
      point->mode.slip_sign = is_ahead ? 1 : -1;
    }
    return true;
  }

  RowSolver& rows_;
  Buffer<Side> sides_;
  Buffer<Pair> unmet_;  ///< by block: the motion that the forces give, less y
  Buffer<Pair> give_;
  Buffer<Pair> change_;
  Eigen::ArrayXd x_, y_, dx_, dy_, per_x_, per_y_, slope_, aim_;
};

}  // namespace

bool approach_modes_from_inside(Island& island, std::span<const Vec2> u) {
  double approach = 0;
  for (const ContactPoint& point : island.points) {
    if (point.law.is_soft() || (point.law.two_sided && point.mode.friction != FrictionMode::Smooth)) return false;
    const double motion = point.normal_motion(u);
    approach = std::max(approach, point.law.two_sided ? std::abs(motion) : -motion);
  }
  return approach > 0 && InteriorSearch(island, u, approach).run();
}

}  // namespace fb
