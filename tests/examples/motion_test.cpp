#include "examples/example.h"

namespace examples {
namespace {

TEST(Examples, Projectile) {
  const Result end = at_halt(example("projectile"));
  const double up = 12 * std::sin(50 * degree);
  const double flight = (up + std::sqrt(up * up + 2 * g * 2)) / g;
  EXPECT_NEAR(end.time(), flight, eight_digits);
  EXPECT_NEAR(end.value("highest(ball.y)"), 2 + up * up / (2 * g), eight_digits);
  EXPECT_NEAR(end.value("ball.x"), 12 * std::cos(50 * degree) * flight, 10 * eight_digits);
  EXPECT_NEAR(end.value("ball.speed"), std::sqrt(12 * 12 + 2 * g * 2), 10 * eight_digits);
}

TEST(Examples, AirDrag) {
  const Result end = at_halt(example("air-drag"));
  const double tau = 0.5 / 0.2;
  const double component = 20 * std::sqrt(0.5);
  const double reach = tau * (1 - std::exp(-end.time() / tau));
  EXPECT_GT(end.time(), 1);
  EXPECT_NEAR((component + g * tau) * reach - g * tau * end.time(), 0, 10 * eight_digits);
  EXPECT_NEAR(end.value("ball.x"), component * reach, 10 * eight_digits);
}

TEST(Examples, CatchingUp) {
  // ½·3·(t − 1)² = 6t
  EXPECT_NEAR(at_halt(example("catching-up")).time(), 3 + std::sqrt(8), eight_digits);
}

TEST(Examples, RiverCrossingIsStraightWhenTheBoatCancelsTheCurrent) {
  const Result end = at_halt(example("river-crossing", "θ", std::asin(2.0 / 4)));
  EXPECT_NEAR(end.value("boat.x"), 0, eight_digits);
  EXPECT_NEAR(end.time(), 20 / std::sqrt(4 * 4 - 2 * 2), eight_digits);
}

TEST(Examples, ArchOfACycloidIsEightRadiiLong) {
  const Result end = at_halt(example("rolling-wheel"));
  EXPECT_NEAR(end.value("rim.path"), 8 * 0.5, eight_digits);
  EXPECT_NEAR(end.value("rim.speed"), 0, eight_digits);
}

TEST(Examples, DartHitsTheMonkeyAtAnySpeedThatReaches) {
  for (const double speed : {12, 14, 30}) {
    const Result end = at_halt(example("monkey-and-hunter", "v0", speed));
    EXPECT_NEAR(end.time(), std::hypot(12, 8) / speed, eight_digits);
    EXPECT_NEAR(end.value("distance(dart, monkey)"), 0, eight_digits);
  }
}

TEST(Examples, DriveThenBrake) {
  const Result end = at_halt(example("drive-then-brake"));
  // 72 km/h is 20 m/s, and each stage covers v²/2a.
  EXPECT_NEAR(end.value("at(braking, car.x)"), 20.0 * 20 / (2 * 2), 10 * eight_digits);
  EXPECT_NEAR(end.value("car.x"), 20.0 * 20 / (2 * 2) + 20.0 * 20 / (2 * 5), 10 * eight_digits);
  EXPECT_NEAR(end.value("mean(car.vx) in km/h"), 72.0 / 2, 10 * eight_digits);
}

TEST(Examples, BallFliesOffAlongTheTangentWhenItsStringIsCut) {
  for (const double cut : {-30 * degree, 0.0, 20 * degree}) {
    const Result end = at_halt(example("cut-the-string", "φ", cut));
    const double speed = std::sqrt(2 * g * 2 * (std::cos(cut) - std::cos(70 * degree)));
    const double up = speed * std::sin(cut);
    const double flight = (up + std::sqrt(up * up + 2 * g * (3 - 2 * std::cos(cut)))) / g;
    EXPECT_NEAR(end.value("at(snip, string.tension)"), 0.5 * (g * std::cos(cut) + speed * speed / 2), eight_digits);
    EXPECT_NEAR(end.value("ball.x"), 2 * std::sin(cut) + speed * std::cos(cut) * flight, eight_digits);
  }
}

}  // namespace
}  // namespace examples
