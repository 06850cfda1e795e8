#include "engine/observe/integrals.h"

#include <boost/math/quadrature/gauss_kronrod.hpp>

#include "engine/stepping/crossing.h"

namespace fb {
namespace {

using Kronrod = boost::math::quadrature::gauss_kronrod<double, 15>;
using Gauss = boost::math::quadrature::gauss<double, 7>;

// The 15-point rule is far more accurate than its difference from the 7-point rule.
constexpr double quadrature_tolerance = 1e-9;

// Gauss–Kronrod for all the powers at once, since one evaluation of the dynamics gives them all.
void integrate_power(Dynamics& dynamics, const Step& step, double from, double to, int splits_left,
                     Integrals& integrals) {
  const System& system = dynamics.system();
  const double half = (to - from) / 2;
  Motion motion;
  std::vector<ForceOnBody> forces;
  std::vector<double> fine;
  std::vector<double> coarse;
  double gross = 0;
  for (int point = -7; point <= 7; ++point) {
    const auto index = static_cast<std::size_t>(std::abs(point));
    step.place_all(system, dynamics.modes(), from + half + std::copysign(half * Kronrod::abscissa()[index], point),
                   motion);
    forces.clear();
    const std::span<const Vec2> accelerations = dynamics.accelerate(motion, &forces);
    fine.resize(forces.size() + system.body_count());
    coarse.resize(fine.size());
    for (std::size_t i = 0; i < fine.size(); ++i) {
      const std::size_t body = i < forces.size() ? forces[i].body : i - forces.size();
      const Vec2 force = i < forces.size() ? forces[i].force : system.nodes[body].mass * accelerations[body];
      const double work = half * dot(force, motion.velocity(body));
      fine[i] += Kronrod::weights()[index] * work;
      if (index % 2 == 0) coarse[i] += Gauss::weights()[index / 2] * work;
      gross = std::max(gross, half * norm(force) * norm(motion.velocity(body)));
    }
  }
  for (std::size_t i = 0; i < fine.size() && splits_left > 0; ++i) {
    if (std::abs(fine[i] - coarse[i]) <= quadrature_tolerance * gross) continue;
    integrate_power(dynamics, step, from, from + half, splits_left - 1, integrals);
    integrate_power(dynamics, step, from + half, to, splits_left - 1, integrals);
    return;
  }
  for (std::size_t i = 0; i < forces.size(); ++i) integrals.work[{forces[i].body, forces[i].label}] += fine[i];
  for (std::size_t body = 0; body < system.body_count(); ++body) integrals.net_work[body] += fine[forces.size() + body];
}

// In a flight every force is constant.
void add_work_of_flight(Dynamics& dynamics, const Step& step, double elapsed, Integrals& integrals) {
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
    const Vec2 heading = velocity(from + 1e-6 * (end - from));
    const Signal ahead = [&](double time) { return dot(velocity(time), heading); };
    const double to = splits_left > 0 ? first_below(ahead, from + 1e-6 * (end - from), end, 0).value_or(end) : end;
    const auto speed = [&](double x) { return norm(velocity(from + (to - from) * (x + 1) / 2)); };
    path += (to - from) / 2 * Kronrod::integrate(speed, -1.0, 1.0, 8, quadrature_tolerance);
    from = to;
  }
  return path;
}

}  // namespace

void add_work(Dynamics& dynamics, const Step& step, double elapsed, Integrals& integrals) {
  if (elapsed <= 0) return;
  if (step.flight) {
    add_work_of_flight(dynamics, step, elapsed, integrals);
  } else {
    integrate_power(dynamics, step, 0, elapsed, dynamics.system().solver.tolerance ? 3 : 0, integrals);
  }
}

double path_within(const Dynamics& dynamics, const Step& step, double elapsed, std::size_t body) {
  if (step.flight) {
    double path = 0;
    const std::span<const Parabola> arcs = step.flight->arcs_of(body);
    for (std::size_t i = 0; i < arcs.size(); ++i) {
      const double end = i + 1 < arcs.size() ? std::min(elapsed, arcs[i + 1].begins) : elapsed;
      path += path_between([&](double time) { return arcs[i].velocity_at(time); }, arcs[i].begins, end);
    }
    return path;
  }
  const Particle& particle = dynamics.system().nodes[body];
  const auto velocity = [&](double time) {
    if (!particle.path) return step.component_at(2 * body + 1, time);
    return particle.path->first_derivative(step.start.time + time,
                                           particle.path_switches.of(dynamics.modes().switches));
  };
  return path_between(velocity, 0, elapsed);
}

}  // namespace fb
