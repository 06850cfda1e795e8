#include "engine/observe/integrals.h"

#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <boost/math/special_functions/legendre.hpp>

#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using Kronrod = boost::math::quadrature::gauss_kronrod<double, 15>;
using Gauss = boost::math::quadrature::gauss<double, 7>;

/// The weight of a point in an integral over (−1, 1), and in two sums that are small where the integral is good.
using Weights = std::array<double, 3>;

struct QuadratureRule {
  std::vector<std::pair<double, Weights>> points;
  std::array<double, 2> allowed{};  ///< the size of those sums, for an integrand of size 1
};

// Its order, 10, is above any integrator's, so it does wherever the forces are as smooth as the motion. The sums are
// the integrand's Legendre coefficients 3 and 4.
QuadratureRule five_point_rule() {
  using Rule = boost::math::quadrature::gauss<double, 5>;
  QuadratureRule rule{.allowed = tolerance::smooth_power};
  for (int point = -2; point <= 2; ++point) {
    const auto index = static_cast<std::size_t>(std::abs(point));
    const double x = std::copysign(Rule::abscissa()[index], point);
    const double weight = Rule::weights()[index];
    rule.points.push_back(
        {x, {weight, 3.5 * weight * boost::math::legendre_p(3, x), 4.5 * weight * boost::math::legendre_p(4, x)}});
  }
  return rule;
}

QuadratureRule fifteen_point_rule() {
  QuadratureRule rule{.allowed = {tolerance::quadrature}};
  for (int point = -7; point <= 7; ++point) {
    const auto index = static_cast<std::size_t>(std::abs(point));
    const double weight = Kronrod::weights()[index];
    rule.points.push_back({std::copysign(Kronrod::abscissa()[index], point),
                           {weight, weight - (index % 2 == 0 ? Gauss::weights()[index / 2] : 0)}});
  }
  return rule;
}

// All the powers are integrated at once, since one evaluation of the dynamics gives them all.
class PowerIntegral {
 public:
  PowerIntegral(Dynamics& dynamics, const Step& step, const Scales& scales, Integrals& integrals)
      : dynamics_(dynamics), step_(step), scales_(scales), integrals_(integrals) {}

  void add(double elapsed) {
    static const QuadratureRule quick = five_point_rule();
    if (sum_by(quick, 0, elapsed)) {
      keep_sums();
    } else {
      add_with_care(0, elapsed, dynamics_.system().solver.tolerance ? 3 : 0);
    }
  }

 private:
  void add_with_care(double from, double to, int splits_left) {
    static const QuadratureRule careful = fifteen_point_rule();
    if (sum_by(careful, from, to) || splits_left == 0) return keep_sums();
    add_with_care(from, (from + to) / 2, splits_left - 1);
    add_with_care((from + to) / 2, to, splits_left - 1);
  }

  /// Whether the rule was good enough.
  bool sum_by(const QuadratureRule& rule, double from, double to) {
    const System& system = dynamics_.system();
    const double half = (to - from) / 2;
    gross_squared_.assign(system.group_count, 0);
    sums_.clear();
    for (const auto& [x, weights] : rule.points) {
      step_.place_all(system, dynamics_.modes(), from + half + half * x, motion_);
      forces_.clear();
      const std::span<const Vec2> accelerations = dynamics_.accelerate(motion_, &forces_);
      sums_.resize(forces_.size() + system.body_count());
      for (std::size_t i = 0; i < sums_.size(); ++i) {
        const std::size_t body = body_of(i);
        const Vec2 force =
            i < forces_.size() ? forces_[i].force : system.nodes[body].mass_at(motion_.time) * accelerations[body];
        const Vec2 velocity = motion_.velocity(body);
        double power = dot(force, velocity);
        double turning_squared = 0;
        if (const std::optional<Turning>& turning = system.nodes[body].turning) {
          const double torque = i < forces_.size()
                                    ? forces_[i].torque
                                    : system.nodes[body].inertia * accelerations[turning->node].x / turning->radius;
          power += torque * turning->spin(motion_);
          turning_squared = std::pow(torque * turning->spin(motion_), 2);
        }
        const double work = half * power;
        for (std::size_t k = 0; k < weights.size(); ++k) sums_[i][k] += weights[k] * work;
        // The rounding error of a body at rest is not worth following.
        const double negligible_speed = tolerance::resting * scales_[body].typical_speed();
        double& gross_squared = gross_squared_[system.nodes[body].group];
        gross_squared = std::max(gross_squared,
                                 turning_squared + dot(force, force) * std::max(dot(velocity, velocity),
                                                                                negligible_speed * negligible_speed));
      }
    }
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const double gross = half * std::sqrt(gross_squared_[system.nodes[body_of(i)].group]);
      if (std::abs(sums_[i][1]) > rule.allowed[0] * gross || std::abs(sums_[i][2]) > rule.allowed[1] * gross)
        return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t body_of(std::size_t sum) const {
    return sum < forces_.size() ? forces_[sum].body : sum - forces_.size();
  }

  void keep_sums() {
    for (std::size_t i = 0; i < forces_.size(); ++i)
      integrals_.work[{forces_[i].body, forces_[i].label}] += sums_[i][0];
    for (std::size_t i = forces_.size(); i < sums_.size(); ++i) integrals_.net_work[i - forces_.size()] += sums_[i][0];
  }

  Dynamics& dynamics_;
  const Step& step_;
  const Scales& scales_;
  Integrals& integrals_;
  Motion motion_;
  std::vector<ForceOnBody> forces_;
  std::vector<double> gross_squared_;  ///< by group: the largest (force × speed)²
  std::vector<Weights> sums_;          ///< of each force, and then of each body's net force
};

void add_work_of_constant_forces(Dynamics& dynamics, const Step& step, double elapsed, Integrals& integrals) {
  std::vector<ForceOnBody> forces;
  dynamics.accelerate(step.start, &forces);
  for (const ForceOnBody& force : forces) {
    const double work = dot(force.force, step.component_at(2 * force.body, elapsed) - step.start.position(force.body));
    integrals.work[{force.body, force.label}] += work;
    integrals.net_work[force.body] += work;
  }
}

// Speed has a kink at each reversal, which quadrature can miss, so the time is split wherever the velocity turns a
// right angle.
template <class Velocity>
double path_between(const Velocity& velocity, double from, double end) {
  double path = 0;
  for (int splits_left = 8; from < end; --splits_left) {
    const Vec2 heading = velocity(from + tolerance::past_a_reversal * (end - from));
    const Signal ahead = [&](double time) { return dot(velocity(time), heading); };
    const double to = splits_left > 0
                          ? first_below(ahead, from + tolerance::past_a_reversal * (end - from), end, 0).value_or(end)
                          : end;
    const auto speed = [&](double x) { return norm(velocity(from + (to - from) * (x + 1) / 2)); };
    path += (to - from) / 2 * Kronrod::integrate(speed, -1.0, 1.0, 8, tolerance::quadrature);
    from = to;
  }
  return path;
}

}  // namespace

void add_work(Dynamics& dynamics, const Step& step, const Scales& scales, double elapsed, Integrals& integrals) {
  if (elapsed <= 0) return;
  if (step.has_constant_forces()) {
    add_work_of_constant_forces(dynamics, step, elapsed, integrals);
  } else {
    PowerIntegral(dynamics, step, scales, integrals).add(elapsed);
  }
}

double path_within(const Dynamics& dynamics, const Step& step, double elapsed, std::size_t body) {
  const Particle& particle = dynamics.system().nodes[body];
  const auto velocity = [&](double time) {
    if (!particle.path || particle.path_order != PathOrder::Position) return step.component_at(2 * body + 1, time);
    return particle.path->first_derivative(step.start.time + time,
                                           particle.path_switches.of(dynamics.modes().switches));
  };
  double path = 0;
  double from = 0;
  for (const double kink : step.kinks_of(body, elapsed))
    path += path_between(velocity, std::exchange(from, kink), kink);
  return path + path_between(velocity, from, elapsed);
}

}  // namespace fb
