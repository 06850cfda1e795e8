// How time and memory grow with ten times the work. The times take in solving the start.
#include <numbers>

#include "../meters.h"
#include "analysis/fit.h"
#include "compile/compile.h"
#include "engine/run/simulation.h"
#include "io/world_file.h"
#include "world_json.h"

namespace bench {
namespace {

using std::numbers::phi;

enum class Loading { LeftOut, Timed };

// It plays on through halts. The memory is the most in any frame.
Timing time_run(const Json& world, double seconds, Loading loading = Loading::LeftOut) {
  const std::string text = world.dump();
  const double heap_before = fb::heap_megabytes();
  double began = cpu_now();
  const std::shared_ptr<const fb::System> system = fb::compile(fb::parse_world(text));
  if (loading == Loading::LeftOut) began = cpu_now();
  fb::Simulation simulation(system);
  Timing timing;
  for (long frame = 0; frame <= std::lround(seconds / frame_interval); ++frame) {
    while (simulation.advance(static_cast<double>(frame) * frame_interval) == fb::Progress::Halted)
      simulation.take_events();
    if (const auto& failure = simulation.failure()) throw std::runtime_error(failure->message);
    timing.cpu_seconds += cpu_now() - began;
    timing.megabytes = std::max(timing.megabytes, fb::heap_megabytes() - heap_before);
    began = cpu_now();
  }
  return timing;
}

template <class Place>
Frame bodies_at(int count, const Place& place) {
  Frame bodies;
  // The second number is from 1 to 4, and no two are alike.
  for (int index = 0; index < count; ++index) bodies.push_back(place(index, 1 + 3 * std::fmod(index * phi, 1)));
  return bodies;
}

Json rough_floor() { return {{"tracks", Json::array({{{"y", "0"}, {"friction", {{"kinetic", 0.5}}}}})}}; }

Frame dropped(int count) {
  return bodies_at(count, [](double index, double height) { return Body{index, height}; });
}

Timing landing(int count) {
  Json settings = rough_floor();
  settings["collisions"] = Json::object();
  return time_run(world_with(dropped(count), {{"radius", 0.1}}, settings), 1);
}

Timing skidding(int count) {
  const Frame bodies = bodies_at(count, [](double index, double speed) { return Body{3 * index, 0, speed}; });
  return time_run(world_with(bodies, Json::object(), rough_floor()), 1);
}

Timing halting(int count) {
  Json halts;
  for (int body = 0; body < count; ++body) halts.push_back({{"when", name_of(body) + ".y = 0"}});
  return time_run(world_with(dropped(count), Json::object(), {{"halts", halts}}), 1);
}

// A disc goes down the start of a wavy slope with a point every centimetre.
Timing long_track(int points) {
  Json track;
  for (int index = 0; index < points; ++index)
    track["points"].push_back({0.01 * index, 0.05 * std::sin(0.01 * index) - 0.003 * index});
  return time_run(world_with({{0.5, 0.2}}, {{"radius", 0.1}}, {{"tracks", Json::array({track})}}), 1, Loading::Timed);
}

// The same number of steps at each size, since a finer chain has quicker motions to follow.
Json stepped_chain(int links, const std::string& link) {
  return chain_world(Chain(links), link, {{"integrator", "rk4"}, {"dt", 2e-4}});
}

Timing hub(int rods) {
  Json world = world_with(bodies_at(rods + 1,
                                    [](double index, double speed) {
                                      const fb::Vec2 at = index == 0 ? fb::Vec2{} : fb::turned({1, 0}, index);
                                      return Body{at.x, at.y, -speed * at.y, speed * at.x};
                                    }),
                          Json::object(), {{"gravity", 0}});
  world["bodies"][0]["mass"] = rods;
  for (int rod = 1; rod <= rods; ++rod)
    world["constraints"].push_back({{"type", "rod"}, {"between", Json::array({name_of(0), name_of(rod)})}});
  return time_run(world, 1);
}

Timing sliding_rope(int knots) {
  Json world = world_with(bodies_at(knots,
                                    [&](double index, double) {
                                      return Body{index / knots, 0, 3};
                                    }),
                          Json::object(), rough_floor());
  for (int knot = 1; knot < knots; ++knot)
    world["constraints"].push_back({{"type", "rod"}, {"between", Json::array({name_of(knot - 1), name_of(knot)})}});
  return time_run(world, 1);
}

// The stiffness and the damping of each of several damped oscillators, from 100 exact positions of each. The error is
// the largest in a number that it finds.
Timing fitting(int numbers) {
  Json file = world_with(bodies_at(numbers / 2,
                                   [](double index, double) {
                                     return Body{1, index};
                                   }),
                         Json::object(), {{"gravity", 0}});
  std::vector<fb::MeasuredSeries> data;
  std::vector<double> truth;
  for (int body = 0; body < numbers / 2; ++body) {
    file["forces"].push_back({{"type", "spring"},
                              {"name", "s" + std::to_string(body)},
                              {"stiffness", 10},
                              {"length", 5},
                              {"between", Json::array({Json{-5, body}, name_of(body)})}});
    const double stiffness = truth.emplace_back(4 + 25 * std::fmod((body + 1) * phi, 1));
    const double decay = truth.emplace_back(0.2 + 0.05 * body) / 2;
    const double omega = std::sqrt(stiffness - decay * decay);
    fb::MeasuredSeries& series = data.emplace_back(fb::MeasuredSeries{name_of(body) + ".x"});
    for (int row = 1; row <= 100; ++row) {
      const double time = series.times.emplace_back(0.05 * row);
      series.values.push_back(std::exp(-decay * time) *
                              (std::cos(omega * time) + decay / omega * std::sin(omega * time)));
    }
  }
  const fb::World world = fb::parse_world(file.dump());
  std::vector<fb::VariedRange> varied;
  for (int body = 0; body < numbers / 2; ++body) {
    varied.push_back({fb::find_adjustable(world, "s" + std::to_string(body) + ".stiffness"), 2, 40});
    varied.push_back({fb::find_adjustable(world, "s" + std::to_string(body) + ".damping"), 0, 2});
  }
  fb::Monitor monitor(nullptr, 1);
  Timing timing{-cpu_now()};
  const fb::FitResult result = fb::fit(world, data, varied, monitor);
  timing.cpu_seconds += cpu_now();
  for (std::size_t i = 0; i < truth.size(); ++i)
    timing.error = std::max(timing.error, std::abs(result.values.at(i) - truth[i]));
  return timing;
}

[[maybe_unused]] const bool growth_entered = [] {
  enter_growth("landing", 100, landing);
  enter_growth("skidding", 100, skidding);
  enter_growth("halting", 100, halting);
  enter_growth("track", 10'000, long_track);
  enter_growth("rods", 100, [](int links) { return time_run(stepped_chain(links, "rod"), 0.2); });
  enter_growth("cables", 100, [](int links) { return time_run(stepped_chain(links, "cable"), 0.2); });
  enter_growth("hub", 100, hub);
  enter_growth("rope", 100, sliding_rope);
  enter_growth("loading", 1000, [](int links) { return time_run(stepped_chain(links, "rod"), 0, Loading::Timed); });
  enter("fit-20", "Freebody", [] { return fitting(20); });
  return true;
}();

}  // namespace
}  // namespace bench
