#include <algorithm>
#include <cmath>

#include "analysis/closed_forms/draw.h"

namespace fb {
namespace {

using std::sqrt;

// Dropped from H with restitution E, and read at any time.
void read_bounces(Draw& d, const std::string& members, Real height, Real restitution) {
  const Real time = d.end_time(1, 14);
  Real speed = sqrt(2 * d.gravity * height);
  Real since = time + speed / d.gravity;
  Real path = -height;
  for (int bounce = 0; bounce < 2000 && since > 2 * speed / d.gravity; ++bounce, speed *= restitution) {
    since -= 2 * speed / d.gravity;
    path += speed * speed / d.gravity;
  }
  since = std::min(since, 2 * speed / d.gravity);
  const Real rise = speed - d.gravity * since;
  d.describe(members, time);
  d.known.truth = {{"A.y", d.y + (speed + rise) * since / 2},
                   {"A.vy", rise},
                   {"A.path", path + (speed * speed - rise * std::abs(rise)) / (2 * d.gravity)}};
}

void dying_bounces(Draw& d) {
  d.length("R", 0, 0.2);
  const Real height = d.length("H", 0.2, 3);
  read_bounces(d, R"("bodies": [{"name": "A", "mass": "M", "radius": "R", "position": ["X", "Y + H"]}],
    "tracks": [{"y": "Y - R", "restitution": "E"}])",
               height, d.number("E", 0.05, 0.93));
}

// A fixed step may keep it bouncing for ever, hence the second halt.
void end_of_a_rattle(Draw& d) {
  d.length("R", 0, 0.2);
  const Real height = d.length("H", 0.2, 3);
  const Real restitution = d.number("E", 0.05, 0.93);
  const Real drift = d.speed("U", 0, 1);
  const Real time = sqrt(2 * height / d.gravity) * (1 + restitution) / (1 - restitution);
  d.describe(
      R"j("bodies": [{"name": "A", "mass": "M", "radius": "R", "position": ["X", "Y + H"], "velocity": ["U", 0]}],
    "tracks": [{"y": "Y - R", "restitution": "E"}],
    "halts": [{"when": "A.normal > M g / 2"}, {"when": "t > 50 sqrt(H / g)"}])j",
      time);
  d.known.truth = {{"t", time}, {"A.x", d.x + drift * time}, {"A.vy", 0}};
}

void bouncing_on_a_string(Draw& d) {
  d.length("L", 3.1, 5);
  const Real height = d.length("H", 0.2, 3);
  read_bounces(d, R"("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y + H"]}],
    "constraints": [{"type": "cable", "through": [["X", "Y + L"], "A"], "length": "L", "restitution": "E"}])",
               height, d.number("E", 0.05, 0.9));
}

// The upper of two discs bounces on the lower, which is so heavy that it stays on the floor.
void ball_on_a_ball(Draw& d) {
  d.length("R", 0.05, 0.5);
  const Real height = d.length("H", 0.2, 2);
  const Real restitution = d.number("E", 0.1, 0.7);
  read_bounces(d, R"("collisions": {"restitution": "E"}, "tracks": [{"y": "Y - 3 R"}], "bodies": [
    {"name": "A", "mass": "M", "radius": "R", "position": ["X", "Y + H"]},
    {"name": "B", "mass": "100 M", "radius": "R", "position": ["X", "Y - 2 R"]}])",
               height, restitution);
}

void oblique_collision(Draw& d) {
  const Real radius = d.length("R", 0.05, 0.5);
  const Real sine = d.number("S", 0, 0.99);
  const Real run_up = d.one_in(2) ? d.decade(1, 3) : 1;
  const Real distance = d.number("D", 1.1, 3, run_up * d.metre);
  const Real speed = d.number("U", 3, 9, run_up * d.metre / d.second);
  const Real ratio = d.number("Q", 0.1, 9);
  const Real restitution = d.number("E", 0, 1);
  const Real time = d.end_time(1.1, 4);
  const Real cosine = sqrt(1 - sine * sine);
  const Real kick = (1 + restitution) * speed * cosine / (1 + ratio);
  const Real since = time - (distance - 2 * radius * cosine) / speed;
  d.describe(R"("collisions": {"restitution": "E"}, "bodies": [
    {"name": "A", "mass": "M", "radius": "R", "gravity": false, "position": ["X", "Y"], "velocity": ["U", 0]},
    {"name": "B", "mass": "Q M", "radius": "R", "gravity": false, "position": ["X + D", "Y + 2 R S"]}])",
             time);
  d.known.truth = {
      {"A.vx", speed - ratio * kick * cosine}, {"B.vy", kick * sine}, {"B.x", d.x + distance + kick * cosine * since}};
}

// Equal discs overlap for half a swing at ω² = 2k / M, and trade velocities.
void soft_collision(Draw& d) {
  const Real radius = d.length("R", 0.2, 0.5);
  const Real distance = d.length("D", 1.1, 2);
  const Real speed = d.speed("U", 2, 5);
  const Real rate = d.number("W", 30, 90, 1 / d.second);
  const Real time = d.end_time(1.1, 2);
  const Real rest = distance - 2 * radius + speed * half_turn / (2 * rate);
  d.describe(R"("collisions": {"model": "soft", "stiffness": "M W^2 / 2", "damping": 0}, "bodies": [
    {"name": "A", "mass": "M", "radius": "R", "gravity": false, "position": ["X", "Y"], "velocity": ["U", 0]},
    {"name": "B", "mass": "M", "radius": "R", "gravity": false, "position": ["X + D", "Y"]}])",
             time);
  d.known.truth = {{"A.x", d.x + rest}, {"B.x", d.x + distance + speed * time - rest}, {"B.vx", speed}};
}

// The gap between the last two balls is anything from a thousandth of their radius to none that can be told.
void cradle_with_a_gap(Draw& d) {
  const Real radius = d.length("R", 0.05, 0.3);
  const Real gap = d.number("D", 0.1, 1, d.metre * d.decade(-14, -4));
  const Real speed = d.speed("U", 1, 5);
  const Real time = d.end_time(1, 3);
  d.describe(R"("collisions": {}, "bodies": [
    {"name": "A", "radius": "R", "gravity": false, "position": ["X - 3 R", "Y"], "velocity": ["U", 0]},
    {"name": "B", "radius": "R", "gravity": false, "position": ["X", "Y"]},
    {"name": "C", "radius": "R", "gravity": false, "position": ["X + 2 R + D", "Y"]}])",
             time);
  d.known.truth = {{"B.x", d.x + gap}, {"C.x", d.x + radius + speed * time}, {"C.vx", speed}};
}

void elastic_bounces(Draw& d) {
  const Real height = d.length("H", 0.2, 3);
  const Real fall = sqrt(2 * height / d.gravity);
  const Real time = (2 * d.named("N", d.whole(1, 60)) - 1) * fall;
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y + H"]}],
    "tracks": [{"y": "Y", "restitution": 1}], "halts": [{"on": "land", "count": "N"}])",
             time);
  d.known.truth = {{"t", time}, {"A.speed", d.gravity * fall}};
}

// A point is mirrored in the tangent of a round track, which it meets at sin θ = S.
void off_a_round_post(Draw& d) {
  d.length("R", 0.01, 0.5);
  const Real sine = d.number("S", 0, 0.99);
  const Real run_up = d.decade(0, 2);
  d.number("D", 1.1, 3, run_up * d.metre);
  const Real speed = d.number("U", 3, 9, run_up * d.metre / d.second);
  d.describe(
      R"j("bodies": [{"name": "A", "mass": "M", "gravity": false, "position": ["X - D", "Y + R S"], "velocity": ["U", 0]}],
    "tracks": [{"x": "X + R sin(u)", "y": "Y + R cos(u)", "range": [0, "2 pi"], "restitution": 1}])j",
      d.end_time(1.1, 4));
  d.known.truth = {{"A.vx", speed * (2 * sine * sine - 1)}, {"A.vy", 2 * speed * sine * sqrt(1 - sine * sine)}};
}

}  // namespace

std::vector<KindOfWorld> kinds_with_impacts() {
  return {{"dying bounces", dying_bounces},
          {"end of a rattle", end_of_a_rattle},
          {"bouncing on a string", bouncing_on_a_string},
          {"ball on a ball", ball_on_a_ball},
          {"oblique collision", oblique_collision},
          {"soft collision", soft_collision},
          {"cradle with a gap", cradle_with_a_gap},
          {"elastic bounces", elastic_bounces},
          {"off a round post", off_a_round_post}};
}

}  // namespace fb
