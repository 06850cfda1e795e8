#include <algorithm>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <boost/math/special_functions/legendre.hpp>
#include "engine/collision/shape_pairs.h"
#include "engine/observe/integrals.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using KronrodRule = boost::math::quadrature::gauss_kronrod<double, 15>;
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
    const double weight = KronrodRule::weights()[index];
    rule.points.push_back({std::copysign(KronrodRule::abscissa()[index], point),
                           {weight, weight - (index % 2 == 0 ? Gauss::weights()[index / 2] : 0)}});
  }
  return rule;
}

// All are integrated at once, since one evaluation of the dynamics gives them all.
class ForceIntegral {
 public:
  ForceIntegral(Dynamics& dynamics, const Step& step, const Scales& scales, Integrals& integrals)
      : dynamics_(dynamics), system_(dynamics.system()), step_(step), scales_(scales), integrals_(integrals) {}

  void add(double elapsed) {
    static const QuadratureRule quick = five_point_rule();
    if (sum_by(quick, 0, elapsed)) {
      keep_sums();
    } else {
      add_with_care(0, elapsed, system_.solver.tolerance ? 3 : 0);
    }
    // What soft contacts store has a kink where they part, so it is taken whole.
    const std::vector<Contact>& contacts = dynamics_.modes().contacts;
    if (!integrals_.heat || std::ranges::none_of(contacts, &ContactLaw::is_soft, &Contact::law)) return;
    step_.place_all(system_, dynamics_.modes(), elapsed, motion_);
    *integrals_.heat += soft_energy(system_, contacts, step_.start) - soft_energy(system_, contacts, motion_);
  }

 private:
  /// Of one force, or of a body's net force.
  struct Sums {
    Weights work{};
    Weights x{};
    Weights y{};
  };
  /// The squares of the largest in a group.
  struct Gross {
    double power = 0;
    double force = 0;
  };

  static void add_to(Weights& sums, const Weights& weights, double value) {
    for (std::size_t k = 0; k < weights.size(); ++k) sums[k] += weights[k] * value;
  }

  void add_with_care(double from, double to, int splits_left) {
    static const QuadratureRule careful = fifteen_point_rule();
    if (sum_by(careful, from, to) || splits_left == 0) return keep_sums();
    add_with_care(from, (from + to) / 2, splits_left - 1);
    add_with_care((from + to) / 2, to, splits_left - 1);
  }

  /// Whether the rule was good enough.
  bool sum_by(const QuadratureRule& rule, double from, double to) {
    const double half = (to - from) / 2;
    gross_.assign(system_.group_count, {});
    sums_.clear();
    heat_ = {};
    for (const auto& [x, weights] : rule.points) {
      step_.place_all(system_, dynamics_.modes(), from + half + half * x, motion_);
      add_point({half * weights[0], half * weights[1], half * weights[2]});
    }
    const auto is_good = [&](const Weights& sums, double gross_squared) {
      const double gross = half * std::sqrt(gross_squared);
      return !(std::abs(sums[1]) > rule.allowed[0] * gross || std::abs(sums[2]) > rule.allowed[1] * gross);
    };
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const Gross& gross = gross_[system_.nodes[body_of(i)].group];
      if (!is_good(sums_[i].work, gross.power) || !is_good(sums_[i].x, gross.force) ||
          !is_good(sums_[i].y, gross.force))
        return false;
    }
    return gross_.empty() || is_good(heat_, std::ranges::max(gross_, {}, &Gross::power).power);
  }

  void add_point(const Weights& weights) {
    forces_.clear();
    const std::span<const Vec2> accelerations = dynamics_.accelerate(motion_, &forces_);
    if (integrals_.heat) add_to(heat_, weights, dynamics_.dissipation(motion_));
    sums_.resize(forces_.size() + system_.body_count());
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const std::size_t body = body_of(i);
      const Particle& node = system_.nodes[body];
      const Vec2 force = i < forces_.size() ? forces_[i].force : node.mass_at(motion_.time) * accelerations[body];
      const Vec2 velocity = motion_.velocity(body);
      double turning_power = 0;
      if (node.turning) {
        const double torque = i < forces_.size()
                                  ? forces_[i].torque
                                  : node.inertia * accelerations[node.turning->node].x / node.turning->radius;
        turning_power = torque * node.turning->spin(motion_);
      }
      add_to(sums_[i].work, weights, dot(force, velocity) + turning_power);
      // The rounding error of a body at rest is not worth following.
      const double negligible_speed = tolerance::resting * scales_[body].typical_speed();
      Gross& gross = gross_[node.group];
      gross.power = std::max(
          gross.power, turning_power * turning_power +
                           dot(force, force) * std::max(dot(velocity, velocity), negligible_speed * negligible_speed));
      if (integrals_.net_impulse.empty()) continue;
      add_to(sums_[i].x, weights, force.x);
      add_to(sums_[i].y, weights, force.y);
      gross.force = std::max(gross.force, dot(force, force));
    }
  }

  [[nodiscard]] std::size_t body_of(std::size_t sum) const {
    return sum < forces_.size() ? forces_[sum].body : sum - forces_.size();
  }

  void keep_sums() {
    if (integrals_.heat) *integrals_.heat += heat_[0];
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const bool is_net = i >= forces_.size();
      if (!integrals_.net_work.empty())
        (is_net ? integrals_.net_work[body_of(i)] : integrals_.work[forces_[i].origin()]) += sums_[i].work[0];
      if (!integrals_.net_impulse.empty())
        (is_net ? integrals_.net_impulse[body_of(i)] : integrals_.impulse[forces_[i].origin()]) +=
            {sums_[i].x[0], sums_[i].y[0]};
    }
  }

  Dynamics& dynamics_;
  const System& system_;
  const Step& step_;
  const Scales& scales_;
  Integrals& integrals_;
  Motion motion_;
  std::vector<ForceOnBody> forces_;
  std::vector<Gross> gross_;  ///< by group
  std::vector<Sums> sums_;    ///< of each force, and then of each body's net force
  Weights heat_{};
};

}  // namespace

void add_force_integrals(Dynamics& dynamics, const Step& step, const Scales& scales, double elapsed,
                         Integrals& integrals) {
  if (elapsed <= 0 || !integrals.needs_forces()) return;
  if (step.flight) {
    add_flight_integrals(dynamics.system(), step, scales, elapsed, integrals);
  } else {
    ForceIntegral(dynamics, step, scales, integrals).add(elapsed);
  }
}

}  // namespace fb
