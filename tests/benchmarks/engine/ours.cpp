#include <numbers>

#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"
#include "piles.h"
#include "world_json.h"

namespace bench {
namespace {

Timing our_chain(const Chain& chain, double tolerance) {
  const TimedFrames run = run_world(chain_world(chain, "rod", {{"tolerance", tolerance}}), chain.seconds);
  return {run.cpu_seconds, chain.energy_error(run.frames)};
}

Timing our_beams(double tolerance) {
  Frame centres;
  Json pins;
  for (int beam = 0; beam < Beams::count; ++beam) {
    const Json above = beam == 0 ? Json{0, 0} : Json(name_of(centres.size() - 1) + ".foot");
    pins.push_back({{"type", "pin"}, {"between", Json::array({above, name_of(centres.size()) + ".head"})}});
    centres.push_back({(beam + 0.5) * Beams::span().x, (beam + 0.5) * Beams::span().y});
  }
  const Json beam{{"shape", "beam"},
                  {"length", Beams::length},
                  {"angle", -std::numbers::pi / 3},
                  {"marks", {{"head", {-Beams::length / 2, 0}}, {"foot", {Beams::length / 2, 0}}}}};
  const TimedFrames run =
      run_world(world_with(centres, beam, {{"constraints", pins}, {"solver", {{"tolerance", tolerance}}}}), 1);
  return {run.cpu_seconds, Beams::energy_error(run.frames)};
}

TimedFrames run_lattice(const Lattice& lattice, const Json& solver) {
  Json world = world_with(lattice.start, {{"mass", Lattice::mass}}, {{"gravity", gravity}, {"solver", solver}});
  for (std::size_t body = 0; lattice.is_pinned(body); ++body) world["bodies"][body]["fixed"] = true;
  for (const auto& [a, b] : lattice.springs) {
    world["forces"].push_back({{"type", "spring"},
                               {"between", Json::array({name_of(a), name_of(b)})},
                               {"stiffness", lattice.stiffness},
                               {"damping", lattice.damping}});
  }
  return run_world(world, 1);
}

Timing our_lattice() {
  const TimedFrames run = run_lattice(Lattice::soft(), {{"integrator", "rk4"}, {"dt", Lattice::dt}});
  return {run.cpu_seconds, Lattice::soft().energy_error(run.frames)};
}

Timing our_stiff_lattice(double tolerance) {
  const TimedFrames run = run_lattice(Lattice::stiff(), {{"integrator", "radau"}, {"tolerance", tolerance}});
  return {run.cpu_seconds, Lattice::position_error(run.frames.back())};
}

Timing our_van_der_pol(double tolerance) {
  const Json force{
      {"type", "custom"}, {"body", name_of(0)}, {"x", std::to_string(VanDerPol::mu) + " (1 - x^2) vx - x"}};
  const Json settings{{"gravity", 0},
                      {"forces", Json::array({force})},
                      {"solver", {{"integrator", "radau"}, {"tolerance", tolerance}}}};
  const TimedFrames run =
      run_world(world_with({{2, 0}}, Json::object(), settings), VanDerPol::seconds, VanDerPol::seconds);
  return {run.cpu_seconds, VanDerPol::error(run.frames.back()[0].x)};
}

// The halt is watched, and does not fire.
Timing our_gas(const Gas& gas) {
  const double side = gas.side;
  const Json box{{"points", {{0, 0}, {side, 0}, {side, side}, {0, side}, {0, 0}}}, {"restitution", 1}};
  const Json spring{
      {"type", "spring"}, {"between", Json::array({name_of(0), name_of(1)})}, {"stiffness", Gas::stiffness}};
  const Json halt{{"when", name_of(5) + ".x = -1"}};
  const Json settings{{"gravity", 0},
                      {"collisions", {{"restitution", 1}}},
                      {"tracks", Json::array({box})},
                      {"forces", Json::array({spring})},
                      {"halts", Json::array({halt})}};
  const TimedFrames run = run_world(world_with(gas.start, {{"radius", Gas::radius}}, settings), 1);
  return {run.cpu_seconds, gas.energy_error(run.frames), run.megabytes};
}

Json pile_world(const Pile& pile) {
  Json world{{"freebody", 2}, {"collisions", {{"restitution", pile.restitution}, {"friction", pile.friction}}}};
  for (const auto& [kind, start, radius, speed] : pile.things) {
    Json body{{"name", name_of(world["bodies"].size())}, {"position", {start.x, start.y}}, {"velocity", {speed, 0}}};
    body.update(kind == Pile::Thing::Kind::Box
                    ? Json{{"shape", "box"}, {"size", {2 * radius, 2 * radius}}}
                    : Json{{"shape", "disc"}, {"radius", radius}, {"fixed", kind == Pile::Thing::Kind::Peg}});
    world["bodies"].push_back(body);
  }
  for (const Poses& wall : pile.walls) {
    Json track{{"restitution", pile.restitution}, {"friction", {{"kinetic", pile.friction}}}};
    for (const Pose& point : wall) track["points"].push_back({point.x, point.y});
    world["tracks"].push_back(track);
  }
  return world;
}

// The public API gives no angles.
Timing our_pile(const Pile& pile) {
  fb::Simulation simulation(fb::compile(fb::parse_world(pile_world(pile).dump())));
  int frames = 0;
  const auto take_step = [&] {
    if (simulation.advance(++frames * frame_interval) != fb::Progress::Reached)
      throw std::runtime_error("The run ended early.");
  };
  const auto read_frame = [&] {
    Poses poses;
    for (const fb::BodyState& body : simulation.snapshot().bodies)
      poses.push_back({body.position.x, body.position.y, body.angle});
    return poses;
  };
  const Timed<Poses> run = run_steps(pile.seconds, frame_interval, take_step, read_frame);
  return {run.cpu_seconds, pile.overlap(run.frames)};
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
  enter("chain-2", "Freebody", [] { return our_chain(Chain(2), 2e-9); });
  enter("chain-10", "Freebody", [] { return our_chain(Chain(10), 3e-7); });
  enter("chain-100", "Freebody", [] { return our_chain(Chain(100), 6e-6); });
  enter("chain-1000", "Freebody", [] { return our_chain(Chain(1000), 2e-4); });
  enter("beams", "Freebody", [] { return our_beams(1e-4); });
  enter("lattice", "Freebody", our_lattice);
  enter("stiff-lattice", "Freebody", [] { return our_stiff_lattice(1e-7); });
  enter("van-der-pol", "Freebody", [] { return our_van_der_pol(5e-9); });
  enter("gravitation", "Freebody", our_cluster);
  enter("orbit", "Freebody", [] { return our_orbit(3e-15); });
  enter_growth("gas", 1000, [](int discs) { return our_gas(Gas(discs)); });
  for (const Pile& pile : Pile::all()) {
    enter(pile.name, "Freebody", [pile] { return our_pile(pile); });
    enter(pile.name, "The clock", [pile] { return Timing{pile.seconds}; });
  }
  return true;
}();

}  // namespace
}  // namespace bench
