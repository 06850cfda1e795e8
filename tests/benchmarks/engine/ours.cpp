#include <nlohmann/json.hpp>

#include "benchmarks/meters.h"
#include "entry.h"

namespace bench {
namespace {

using Json = nlohmann::json;

std::string name_of(std::size_t body) { return "b" + std::to_string(body); }

Json world_with(const Frame& bodies, const Json& common, Json world) {
  world["freebody"] = 1;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Json body{
        {"name", name_of(i)}, {"position", {bodies[i].x, bodies[i].y}}, {"velocity", {bodies[i].vx, bodies[i].vy}}};
    body.update(common);
    world["bodies"].push_back(body);
  }
  return world;
}

TimedFrames run_world(const Json& world, double seconds, double interval = frame_interval) {
  const double heap_before = fb::heap_megabytes();
  const auto frames = static_cast<std::size_t>(std::lround(seconds / interval));
  TimedFrames run;
  freebody::World::parse(world.dump()).run(seconds, interval, [&](double time, const Frame& bodies) {
    if (time == 0) run.cpu_seconds = -cpu_now();
    if (time > 0) run.frames.push_back(bodies);
    if (run.frames.size() < frames) return;
    run.cpu_seconds += cpu_now();
    run.megabytes = fb::heap_megabytes() - heap_before;
  });
  if (run.frames.size() != frames) throw std::runtime_error("The run ended early.");
  return run;
}

Timing our_chain(const Chain& chain, const Json& solver) {
  Frame bodies;
  Json rods;
  for (int link = 0; link < chain.links; ++link) {
    const Json above = link == 0 ? Json{0, 0} : Json(name_of(bodies.size() - 1));
    rods.push_back({{"type", "rod"}, {"between", Json::array({above, name_of(bodies.size())})}});
    bodies.push_back(chain.start(link));
  }
  const Json settings{{"gravity", gravity}, {"constraints", rods}, {"solver", solver}};
  const TimedFrames run = run_world(world_with(bodies, {{"mass", 1}}, settings), chain.seconds);
  return {run.cpu_seconds, chain.energy_error(run.frames), run.megabytes};
}

Timing our_lattice() {
  const Lattice lattice;
  Json world = world_with(lattice.start, {{"mass", Lattice::mass}},
                          {{"gravity", gravity}, {"solver", {{"integrator", "rk4"}, {"dt", Lattice::dt}}}});
  for (std::size_t body = 0; Lattice::is_pinned(body); ++body) world["bodies"][body]["fixed"] = true;
  for (const auto& [a, b] : lattice.springs) {
    world["forces"].push_back(
        {{"type", "spring"}, {"between", Json::array({name_of(a), name_of(b)})}, {"stiffness", Lattice::stiffness}});
  }
  const TimedFrames run = run_world(world, 1);
  return {run.cpu_seconds, lattice.energy_error(run.frames)};
}

Timing our_gas(const Gas& gas) {
  const double side = gas.side;
  const Json box{{"points", {{0, 0}, {side, 0}, {side, side}, {0, side}, {0, 0}}}, {"restitution", 1}};
  const Json settings{{"gravity", 0}, {"collisions", {{"restitution", 1}}}, {"tracks", Json::array({box})}};
  const TimedFrames run = run_world(world_with(gas.start, {{"radius", Gas::radius}}, settings), 1);
  return {run.cpu_seconds, gas.energy_error(run.frames), run.megabytes};
}

// Each step of Euler's method is one evaluation of the forces.
Timing our_cluster() {
  const Cluster cluster;
  const Json settings{
      {"gravity", 0}, {"gravitation", {{"G", 1}}}, {"solver", {{"integrator", "euler"}, {"dt", Cluster::dt}}}};
  const TimedFrames run = run_world(world_with(cluster.start, {{"mass", Cluster::mass}}, settings),
                                    Cluster::steps * Cluster::dt, Cluster::dt);
  return {run.cpu_seconds, cluster.force_error(run.frames.front(), Cluster::dt)};
}

Timing our_orbit(double tolerance) {
  const Orbit orbit;
  Json world = world_with(orbit.start, {{"mass", Orbit::star}},
                          {{"gravity", 0}, {"gravitation", {{"G", 1}}}, {"solver", {{"tolerance", tolerance}}}});
  world["bodies"][1]["mass"] = Orbit::planet;
  const TimedFrames run = run_world(world, orbit.seconds, orbit.seconds);
  return {run.cpu_seconds, orbit.energy_error(run.frames.back())};
}

[[maybe_unused]] const bool ours_entered = [] {
  enter("chain-2", "Freebody", [] { return our_chain(Chain(2), {{"tolerance", 1e-9}}); });
  enter("chain-10", "Freebody", [] { return our_chain(Chain(10), {{"tolerance", 1e-7}}); });
  enter("chain-100", "Freebody", [] { return our_chain(Chain(100), {{"tolerance", 3e-6}}); });
  enter("chain-1000", "Freebody", [] { return our_chain(Chain(1000), {{"tolerance", 1e-4}}); });
  // The same number of steps at both sizes, to show how the cost of one grows.
  for (const int links : {100, 1000}) {
    enter("steps-" + std::to_string(links), "Freebody", [links] {
      return our_chain(Chain(links), {{"integrator", "rk4"}, {"dt", 2e-4}});
    });
  }
  enter("lattice", "Freebody", our_lattice);
  enter("gravitation", "Freebody", our_cluster);
  enter("orbit", "Freebody", [] { return our_orbit(2e-15); });
  enter("gas-1000", "Freebody", [] { return our_gas(Gas(1000)); });
  enter("gas-10000", "Freebody", [] { return our_gas(Gas(10'000)); });
  return true;
}();

}  // namespace
}  // namespace bench
