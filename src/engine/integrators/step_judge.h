#pragma once

#include <algorithm>
#include <array>

#include "engine/integrators/integrator.h"
#include "numerics/tolerances.h"

namespace fb {

/// The longest adaptive step, as a share of the time so far.
double longest_share(const System& system);
/// Nothing but gravity, plain springs and rigid links: no mode can change, and no formula run out.
bool has_no_events(const System& system);

/// How much error an adaptive step may have in each node.
class StepJudge {
 public:
  StepJudge(const System& system, double tolerance)
      : tolerance_(tolerance), has_gravitation_(system.has_gravitation()) {
    has_pulses = std::ranges::any_of(system.forces, [](const AppliedForce& force) { return force.law->has_detail(); });
  }

  bool has_pulses = false;
  bool excuses_ringing = false;  ///< an implicit step is allowed all that an explicit one was
  std::vector<double> coming;    ///< the speeds that a pulse will give, by node; empty unless this step needs them
  std::vector<double> noise;     ///< in the velocities, from stiff forces; empty in an explicit step

  /// The error over what is allowed. `error(node)` gives that in its position and velocity, over the step's length, and
  /// `coarse(node)` a lower-order estimate that tempers it.
  template <class Error, class Coarse>
  double error_ratio(const System& system, const Scales& scales, const Step& step, std::span<const Vec2> change,
                     double first_length, const Error& error, const Coarse& coarse) {
    worst_ = 0;
    if (!allow(system, scales, step, change, first_length)) return infinity;
    double fine = 0;
    double rough = 0;
    for (std::size_t node = 0; node < inverse_allowed_.size(); ++node) {
      if (inverse_allowed_[node] == 0) continue;
      const auto squared_ratio = [&](const std::array<Vec2, 2>& estimate) {
        const Vec2 position = inverse_allowed_[node] * estimate[0];
        const Vec2 velocity = (inverse_allowed_[node] * step.length) * estimate[1];
        return std::max(dot(position, position), dot(velocity, velocity));
      };
      const double own = squared_ratio(error(node));
      if (own > fine) worst_ = node;
      fine = std::max(fine, own);
      rough = std::max(rough, squared_ratio(coarse(node)));
    }
    const double ratio = fine == 0 ? 0 : fine / std::sqrt(fine + 0.01 * rough);
    return std::isnan(ratio) || std::isinf(rough) ? infinity : ratio;
  }

  [[nodiscard]] bool reads_the_clock(const System& system) const { return has_pulses || !system.prescribed.empty(); }
  /// Of the node with the largest error.
  [[nodiscard]] Scale worst_scale(const Scales& scales) const { return scales.empty() ? Scale{} : scales[worst_]; }
  /// Whether the step is so short beside the time in which that node moves by its length that the run will never get
  /// anywhere.
  [[nodiscard]] bool is_crawling(const Scales& scales, const Step& step) const {
    const Scale scale = worst_scale(scales);
    return step.length * std::max(1.0, scale.typical_speed() / scale.length) < tolerance::crawling_step;
  }
  /// Throws the RunFailure that names that node, and the largest force on it.
  [[noreturn]] void fail_as_singular(Dynamics& dynamics, const Motion& motion) const;

 private:
  /// False if a speed has grown too large to square, which would excuse any error.
  bool allow(const System& system, const Scales& scales, const Step& step, std::span<const Vec2> change,
             double first_length);

  double tolerance_;
  bool has_gravitation_;
  std::vector<double> top_squared_;  ///< by group
  std::vector<double> inverse_allowed_;
  std::size_t worst_ = 0;
};

}  // namespace fb
