// After a long quiet slide, a step takes a body far beyond the small things that it meets.
#include <boost/math/tools/roots.hpp>

#include "engine/integrators/step_judge.h"
#include "engine/support/solved_start.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

using nlohmann::json;

constexpr std::array run_ups{1.0, 30.0, 300.0, 3000.0};

double time_of_first(EventKind kind, Trial& run) {
  for (const Event& event : run.simulation.take_events()) {
    if (event.kind == kind) return event.time;
  }
  return infinity;
}

// Thrown up by one flank of a ridge, a point comes down at the foot of the other, where it is behind the first.
TEST(LongSteps, AHopOverASharpRidgeEndsOnItsFarSide) {
  constexpr double speed = 7.4;
  constexpr double restitution = 0.4367;
  const auto bounced = [](Vec2 velocity, Vec2 normal) {
    return velocity - (1 + restitution) * dot(velocity, normal) * normal;
  };
  const Vec2 thrown = bounced({speed, 0}, direction({-3, 2}));
  // The far flank is y = 0.06 − 1.5 x.
  const double closing = thrown.y + 1.5 * thrown.x;
  const double flight = (closing + std::sqrt(closing * closing - 2 * g * 0.06)) / g;
  ASSERT_LT(thrown.x * flight, 0.04);
  for (const double run_up : run_ups) {
    json file{{"bodies", {{{"name", "A"}, {"position", {-run_up, 0}}, {"velocity", {speed, 0}}}}}};
    file["tracks"].push_back(
        {{"points", {{-4000, 0}, {0, 0}, {0.02, 0.03}, {0.04, 0}, {60, 0}}}, {"restitution", restitution}});
    Trial run(world_from(file));
    EXPECT_CLOSE(run.until(run_up / speed + flight + 0.1)("A.vx"),
                 bounced(thrown - Vec2{0, g * flight}, direction({3, 2})).x)
        << run_up;
  }
}

// In every other case it is the ground that moves.
TEST(LongSteps, AFallEndsOnTheFirstRippleInItsWay) {
  for (const double run_up : run_ups) {
    for (int index = 0; index < 40; ++index) {
      const double speed = 2 + 0.17 * index;
      const auto height = [&](double t) { return 0.07 - g * t * t / 2 - 0.05 * std::pow(std::sin(7 * speed * t), 8); };
      double above = 0;
      while (height(above + 1e-5) > 0) above += 1e-5;
      const double fall =
          boost::math::tools::bisect(height, above, above + 1e-5, boost::math::tools::eps_tolerance<double>()).first;
      json file{{"bodies", {{{"position", {-run_up, 0.07}}, {"velocity", {speed, 0}}}}}};
      file["tracks"] = {{{"points", {{-4000, 0.07}, {0, 0.07}}}}, {{"y", "0.05 sin(7x)^8"}, {"range", {0, 40}}}};
      if (index % 2 == 1) {
        file["bodies"][0]["velocity"][0] = 0;
        file["bodies"].push_back({{"name", "belt"}, {"path", {{"x", "-v t"}, {"y", "0"}}}});
        file["parameters"]["v"] = speed;
        for (json& track : file["tracks"]) track["carrier"] = "belt";
      }
      file["freebody"] = 2;
      Trial run(parse_world(file.dump()));
      EXPECT_NEAR(time_of_first(EventKind::Land, run.until(run_up / speed + 0.2)) - run_up / speed, fall, 1e-9)
          << run_up << " " << speed;
    }
  }
}

// Its last corner bears nothing once its centre is over the edge.
TEST(LongSteps, ABoxTipsAsItsCentrePassesTheEdgeOfASmoothTable) {
  for (const double run_up : run_ups) {
    json file{{"freebody", 2}};
    file["tracks"].push_back({{"points", {{-4000, 0}, {0, 0}, {0, -9}}}});
    file["bodies"].push_back(
        {{"shape", "box"}, {"size", {0.2, 0.4}}, {"position", {-run_up, 0.2}}, {"velocity", {8, 0}}});
    Trial run(parse_world(file.dump()));
    EXPECT_NEAR(time_of_first(EventKind::Tip, run.until(run_up / 8 + 0.1)), run_up / 8, 1e-9) << run_up;
  }
}

// On so flat a crest, the place of contact crosses a whole face while the box turns by a thousandth of a radian.
TEST(LongSteps, ABoxThatTopplesOnAGentleCrestStaysAboveIt) {
  for (int index = 0; index < 60; ++index) {
    json file{{"freebody", 2}, {"tracks", {{{"y", "0.02 cos(0.4x)"}}}}};
    file["bodies"].push_back({{"name", "A"},
                              {"shape", "box"},
                              {"size", {0.2, 0.1}},
                              {"position", {0.5, 0.5}},
                              {"velocity", {1, 0}},
                              {"angle", 0.05 * index}});
    Trial run(parse_world(file.dump()));
    for (int frame = 1; frame <= 20; ++frame)
      ASSERT_GE(run.until(0.1 * frame)("A.y - 0.02 cos(0.4 A.x)"), 0.05 - 1e-9) << index << " " << frame;
  }
}

// A first try that is far too long, on a tight bend, squares the speed at each stage.
TEST(LongSteps, OneThatBlowsUpIsNotExcusedByItsOwnSpeed) {
  const std::shared_ptr<const System> system =
      compile(world_of(R"("bodies": [{"name": "A", "position": [0, 0], "velocity": [1, 0]}])"));
  const RunState state = solved_start(*system);
  for (const double speed : {1e100, 1e200}) {
    const std::vector<Vec2> change{{speed, 0}, {speed, 0}};
    const auto error = [&](std::size_t) { return std::array{change[0] / 10, change[1] / 10}; };
    EXPECT_GT(StepJudge(*system, tolerance::default_step_error)
                  .error_ratio(*system, state.scales, {state.motion, 1}, change, 1e-4, error, error),
              1)
        << speed;
  }
}

}  // namespace
}  // namespace fb
