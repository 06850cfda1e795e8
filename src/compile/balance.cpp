#include "compile/balance.h"
#include <Eigen/Eigenvalues>
#include "engine/dynamics/projection.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Coordinates are √m x, so that mass drops out.
class Balancer {
 public:
  Balancer(const System& system, RunState& state) : system_(system), state_(state), dynamics_(system, QuickPaths::Off) {
    for (std::size_t node = 0; node < state.motion.size(); ++node) {
      if (!system.is_free(node)) continue;
      coordinates_.push_back({node, &Vec2::x, std::sqrt(system.nodes[node].mass)});
      if (!system.nodes[node].is_angle) coordinates_.push_back({node, &Vec2::y, std::sqrt(system.nodes[node].mass)});
      usual_stiffness_ = std::max(usual_stiffness_, state.scales[node].acceleration / state.scales[node].length);
    }
  }

  Balance run() {
    const Motion given = state_.motion;
    double last_move = infinity;
    for (int step = 0; step < cap::balancing_steps; ++step) {
      dynamics_.adopt(state_.modes, state_.motion);
      const MatrixXd ways = allowed_ways();
      if (ways.cols() == 0) return Balance::Found;
      const Eigen::SelfAdjointEigenSolver<MatrixXd> stiffness(stiffness_along(ways));
      const VectorXd& rates = stiffness.eigenvalues();
      const MatrixXd modes = ways * stiffness.eigenvectors();
      const double neutral = tolerance::neutral_stiffness * std::max(rates.cwiseAbs().maxCoeff(), usual_stiffness_);
      if (rates[0] < -neutral) return push_off(modes.col(0));
      const VectorXd pull = modes.transpose() * accelerations_in(state_.motion);
      const VectorXd move = modes * (rates.array() > neutral).select(pull.cwiseQuotient(rates), 0);
      const double size = share_of(move);
      if (!(size < tolerance::longest_settling_move)) break;
      state_.motion = moved(move);
      if (size >= last_move || size < tolerance::rounding_gap) {
        // With stiff springs, the last bit of a position leaves a force.
        const bool is_balanced = imbalance_of(system_, state_) <
                                 (size < tolerance::balanced ? tolerance::nearly_balanced / 100 : tolerance::balanced);
        if (is_balanced) return Balance::Found;
        break;
      }
      last_move = size;
    }
    if (imbalance_of(system_, state_) < tolerance::balanced) return Balance::Found;
    state_.motion = given;
    return Balance::TooFar;
  }

 private:
  struct Coordinate {
    std::size_t node = 0;
    double Vec2::*axis = nullptr;
    double weight = 1;
  };

  [[nodiscard]] const Coordinate& coordinate(Index index) const {
    return coordinates_[static_cast<std::size_t>(index)];
  }

  template <class Read>
  [[nodiscard]] VectorXd gathered(const Read& of_node) const {
    VectorXd all(std::ssize(coordinates_));
    for (Index i = 0; i < all.size(); ++i)
      all[i] = coordinate(i).weight * (of_node(coordinate(i).node).*coordinate(i).axis);
    return all;
  }

  VectorXd accelerations_in(const Motion& motion) {
    const std::span<const Vec2> found = dynamics_.accelerate(motion);
    return gathered([&](std::size_t node) { return found[node]; });
  }

  /// The farthest that it takes any node, in that node's lengths.
  [[nodiscard]] double share_of(const VectorXd& move) const {
    double share = 0;
    for (Index i = 0; i < move.size(); ++i)
      share = std::max(share, std::abs(move[i]) / coordinate(i).weight / state_.scales[coordinate(i).node].length);
    return share;
  }

  Motion moved(const VectorXd& move) {
    Motion motion = state_.motion;
    for (Index i = 0; i < move.size(); ++i)
      motion.position(coordinate(i).node).*coordinate(i).axis += move[i] / coordinate(i).weight;
    dynamics_.remove_drift(state_.scales, motion);
    return motion;
  }

  // Matching velocities projects onto them, so they are that projection's eigenvectors of value 1.
  [[nodiscard]] MatrixXd allowed_ways() const {
    const Index count = std::ssize(coordinates_);
    if (count == 0) return {};
    MatrixXd projection(count, count);
    for (Index i = 0; i < count; ++i) {
      Motion motion = state_.motion;
      motion.velocity(coordinate(i).node).*coordinate(i).axis = 1 / coordinate(i).weight;
      match_velocities(system_, state_.modes.contacts, motion);
      projection.col(i) = gathered([&](std::size_t node) { return motion.velocity(node); });
    }
    const Eigen::SelfAdjointEigenSolver<MatrixXd> solved(projection);
    return solved.eigenvectors().rightCols((solved.eigenvalues().array() > 0.5).count());
  }

  MatrixXd stiffness_along(const MatrixXd& ways) {
    MatrixXd stiffness(ways.cols(), ways.cols());
    for (Index i = 0; i < ways.cols(); ++i) {
      const double probe = tolerance::stiffness_probe / share_of(ways.col(i));
      stiffness.col(i) =
          ways.transpose() *
          (accelerations_in(moved(-probe * ways.col(i))) - accelerations_in(moved(probe * ways.col(i)))) / (2 * probe);
    }
    return (stiffness + stiffness.transpose()) / 2;
  }

  Balance push_off(const VectorXd& way) {
    Index largest = 0;
    way.cwiseAbs().maxCoeff(&largest);
    const double lean = way.dot(accelerations_in(state_.motion));
    const bool leans = imbalance_of(system_, state_) > tolerance::balanced;
    state_.motion =
        moved(std::copysign(tolerance::push_off_balance / share_of(way), leans ? lean : way[largest]) * way);
    return leans ? Balance::TooFar : Balance::Unstable;
  }

  const System& system_;
  RunState& state_;
  Dynamics dynamics_;
  std::vector<Coordinate> coordinates_;
  double usual_stiffness_ = 0;
};

}  // namespace

double imbalance_of(const System& system, const RunState& state) {
  Dynamics dynamics(system, QuickPaths::Off);
  dynamics.adopt(state.modes, state.motion);
  const std::span<const Vec2> accelerations = dynamics.accelerate(state.motion);
  double worst = 0;
  for (std::size_t node = 0; node < accelerations.size(); ++node) {
    if (!is_finite(accelerations[node])) return infinity;
    if (state.scales[node].acceleration > 0)
      worst = std::max(worst, norm(accelerations[node]) / state.scales[node].acceleration);
  }
  return worst;
}

Balance find_balance(const System& system, RunState& state) { return Balancer(system, state).run(); }

}  // namespace fb
