#include <algorithm>
#include <cmath>

#include "analysis/closed_forms/draw.h"

namespace fb {
namespace {

using std::acos, std::cos, std::hypot, std::log, std::pow, std::sin, std::sqrt;

// Up the slope, and then stuck or down again.
void rough_incline(Draw& d) {
  const Real angle = d.number("a", 0.1, 1.1);
  const Real friction = d.number("mu", 0.05, 0.9);
  const Real speed = d.speed("U", 1, 8);
  const Real time = d.end_time(0.3, 5);
  const Real slowing = d.gravity * (sin(angle) + friction * cos(angle));
  const Real returning = std::max(0.0L, d.gravity * (sin(angle) - friction * cos(angle)));
  const Real rising = std::min(time, speed / slowing);
  const Real up = speed * rising - slowing * rising * rising / 2;
  const Real down = returning * (time - rising) * (time - rising) / 2;
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y"], "velocity": ["U cos(a)", "U sin(a)"]}],
    "tracks": [{"y": "Y + (x - X) tan(a)", "friction": {"kinetic": "mu"}}])j",
             time);
  d.known.truth = {{"A.x", d.x + (up - down) * cos(angle)},
                   {"A.speed", speed - slowing * rising + returning * (time - rising)},
                   {"A.friction.work", -friction * d.mass * d.gravity * cos(angle) * (up + down)}};
}

// A push M P t grows until it beats static friction.
void breaking_loose(Draw& d) {
  const Real jerk = d.number("P", 3, 9, d.metre / pow(d.second, 3));
  const Real kinetic = d.number("mu", 0.1, 0.6);
  const Real loose = kinetic * (1 + d.number("Q", 0, 0.5)) * d.gravity / jerk;
  const bool to_the_slip = d.one_in(2);
  const Real time = to_the_slip ? loose : d.end_time(3, 6);
  const Real since = time - loose;
  const Real excess = jerk * loose - kinetic * d.gravity;
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y"]}],
    "forces": [{"type": "custom", "body": "A", "x": "M P t", "y": "0"}],
    "tracks": [{"y": "Y", "friction": {"kinetic": "mu", "static": "mu (1 + Q)"}}])j" +
                 std::string(to_the_slip ? R"(, "halts": [{"on": "slip"}])" : ""),
             time);
  d.known.truth = {{"t", time},
                   {"A.x", d.x + since * since * (excess / 2 + jerk * since / 6)},
                   {"A.vx", since * (excess + jerk * since / 2)}};
}

// Each half swing is shorter by 2 μ g / ω², until the spring cannot beat friction.
void spring_on_a_rough_floor(Draw& d) {
  d.length("L", 5, 9);
  const Real rate = d.number("W", 5, 9, 1 / d.second);
  const Real band = d.number("mu", 0.1, 0.6) * d.gravity / (rate * rate);
  Real stretch = d.length("D", 0.3, 1);
  Real time = 0;
  for (; std::abs(stretch) > band; time += half_turn / rate) stretch = std::copysign(2 * band, stretch) - stretch;
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X + L + D", "Y"]}],
    "forces": [{"type": "spring", "name": "S", "between": [["X", "Y"], "A"], "length": "L", "stiffness": "M W^2"}],
    "tracks": [{"y": "Y", "friction": {"kinetic": "mu"}}], "halts": [{"on": "stick"}])",
             time);
  d.known.truth = {{"t", time}, {"S.extension", stretch}};
}

// From the top, with v² = Q g L. It leaves where cos θ = (2 + Q) / 3.
void off_a_dome(Draw& d) {
  const Real radius = d.length("L", 0.3, 5);
  const Real cosine = (2 + d.number("Q", 0.01, 0.95)) / 3;
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y + L"], "velocity": ["sqrt(Q g L)", 0]}],
    "tracks": [{"x": "X + L sin(u)", "y": "Y + L cos(u)", "range": [-1, 2]}], "halts": [{"on": "leave"}])j",
             sqrt(radius / d.gravity));
  d.known.truth = {
      {"A.y - Y", radius * cosine}, {"A.speed", sqrt(d.gravity * radius * cosine)}, {"A.path", radius * acos(cosine)}};
}

// Its arc from the bottom, s = 4 L sin(u/2), is harmonic with ω² = g / 4L.
void cycloid(Draw& d) {
  const Real radius = d.length("L", 0.2, 2);
  const Real arc = 4 * radius * sin(d.number("a", 0.1, 2.8) / 2);
  const Real time = d.end_time(0.3, 4);
  const Real rate = sqrt(d.gravity / (4 * radius));
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X + L (a + sin(a))", "Y + L (1 - cos(a))"]}],
    "tracks": [{"kind": "wire", "bodies": ["A"], "x": "X + L (u + sin(u))", "y": "Y + L (1 - cos(u))",
      "range": [-3, 3]}])j",
             time);
  d.known.truth = {{"A.y", d.y + pow(arc * cos(rate * time), 2) / (8 * radius)},
                   {"A.speed", std::abs(arc * rate * sin(rate * time))}};
}

// With no weight, dv/dt = −μ v² / L.
void rough_hoop(Draw& d) {
  const Real radius = d.length("L", 0.5, 3);
  const Real friction = d.number("mu", 0.05, 0.9);
  const Real speed = d.speed("U", 0.5, 5);
  const Real time = d.end_time(0.3, 5);
  const Real slowing = 1 + friction * speed * time / radius;
  d.describe(
      R"j("bodies": [{"name": "A", "mass": "M", "gravity": false, "position": ["X + L", "Y"], "velocity": [0, "U"]}],
    "tracks": [{"x": "X + L cos(u)", "y": "Y + L sin(u)", "range": [0, "2 pi"], "friction": {"kinetic": "mu"}}])j",
      time);
  d.known.truth = {{"A.x", d.x + radius * cos(log(slowing) / friction)},
                   {"A.speed", speed / slowing},
                   {"A.normal", d.mass * pow(speed / slowing, 2) / radius}};
}

// The corner leaves only the level part of the velocity.
void foot_of_a_ramp(Draw& d) {
  const Real height = d.length("H", 0.2, 3);
  const Real run = d.length("D", 0.5, 5);
  const Real speed = sqrt(2 * d.gravity * height);
  const Real level = speed * run / hypot(run, height);
  const Real time = 2 * hypot(run, height) / speed + run / level;
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X - D", "Y + H"]}],
    "tracks": [{"points": [["X - 2 D", "Y + 2 H"], ["X", "Y"], ["X + 2 D", "Y"]]}],
    "halts": [{"when": "A.x = X + D"}])",
             time);
  d.known.truth = {{"t", time}, {"A.vx", level}, {"world.impact_loss", d.mass * (speed * speed - level * level) / 2}};
}

}  // namespace

std::vector<KindOfWorld> kinds_with_tracks() {
  return {{"rough incline", rough_incline},
          {"breaking loose", breaking_loose},
          {"spring on a rough floor", spring_on_a_rough_floor},
          {"off a dome", off_a_dome},
          {"cycloid", cycloid},
          {"rough hoop", rough_hoop},
          {"foot of a ramp", foot_of_a_ramp}};
}

}  // namespace fb
