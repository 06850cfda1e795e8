#include <cmath>
#include <utility>

#include "analysis/closed_forms/draw.h"

namespace fb {
namespace {

using std::acos, std::cos, std::sin, std::sqrt;

// The complete elliptic integral K, from its complementary modulus, by the arithmetic-geometric mean.
Real elliptic_k(Real complement) {
  Real mean = 1;
  for (int round = 0; round < 12; ++round) complement = sqrt(std::exchange(mean, (mean + complement) / 2) * complement);
  return half_turn / (2 * mean);
}

void pendulum(Draw& d) {
  const Real length = d.length("L", 0.2, 4);
  const Real angle = d.number("a", 0.02, 3.1);
  const Real passes = d.named("N", d.whole(1, 8));
  const Real time = (2 * passes - 1) * sqrt(length / d.gravity) * elliptic_k(cos(angle / 2));
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X + L sin(a)", "Y - L cos(a)"]}],
    "constraints": [{"type": "rod", "name": "R", "between": [["X", "Y"], "A"]}],
    "halts": [{"when": "A.x = X", "count": "N"}])j",
             time);
  d.known.truth = {{"t", time},
                   {"A.speed", 2 * sqrt(d.gravity * length) * sin(angle / 2)},
                   {"R.tension", d.mass * d.gravity * (3 - 2 * cos(angle))}};
}

// It swings as one pendulum, from above the level at which all its rods lie in one line.
void parallelogram(Draw& d) {
  const Real length = d.length("L", 0.5, 1.5);
  d.length("D", 1.6, 4);
  d.number("Q", 0.3, 3);
  const Real angle = d.number("a", 1.65, 3);
  const Real passes = d.named("N", d.whole(1, 3));
  const Real time = (2 * passes - 1) * sqrt(length / d.gravity) * elliptic_k(cos(angle / 2));
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X + L sin(a)", "Y - L cos(a)"]},
    {"name": "B", "mass": "Q M", "position": ["X + D + L sin(a)", "Y - L cos(a)"]}],
    "constraints": [{"type": "rod", "between": [["X", "Y"], "A"]}, {"type": "rod", "between": ["A", "B"]},
      {"type": "rod", "between": [["X + D", "Y"], "B"]}], "halts": [{"when": "A.x = X", "count": "N"}])j",
             time);
  d.known.truth = {{"t", time}, {"B.speed", 2 * sqrt(d.gravity * length) * sin(angle / 2)}, {"B.y", d.y - length}};
}

// Swung from the bottom, with v² = Q g L. It lands on its circle at three times the angle from the top.
void slack_string(Draw& d) {
  const Real length = d.length("L", 0.3, 3);
  const Real sine = (d.number("Q", 2.2, 4.8) - 2) / 3;
  const bool to_the_snap = d.one_in(2);
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y - L"], "velocity": ["sqrt(Q g L)", 0]}],
    "constraints": [{"type": "cable", "through": [["X", "Y"], "A"]}], "halts": [{"on": ")j" +
                 std::string(to_the_snap ? "taut" : "slack") + "\"}]",
             3 * sqrt(length / d.gravity));
  const Real height = to_the_snap ? cos(3 * acos(sine)) : sine;
  d.known.truth = {{"A.y - Y", length * height}, {"A.speed", sqrt(d.gravity * length * (3 * sine - 2 * height))}};
}

void atwood_machine(Draw& d) {
  d.length("L", 25, 40);
  const Real ratio = 1 + d.number("Q", 0.1, 4, d.one_in(3) ? d.decade(-6, -1) : 1);
  const Real time = d.end_time(0.2, 2);
  const Real acceleration = d.gravity * (ratio - 1) / (ratio + 1);
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y"]},
    {"name": "B", "mass": "(1 + Q) M", "position": ["X + L/20", "Y"]}],
    "constraints": [{"type": "cable", "name": "C", "through": ["A", ["X", "Y + L"], ["X + L/20", "Y + L"], "B"]}])",
             time);
  d.known.truth = {{"A.y", d.y + acceleration * time * time / 2},
                   {"B.vy", -acceleration * time},
                   {"C.tension", d.mass * (d.gravity + acceleration)}};
}

// B hangs over the edge, and drags A along a rough table.
void over_a_table(Draw& d) {
  const Real distance = d.length("D", 0.2, 3);
  const Real ratio = d.number("Q", 0.7, 4);
  const Real friction = d.number("mu", 0, 0.69);
  const Real acceleration = d.gravity * (ratio - friction) / (ratio + 1);
  const Real time = sqrt(2 * distance / acceleration);
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X - 2 D", "Y"]},
    {"name": "B", "mass": "Q M", "position": ["X", "Y - D"]}],
    "tracks": [{"y": "Y", "bodies": ["A"], "friction": {"kinetic": "mu"}}],
    "constraints": [{"type": "cable", "name": "C", "through": ["A", ["X", "Y"], "B"]}],
    "halts": [{"when": "A.x = X - D"}])",
             time);
  d.known.truth = {
      {"t", time}, {"B.vy", -acceleration * time}, {"C.tension", ratio * d.mass * (d.gravity - acceleration)}};
}

// Equal masses at its ends. It leaves the wall at 2/3 of its first height.
void sliding_ladder(Draw& d) {
  const Real length = d.length("L", 1, 5);
  const Real height = 2 * length * sin(d.number("a", 0.3, 1.4)) / 3;
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y + L sin(a)"]},
    {"name": "B", "mass": "M", "position": ["X + L cos(a)", "Y"]}], "constraints": [{"type": "rod", "between": ["A", "B"]}],
    "tracks": [{"points": [["X", "Y + 2 L"], ["X", "Y"], ["X + 2 L", "Y"]]}], "halts": [{"on": "leave"}])j",
             sqrt(length / d.gravity));
  d.known.truth = {{"A.y - Y", height}, {"B.vx", sqrt(d.gravity * height) * height / length}};
}

}  // namespace

std::vector<KindOfWorld> kinds_with_links() {
  return {{"pendulum", pendulum},         {"parallelogram", parallelogram},
          {"slack string", slack_string}, {"Atwood machine", atwood_machine},
          {"over a table", over_a_table}, {"sliding ladder", sliding_ladder}};
}

}  // namespace fb
