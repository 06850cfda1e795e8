#include "engine/observe/integrals.h"

#include <boost/math/quadrature/gauss_kronrod.hpp>

#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using Kronrod = boost::math::quadrature::gauss_kronrod<double, 15>;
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

void add_contact_impulses(const System& system, std::span<const Contact> contacts,
                          std::span<const ContactForce> impulses, const Motion& motion, Integrals& integrals) {
  if (integrals.net_impulse.empty()) return;
  std::vector<ForceOnBody> pushes;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (impulses[i].normal != 0 || impulses[i].friction != 0)
      list_pushes(system, contacts[i], measured(system, contacts[i], motion), impulses[i], pushes);
  }
  for (const ForceOnBody& push : pushes) integrals.impulse[push.origin()] += push.force;
}

double work_of_paths(const System& system, std::span<const Contact> contacts, std::span<const ContactForce> impulses,
                     const Motion& motion) {
  double work = 0;
  for (std::size_t i = 0; i < contacts.size() && !system.prescribed.empty(); ++i) {
    const ContactRows rows = measured(system, contacts[i], motion);
    for (const Term& term : rows.terms) {
      if (system.nodes[term.node].path)
        work -= dot(impulses[i].normal * term.normal + impulses[i].friction * term.tangent, motion.velocity(term.node));
    }
  }
  return work;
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
