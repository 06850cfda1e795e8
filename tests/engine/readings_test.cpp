#include <boost/math/special_functions/ellint_1.hpp>

#include "engine/support/trial.h"

namespace fb {
namespace {

double read_at(double time, const std::string& members, const std::string& formula) {
  return trial_of(members, {formula}).until(time)(formula);
}

/// x = 10 + cos 2t without damping.
std::string oscillator(const std::string& damping) {
  return R"("gravity": 0, "bodies": [{"name": "A", "position": [11, 0]}], "forces": [{"type": "spring", "name": "S",
    "between": [[0, 0], "A"], "stiffness": 4, "length": 10, "damping": )" +
         damping + "}]";
}

constexpr const char* bouncing = R"("bodies": [{"name": "A", "mass": 2, "position": [0, 5], "velocity": [1, 0]}],
  "tracks": [{"name": "floor", "y": 0, "restitution": 0.5}], "actions": [{"name": "hit", "on": "land"}])";

TEST(Readings, FindExtremesBetweenSteps) {
  EXPECT_CLOSE(read_at(2, oscillator("0"), "lowest(A.x)"), 9);
  EXPECT_CLOSE(read_at(2, oscillator("0"), "highest(A.speed)"), 2);
  EXPECT_CLOSE(read_at(2, oscillator("0"), "lowest(abs(A.x - 10.3))"), 0);
  EXPECT_CLOSE(read_at(0.5, oscillator("0"), "lowest(A.x)"), 10 + std::cos(1.0));
}

TEST(Readings, FindDetailThatTheStepsDoNotFollow) {
  const std::string drifting = R"("gravity": 0, "bodies": [{"name": "A", "velocity": [1, 0]}])";
  EXPECT_CLOSE(read_at(100, drifting, "highest(exp(-1000 (A.x - 61.3)^2))"), 1);
  EXPECT_CLOSE(read_at(100, drifting, "integral(sin(5 A.x)^2)"), 50 - std::sin(1000.0) / 20);
}

TEST(Readings, IntegrateAndAverageFromTheStart) {
  EXPECT_CLOSE(read_at(3, oscillator("0"), "integral(A.x)"), 30 + std::sin(6.0) / 2);
  EXPECT_CLOSE(read_at(pi, oscillator("0"), "mean(A.speed)"), 4 / pi);
  EXPECT_CLOSE(read_at(3, oscillator("0"), "change(A.vx)"), -2 * std::sin(6.0));
  EXPECT_CLOSE(read_at(3, oscillator("0"), "at(1.25, A.x)"), 10 + std::cos(2.5));
}

TEST(Readings, SeeBothSidesOfAnImpact) {
  const double speed = std::sqrt(10 * g);
  EXPECT_CLOSE(read_at(2.2, bouncing, "at(hit, A.vy)"), -speed);
  EXPECT_CLOSE(read_at(2.2, bouncing, "after(hit, A.vy)"), speed / 2);
  EXPECT_CLOSE(read_at(2.2, bouncing, "highest(A.vy)"), speed / 2);
  EXPECT_CLOSE(read_at(2.2, bouncing, "after(hit, A.normal.impulse)"), 3 * speed);
}

TEST(Readings, GoOnThroughBouncesWithoutEnd) {
  EXPECT_CLOSE(read_at(10, bouncing, "A.normal.impulse.y"), 20 * g);
  EXPECT_CLOSE(read_at(10, bouncing, "world.thermal"), 10 * g);
  // Each arc has an area of 2/3 of its height times its time.
  EXPECT_CLOSE(read_at(10, bouncing, "integral(A.y)"), 2 / 3.0 * 5 * std::sqrt(10 / g) * (1 + 2 / 7.0));
}

TEST(Readings, GiveThePeriodOfADampedOscillation) {
  EXPECT_CLOSE(read_at(12, oscillator("0.4"), "period(A.x)"), 2 * pi / std::sqrt(4 - 0.04));
  EXPECT_CLOSE(read_at(12, oscillator("0"), "period(A.kinetic)"), pi / 2);
}

TEST(Readings, GiveAWholeSwingPastTheHorizontal) {
  const std::string swing = R"("bodies": [{"name": "A", "position": {"from": [0, 0], "distance": 1, "angle": "30°"}}],
    "constraints": [{"type": "rod", "name": "R", "between": [[0, 0], "A"]}])";
  const double period = 4 * boost::math::ellint_1(std::sin(pi / 3)) / std::sqrt(g);
  for (const double time : {7.0, 8.1, 9.3, 20.0}) EXPECT_CLOSE(read_at(time, swing, "period(A.x)"), period) << time;
  EXPECT_CLOSE(read_at(7, swing, "period(R.angle)"), period);
}

TEST(Readings, OfWhatNeverCameHaveNoValueAndSayWhy) {
  for (const auto& [formula, cause] :
       {std::pair{"at(hit, A.x)", "hit"}, {"at(7, A.x)", "7"}, {"period(A.y)", "repeat"}}) {
    Trial trial = trial_of(bouncing, {formula});
    EXPECT_TRUE(std::isnan(trial.until(0.5)(formula))) << formula;
    const std::string why = trial.simulation.why_undefined(Quantity(trial.simulation.system(), formula));
    EXPECT_NE(why.find(cause), std::string::npos) << why;
  }
}

TEST(Readings, WarnWhenTheyMissTheForceOfAnImpact) {
  const auto warnings = [](const std::string& formula, double time) {
    return trial_of(bouncing, {formula}).until(time).simulation.warnings().size();
  };
  for (const char* formula : {"mean(A.normal.y)", "highest(A.acceleration)", "integral(A.net.y)"}) {
    EXPECT_EQ(warnings(formula, 0.9), 0U) << formula;
    EXPECT_EQ(warnings(formula, 1.5), 1U) << formula;
  }
  EXPECT_EQ(warnings("integral(A.gravity.y) + highest(A.vy)", 1.5), 0U);
}

TEST(Readings, DoNotChangeTheMotion) {
  EXPECT_EQ(trial_of(oscillator("0.1"), {"period(A.x)", "at(1, A.x)", "integral(A.x)"}).until(9)("A.x"),
            Trial(oscillator("0.1")).until(9)("A.x"));
}

TEST(Thermal, IsAllThatADamperTakes) {
  EXPECT_CLOSE(read_at(3, oscillator("0.7"), "world.thermal + A.kinetic + S.energy"), 2);
}

// The belt's motor gives m v², half of which warms the two.
TEST(Thermal, CountsSlidingOnAMovingTrack) {
  const std::string belt = R"("bodies": [{"name": "A", "mass": 4}, {"name": "B", "path": {"x": "3t", "y": 0}}],
    "tracks": [{"y": 0, "carrier": "B", "friction": {"static": 0.5, "kinetic": 0.5}}])";
  EXPECT_CLOSE(read_at(3, belt, "world.thermal"), 18);
  EXPECT_CLOSE(read_at(3, belt, "A.friction.impulse"), 12);
}

}  // namespace
}  // namespace fb
