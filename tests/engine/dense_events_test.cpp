// The ways in which steps and searches are cut short where events come thick and fast.
#include "engine/integrators/tiny_step.h"
#include "engine/support/solved_start.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

using nlohmann::json;

// x″ = −x′ from x′ = 1. Nothing if the step is refused.
std::optional<Step> tiny_step_under_drag(double length) {
  const std::shared_ptr<const System> system = compile(world_of(R"("gravity": 0,
      "bodies": [{"name": "A", "radius": 1, "position": [1, 0], "velocity": [1, 0]}],
      "forces": [{"type": "drag", "body": "A", "linear": 1}])"));
  const RunState state = solved_start(*system);
  Dynamics dynamics(*system, QuickPaths::On);
  dynamics.adopt(state.modes, state.motion);
  Step step{state.motion, length};
  std::vector<Vec2> rate(step.start.phase.size());
  EXPECT_TRUE(dynamics.rate(step.start, rate));
  StepJudge judge(*system, tolerance::default_step_error);
  MarginSamples margins;
  if (!TinyStep().take(dynamics, state.scales, state.memory.first_length, rate, judge, margins, step))
    return std::nullopt;
  return step;
}

// A method of order 2 would end the longest of these with an error of h³/6 = 2e-13.
TEST(TinySteps, EndRightToRoundingOrAreRefused) {
  for (const double length : {1e-9, 1e-6, 1e-5, 1e-4}) {
    const Step step = tiny_step_under_drag(length).value_or(Step{});
    ASSERT_EQ(step.length, length);
    for (const auto& [elapsed, allowed] : {std::pair(0.6 * length, tolerance::default_step_error), {length, 1e-15}}) {
      EXPECT_NEAR(step.component_at(0, elapsed).x, 1 - std::expm1(-elapsed), allowed) << length;
      EXPECT_NEAR(step.component_at(1, elapsed).x, std::exp(-elapsed), allowed) << length;
    }
  }
  EXPECT_FALSE(tiny_step_under_drag(1e-3));
}

// With v′ = −μg − k v, a block stops at  t = ln(1 + k v₀ / μg) / k,  having gone  (v₀ − μg t) / k.
TEST(DenseEvents, BlocksThatStopMicrosecondsApartEachDoSoOnTime) {
  constexpr int count = 90;
  constexpr double slowing = 0.5 * g;
  const auto speed_of = [](std::size_t block) { return 1 + 2e-6 * static_cast<double>(block * block); };
  json file;
  file["tracks"].push_back({{"y", "0"}, {"friction", {{"kinetic", 0.5}}}});
  for (int i = 0; i < count; ++i) {
    const std::string name = "b" + std::to_string(i);
    file["bodies"].push_back({{"name", name}, {"position", {0, 0}}, {"velocity", {speed_of(count - 1 - i), 0}}});
    file["forces"].push_back({{"type", "drag"}, {"body", name}, {"linear", 3}});
  }
  Trial run(world_from(file), QuickPaths::Off);
  const std::vector<Event> events = run.until(1).simulation.take_events();
  ASSERT_EQ(events.size(), count);
  for (std::size_t order = 0; order < count; ++order) {
    const double time = std::log1p(3 * speed_of(order) / slowing) / 3;
    EXPECT_EQ(events[order].subject.index, count - 1 - order);
    EXPECT_NEAR(events[order].time, time, 1e-11);
    EXPECT_NEAR(run.simulation.phase()[2 * (count - 1 - order)].x, (speed_of(order) - slowing * time) / 3, 1e-11);
  }
}

// A pendulum of 1 kg falls from level with a block of 1 kg, so its tension is 3g cos θ. The block needs
// μ = 3 sin θ cos θ / (1 + 3 cos² θ), which peaks at 3/4, and for only a moment exceeds a little less.
TEST(DenseEvents, AForceThatOnlyGrazesItsLimitIsNotMissed) {
  for (const std::string integrator : {"auto", "rkf45"}) {
    for (const double excess : {-1e-3, -1e-8, 1e-8}) {
      json file = json::parse(R"({
          "bodies": [{"name": "A", "position": [0, 0]}, {"name": "B", "position": [1, 0]}],
          "constraints": [{"type": "rod", "between": ["A", "B"]}], "tracks": [{"y": "0", "bodies": ["A"]}]})");
      file["tracks"][0]["friction"] = {{"static", 0.75 + excess}, {"kinetic", 0.7}};
      file["solver"] = {{"integrator", integrator}, {"tolerance", 1e-12}};
      Trial run(world_from(file));
      EXPECT_EQ(run.until(0.55).events().find("slip") != std::string::npos, excess < 0) << integrator << " " << excess;
    }
  }
}

}  // namespace
}  // namespace fb
