#include <memory>

#include "entry.h"

extern "C" {
#include <rebound.h>
}

namespace bench {
namespace {

using Rebound = std::unique_ptr<reb_simulation, decltype(&reb_simulation_free)>;

Rebound rebound_with(const Frame& bodies, double first_mass, double other_mass) {
  Rebound simulation(reb_simulation_create(), reb_simulation_free);
  for (const Body& body : bodies) {
    const double mass = simulation->N == 0 ? first_mass : other_mass;
    reb_simulation_add(simulation.get(), {.x = body.x, .y = body.y, .vx = body.vx, .vy = body.vy, .m = mass});
  }
  return simulation;
}

Frame frame_of(const Rebound& simulation) {
  Frame frame;
  for (std::size_t i = 0; i < simulation->N; ++i) {
    const reb_particle& particle = simulation->particles[i];
    frame.push_back({particle.x, particle.y, particle.vx, particle.vy});
  }
  return frame;
}

// Each step of leapfrog is one evaluation of the forces.
Timing rebound_cluster() {
  const Cluster cluster;
  const Rebound simulation = rebound_with(cluster.start, Cluster::mass, Cluster::mass);
  reb_simulation_set_integrator(simulation.get(), "leapfrog");
  simulation->dt = Cluster::dt;
  const double began = cpu_now();
  reb_simulation_steps(simulation.get(), 1);
  const Frame first = frame_of(simulation);
  reb_simulation_steps(simulation.get(), Cluster::steps - 1);
  return {cpu_now() - began, cluster.force_error(first, Cluster::dt)};
}

Timing rebound_orbit(double epsilon) {
  const Orbit orbit;
  const Rebound simulation = rebound_with(orbit.start, Orbit::star, Orbit::planet);
  static_cast<reb_integrator_ias15_state*>(reb_simulation_set_integrator(simulation.get(), "ias15"))->epsilon = epsilon;
  simulation->dt = 0.06;
  const double began = cpu_now();
  reb_simulation_integrate(simulation.get(), orbit.seconds);
  return {cpu_now() - began, orbit.energy_error(frame_of(simulation))};
}

[[maybe_unused]] const bool rebound_entered = [] {
  enter("gravitation", "REBOUND", rebound_cluster);
  enter("orbit", "REBOUND", [] { return rebound_orbit(1e-7); });
  return true;
}();

}  // namespace
}  // namespace bench
