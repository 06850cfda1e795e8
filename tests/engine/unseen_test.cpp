// Nothing happens unseen inside a step.
#include "engine/support/sketch.h"

namespace fb {
namespace {

const double root_pi = std::sqrt(pi);

double impulse_of(const std::string& formula, double until = 100) {
  return Sketch({}, {10, 0}).weightless().push(formula).run().until(until)("A.vx") - 10;
}

TEST(Pulses, OfEveryShapeGiveTheirImpulse) {
  const std::vector<std::pair<std::string, double>> areas{{"exp(-U^2)", root_pi},
                                                          {"2^(-U^2)", root_pi / std::sqrt(std::log(2))},
                                                          {"exp(-U^8)", 2 * std::tgamma(9.0 / 8)},
                                                          {"exp(-abs(U))", 2},
                                                          {"1/cosh(U)^2", 2},
                                                          {"tanh(U) - tanh(U - 5)", 10},
                                                          {"1/(1 + exp(-U)) - 1/(1 + exp(5 - U))", 5},
                                                          {"1/(1 + U^2)^4", 5 * pi / 16},
                                                          {"(1 + U^2)^(-4)", 5 * pi / 16},
                                                          {"max(0, 1 - abs(U))", 1},
                                                          {"sqrt(max(0, 1 - U^2))", pi / 2},
                                                          {"U > 0 && U < 1 ? 1 : 0", 1}};
  for (const auto& [shape, area] : areas) {
    for (const auto& [middle, width] : {std::pair("0.5", "1e-2"), std::pair("70", "1e-3")}) {
      std::string formula = shape;
      for (std::size_t at = formula.find('U'); at != std::string::npos; at = formula.find('U'))
        formula.replace(at, 1, std::string("((t - ") + middle + ")/" + width + ")");
      EXPECT_NEAR(impulse_of("(" + formula + ")/" + width), area, 1e-8 * area) << formula;
    }
  }
}

TEST(Pulses, AreFoundHoweverEarlyOrLate) {
  EXPECT_CLOSE(impulse_of("1e15 exp(-((t - 1e-13)/1e-15)^2)"), root_pi);
  EXPECT_NEAR(impulse_of("1e3 exp(-((t - 1e4)/1e-3)^2)", 2e4), root_pi, 1e-8);
}

TEST(Pulses, MoveABodyFromPerfectRest) {
  for (const Vec2 start : {Vec2{}, Vec2{5, 0}}) {
    const Sketch still = Sketch(start).weightless();
    EXPECT_CLOSE(Sketch(still).push("50 (tanh((t - 30)/1e-4) - tanh((t - 30.01)/1e-4))").run().until(50)("A.vx"), 1);
    EXPECT_CLOSE(Sketch(still).push("1e3 sqrt(max(0, 1 - ((t - 20)/1e-3)^2))").run().until(50)("A.vx"), pi / 2);
    EXPECT_CLOSE(Sketch(still).push("sqrt(t - 0.3)", {{"from", 0.3}}).run().until(1.3)("A.vx"), 2.0 / 3);
  }
}

TEST(Pulses, InATrainAreAllCounted) {
  EXPECT_CLOSE(impulse_of("1e3 exp(-((mod(t, 10) - 5)/1e-3)^2)"), 10 * root_pi);
  EXPECT_CLOSE(impulse_of("sin(t)^1000", 10 * pi), 10 * root_pi * std::exp(std::lgamma(500.5) - std::lgamma(501)));
  EXPECT_CLOSE(impulse_of("sin(2 pi 50 t) > 0.5 ? 3 : 0", 20), 20);
}

TEST(Pulses, InSpaceDoTheirWork) {
  EXPECT_CLOSE(impulse_of("1e3 exp(-((x - 500)/1e-3)^2)"), std::sqrt(100 + 2 * root_pi) - 10);
  // The barrier is 100 J high, and the body has 50 J.
  EXPECT_NEAR(impulse_of("2e8 (x - 500) exp(-((x - 500)/1e-3)^2)"), -20, 1e-7);
}

// The paddle meets the disc where exp(−u²) = 0.8, and it leaves at twice the paddle's speed there.
TEST(Pulses, InAPathStrikeWhatIsInTheWay) {
  Sketch world({1, 0}, {}, 0.1);
  world.weightless().set("collisions", {{"restitution", 1}});
  world.add("bodies", {{"radius", 0.1}, {"path", {{"x", "exp(-((t - 50)/0.01)^2)"}, {"y", "0"}}}});
  EXPECT_CLOSE(world.run().until(51)("A.vx"), 2 * 1.6 * std::sqrt(std::log(1.25)) / 0.01);
}

TEST(Pulses, ThatAFixedStepMissesGiveAWarning) {
  Sketch world;
  world.set("solver", {{"integrator", "rk4"}, {"dt", 0.03}});
  EXPECT_TRUE(mentions(Sketch(world).push("exp(-((t - 2.005)/1e-4)^2)").warnings(3), {"F", "dt"}));
  EXPECT_EQ(Sketch(world).push("exp(-(t - 2)^2) + sqrt(t) + sin(3 t)").warnings(3), "");
}

// Si(5) = 1.5499312449446741.
TEST(Pulses, ARemovablePoleIsNone) { EXPECT_CLOSE(impulse_of("sin(t - 5)/(t - 5)", 10), 2 * 1.5499312449446741); }

TEST(Pulses, NoiseAtRestDoesNotShortenTheSteps) {
  Sketch world({3, 1}, {-1, -1.0 / 3});
  world.surface({{"y", "x/3"}, {"friction", {{"kinetic", 0.9}}}}).push("-vx sqrt(vx^2 + vy^2)");
  EXPECT_LT(world.run().until(100).simulation.steps_taken(), 1000U);
}

// The push is 0.1 t + 2 sin(100 π t), whose first peak above μ m g comes at t = 29.065.
TEST(Waves, ShakeAStuckBlockLooseAtTheFirstPeakThatIsEnough) {
  Sketch world;
  world.surface({{"y", "0"}, {"friction", {{"kinetic", 0.5}}}}).on("slip");
  Sketch periodic = world;
  periodic.push("0.1 t").add("forces", {{"type", "periodic"}, {"body", "A"}, {"amplitude", {2, 0}}, {"frequency", 50}});
  for (const Sketch& shaken : {periodic, Sketch(world).push("0.1 t + 2 sin(100 pi t)")}) {
    const double time = shaken.run().to_halt()("t");
    EXPECT_CLOSE(0.1 * time + 2 * std::sin(100 * pi * time), 0.5 * g);
    EXPECT_NEAR(time, 29.064, 0.001);
  }
}

double halt_time(const std::string& condition, Vec2 velocity = {}, int count = 1) {
  return Sketch({}, velocity).when(condition, count).run().to_halt()("t");
}

TEST(Halts, CountEveryCrossingOfAFastWave) {
  EXPECT_CLOSE(halt_time("sin(100 t) = 0.5", {}, 300), (149 * 2 * pi + 5 * pi / 6) / 100);
  EXPECT_CLOSE(halt_time("sin(A.x) = 0.5", {1000, 0}, 20'001), (10'000 * 2 * pi + pi / 6) / 1000);
}

TEST(Halts, FindANarrowPeak) {
  EXPECT_CLOSE(halt_time("exp(-((t - 50)/0.001)^2) > 0.5"), 50 - 0.001 * std::sqrt(std::log(2)));
  EXPECT_CLOSE(halt_time("1/(1 + ((t - 50)/0.001)^2) > 0.5"), 49.999);
}

TEST(Halts, DoNotFireAtAWrapOrAPole) {
  EXPECT_CLOSE(halt_time("A.heading = -135°", {-3, 4}), 7 / g);
  EXPECT_CLOSE(halt_time("atan2(A.y, A.x) = -135°", {-3, 4}), 14 / g);
  EXPECT_CLOSE(halt_time("mod(t, 1) = 0.5", {}, 3), 2.5);
  EXPECT_CLOSE(halt_time("tan(t) = -1"), 3 * pi / 4);
  EXPECT_CLOSE(halt_time("1/(t - 2) = 0.5"), 4);
  EXPECT_CLOSE(halt_time("A.vx/A.vy = -1", {3, 4}), 7 / g);
}

TEST(Halts, FireWhereAJumpReachesOrTurnsThroughTheValue) {
  EXPECT_CLOSE(halt_time("floor(t) = 3"), 3);
  EXPECT_CLOSE(halt_time("A.heading = 0", {0, 4}), 4 / g);
  EXPECT_NEAR(halt_time("A.heading = 180°", {-3, 4}), 4 / g, 1e-8);
  EXPECT_CLOSE(Sketch({0, g / 2}).surface({{"y", "0"}, {"restitution", 1}}).when("A.vy = 1").run().to_halt()("t"), 1);
}

TEST(Domains, MayEndWithTheForceTheRunOrAHalt) {
  const Sketch still = Sketch().weightless();
  EXPECT_CLOSE(Sketch(still).push("sqrt(4 - t)", {{"until", 4}}).run().until(5)("A.vx"), 16.0 / 3);
  EXPECT_CLOSE(Sketch(still).push("asin(t/2)", {{"until", 2}}).run().until(5)("A.vx"), pi - 2);
  EXPECT_CLOSE(Sketch(still).push("sqrt(4 - t)").run().until(4)("A.vx"), 16.0 / 3);
  for (const char* condition : {"t = 4", "t > 4"})
    EXPECT_CLOSE(Sketch(still).push("sqrt(4 - t)").when(condition).run().to_halt()("A.vx"), 16.0 / 3);
  for (const char* condition : {"A.x = 4", "A.x >= 4"})
    EXPECT_CLOSE(Sketch(still).push("sqrt(4 - x)").when(condition).run().to_halt()("A.vx"), std::sqrt(32.0 / 3));
  Sketch fixed = Sketch(still).set("solver", {{"integrator", "rk4"}, {"dt", 0.003}});
  EXPECT_NEAR(fixed.push("sqrt(4 - t)", {{"until", 4}}).run().until(5)("A.vx"), 16.0 / 3, 1e-4);
}

TEST(Domains, StopARunThatGoesBeyondThemAtTheirEnd) {
  Trial run = Sketch().weightless().push("sqrt(4 - t)").run();
  EXPECT_EQ(run.to_failure(5).kind, FailureKind::NotFinite);
  EXPECT_CLOSE(run("t"), 4);
}

}  // namespace
}  // namespace fb
