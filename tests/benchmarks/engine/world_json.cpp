#include "world_json.h"

#include "../meters.h"

namespace bench {

Json world_with(const Frame& bodies, const Json& common, Json world) {
  world["freebody"] = 2;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Json body{
        {"name", name_of(i)}, {"position", {bodies[i].x, bodies[i].y}}, {"velocity", {bodies[i].vx, bodies[i].vy}}};
    body.update(common);
    world["bodies"].push_back(body);
  }
  return world;
}

TimedFrames run_world(const Json& world, double seconds, double interval) {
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

Json chain_world(const Chain& chain, const std::string& link, const Json& solver) {
  Frame bodies;
  Json links;
  for (int index = 0; index < chain.links; ++index) {
    const Json above = index == 0 ? Json{0, 0} : Json(name_of(bodies.size() - 1));
    links.push_back(
        {{"type", link}, {link == "rod" ? "between" : "through", Json::array({above, name_of(bodies.size())})}});
    bodies.push_back(chain.start(index));
  }
  return world_with(bodies, {{"mass", 1}}, {{"gravity", gravity}, {"constraints", links}, {"solver", solver}});
}

}  // namespace bench
