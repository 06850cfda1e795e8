// A prescribed body that sets off from rest with no acceleration gives no sign, at that instant, of which contacts must
// give way.
#include "engine/support/trial.h"

namespace fb {
namespace {

/// The body B moves by 0.1 (t − delay)^power once t passes the delay.
struct Start {
  int power = 2;
  double delay = 0;
  std::string solver;

  [[nodiscard]] std::string members() const {
    return R"("parameters": {"n": )" + std::to_string(power) + R"(, "t0": )" + std::to_string(delay) +
           R"(}, "solver": {)" + solver + "}, ";
  }
  /// One second after it sets off.
  [[nodiscard]] double acceleration() const { return 0.1 * power * (power - 1); }
};

std::vector<Start> starts() {
  std::vector<Start> all;
  for (const std::string solver : {"", R"("integrator": "rk4", "dt": 0.002)"}) {
    for (const int power : {2, 3, 4}) all.insert(all.end(), {{power, 0, solver}, {power, 0.25, solver}});
  }
  return all;
}

Trial tied_on_rough_track(const Start& start, const std::string& link, const std::string& track, Vec2 offset) {
  const std::string path =
      R"("x": "0.1 step(t - t0) (t - t0)^n + )" + std::to_string(offset.x) + R"(", "y": )" + std::to_string(offset.y);
  return Trial(start.members() + R"("constraints": [{"name": "link", )" + link + R"(: ["A", "B"]}],
      "bodies": [{"name": "A"}, {"name": "B", "path": {)" +
               path + R"(}}],
      "tracks": [{"y": "0", "friction": {"static": 0.5, "kinetic": 0.3})" +
               track + "}]");
}
const std::string rod = R"("type": "rod", "between")";
const std::string cable = R"("type": "cable", "through")";
const std::string as_wire = R"(, "kind": "wire", "bodies": ["A"])";

Trial under_a_hook(const Start& start, const std::string& halt) {
  return Trial(start.members() + R"json("tracks": [{"y": "0"}],
      "bodies": [{"name": "A"}, {"name": "B", "path": {"x": "0", "y": "2 + 0.1 step(t - t0) (t - t0)^n"}}],
      "constraints": [{"name": "link", "type": "cable", "through": ["A", "B"]}], "halts": [)json" +
               halt + "]");
}

// 0.8 T = a + μ N, and N = g − 0.6 T.
TEST(GentleStarts, TowABlockOrABead) {
  for (const Start& start : starts()) {
    for (const auto& [link, track] : {std::pair{rod, std::string()}, {cable, ""}, {rod, as_wire}}) {
      SCOPED_TRACE(start.members() + link + track);
      Trial run = tied_on_rough_track(start, link, track, {0.8, 0.6});
      EXPECT_CLOSE(run.until(start.delay + 1)("A.x"), 0.1);
      EXPECT_CLOSE(run("link.tension"), (start.acceleration() + 0.3 * g) / (0.8 + 0.3 * 0.6));
    }
  }
}

TEST(GentleStarts, TheForcesAtTheStartAreThoseThatFollowIt) {
  for (const int power : {3, 4, 6}) {
    SCOPED_TRACE(power);
    const Trial tow = tied_on_rough_track({power}, cable, "", {0.8, 0.6});
    EXPECT_CLOSE(tow("link.tension"), 0.3 * g / (0.8 + 0.3 * 0.6));
    const Trial lift = under_a_hook({power}, "");
    EXPECT_CLOSE(lift("link.tension"), g);
    EXPECT_CLOSE(lift("A.normal"), 0);
  }
}

TEST(GentleStarts, ACrateLeavesTheFloorAtTheInstantThatTheHookSetsOff) {
  for (const int power : {2, 3, 4, 6})
    EXPECT_CLOSE(under_a_hook({power, 0.25}, R"({"on": "leave"})").to_halt()("t"), 0.25) << power;
}

// B circles A, so the rod never pulls it.
TEST(GentleStarts, FreeNothingThatNeedNotMove) {
  Trial run(R"json("tracks": [{"y": "0", "friction": {"kinetic": 0.3}}],
      "bodies": [{"name": "A"}, {"name": "B", "path": {"x": "cos(0.6 + 0.3 t^3)", "y": "sin(0.6 + 0.3 t^3)"}}],
      "constraints": [{"type": "rod", "between": ["A", "B"]}])json");
  EXPECT_CLOSE(run.until(1)("A.path"), 0);
  EXPECT_EQ(run.events(), "");
}

// 0.8 |T| = a + μ N, and N = g + 0.6 |T|.
TEST(GentleStarts, PushABlock) {
  for (const Start& start : starts()) {
    SCOPED_TRACE(start.members());
    Trial run = tied_on_rough_track(start, rod, "", {-0.8, 0.6});
    EXPECT_CLOSE(run.until(start.delay + 1)("A.x"), 0.1);
    EXPECT_CLOSE(run("link.tension"), -(start.acceleration() + 0.3 * g) / (0.8 - 0.3 * 0.6));
  }
}

// The push lies inside the cone of friction: 0.8 < 0.3 × 3.
TEST(GentleStarts, ASteepPushWedges) {
  for (const Start& start : starts()) {
    SCOPED_TRACE(start.members());
    Trial run = tied_on_rough_track(start, rod, "", {-0.8, 3});
    const std::string message = run.to_failure(start.delay + 1).message;
    EXPECT_NE(message.find("friction wedges"), std::string::npos) << message;
  }
}

TEST(GentleStarts, LiftACrateOffTheFloor) {
  for (const Start& start : starts()) {
    SCOPED_TRACE(start.members());
    Trial run = under_a_hook(start, "");
    EXPECT_CLOSE(run.until(start.delay + 1)("A.y"), 0.1);
    EXPECT_CLOSE(run("link.tension"), g + start.acceleration());
  }
}

}  // namespace
}  // namespace fb
