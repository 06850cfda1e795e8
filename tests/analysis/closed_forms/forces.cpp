#include <cmath>

#include "analysis/closed_forms/draw.h"

namespace fb {
namespace {

using std::asinh, std::atan, std::cos, std::exp, std::expm1, std::hypot, std::log1p, std::sin, std::sqrt;

void projectile(Draw& d) {
  const Real height = d.length("H", 0.1, 20);
  const Real speed = d.speed("U", 1, 30);
  const Real angle = d.number("a", -1.2, 1.4);
  const Real across = speed * cos(angle);
  const Real up = speed * sin(angle);
  const Real down = sqrt(up * up + 2 * d.gravity * height);
  const Real time = (up + down) / d.gravity;
  const auto arc = [&](Real rise) { return rise * hypot(across, rise) + across * across * asinh(rise / across); };
  d.describe(
      R"j("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y + H"], "velocity": ["U cos(a)", "U sin(a)"]}],
    "halts": [{"when": "A.y = Y"}])j",
      time);
  d.known.truth = {{"t", time},
                   {"A.x", d.x + across * time},
                   {"A.speed", hypot(across, down)},
                   {"A.path", (arc(up) + arc(down)) / (2 * d.gravity)}};
}

// The halt lies a share Q of its height below the apex, or is only touched.
void near_the_apex(Draw& d) {
  const Real height = d.length("H", 0.5, 20);
  const Real share = d.one_in(4) ? d.named("Q", 0) : d.number("Q", 0.1, 1, d.decade(-6, 0));
  const Real time = sqrt(2 * height / d.gravity) * (sqrt(1 + share) - sqrt(share));
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y"], "velocity": [0, "sqrt(2 g H (1 + Q))"]}],
    "halts": [{"when": "A.y = Y + H"}, {"when": "A.y < Y"}])j",
             time);
  d.known.truth = {{"t", time}, {"A.vy", sqrt(2 * d.gravity * height * share)}};
}

void linear_drag(Draw& d) {
  const Real rate = d.number("B", 0.05, 4, 1 / d.second);
  const Real across = d.speed("U", 1, 30);
  const Real up = d.speed("W", -10, 30);
  const Real time = d.end_time(0.2, 8);
  const Real terminal = d.gravity / rate;
  const Real reach = -expm1(-rate * time) / rate;
  const Real rise = (up + terminal) * reach - terminal * time;
  const Real vx = across * exp(-rate * time);
  const Real vy = (up + terminal) * exp(-rate * time) - terminal;
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y"], "velocity": ["U", "W"]}],
    "forces": [{"type": "drag", "name": "air", "body": "A", "linear": "B M"}])",
             time);
  d.known.truth = {{"A.x", d.x + across * reach},
                   {"A.y - Y", rise},
                   {"A.vx", vx},
                   {"A.air.work", d.mass * ((vx * vx + vy * vy - across * across - up * up) / 2 + d.gravity * rise)}};
}

void quadratic_drag(Draw& d) {
  const Real terminal = d.speed("W", 3, 40);
  const Real up = d.speed("U", 1, 40);
  const Real ratio = up / terminal;
  const Real time = terminal / d.gravity * (atan(ratio) + asinh(ratio));
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y"], "velocity": [0, "U"]}],
    "forces": [{"type": "drag", "body": "A", "quadratic": "M g / W^2"}], "halts": [{"when": "A.y = Y"}])",
             time);
  d.known.truth = {{"t", time},
                   {"A.speed", up / hypot(1.0L, ratio)},
                   {"A.path", terminal * terminal / d.gravity * log1p(ratio * ratio)}};
}

void driven_spring(Draw& d) {
  d.length("L", 20, 30);
  const Real own = d.number("W", 2, 9, 1 / d.second);
  const Real decay = d.one_in(4) ? d.named("B", 0) : d.number("B", 0.01, 1.5, 1 / d.second);
  const Real drive = 2 * half_turn * d.number("F", 0.1, 2, 1 / d.second);
  const Real push = d.one_in(3) ? d.named("P", 0) : d.number("P", 0.1, 1, d.metre / (d.second * d.second));
  const Real start = d.length("D", 0.1, 1);
  const Real time = d.end_time(1, 20);
  const Real detuning = own * own - drive * drive;
  const Real gain = push / (detuning * detuning + 4 * decay * decay * drive * drive);
  const Real in_phase = gain * detuning;
  const Real lagging = -gain * 2 * decay * drive;
  const Real ringing = sqrt(own * own - decay * decay);
  const Real even = start - lagging;
  const Real odd = (decay * even - in_phase * drive) / ringing;
  const Real free = exp(-decay * time) * (even * cos(ringing * time) + odd * sin(ringing * time));
  const Real turning = exp(-decay * time) * ringing * (odd * cos(ringing * time) - even * sin(ringing * time));
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "gravity": false, "position": ["X + L + D", "Y"]}],
    "forces": [{"type": "spring", "name": "S", "between": [["X", "Y"], "A"], "length": "L", "stiffness": "M W^2",
      "damping": "2 M B"}, {"type": "periodic", "body": "A", "amplitude": ["M P", 0], "frequency": "F"}])",
             time);
  d.known.truth = {
      {"S.extension", free + in_phase * sin(drive * time) + lagging * cos(drive * time)},
      {"A.vx", turning - decay * free + drive * (in_phase * cos(drive * time) - lagging * sin(drive * time))}};
}

// A free fall through L, and part of a swing about the stretch g/ω², down to the lowest point for the Nth time.
void bungee(Draw& d) {
  const Real length = d.length("L", 1, 20);
  const Real rate = d.number("W", 0.5, 9, 1 / d.second);
  const Real falls = d.named("N", d.whole(1, 4));
  const Real speed = sqrt(2 * d.gravity * length);
  const Real sag = d.gravity / (rate * rate);
  const Real time = (2 * falls - 1) * (speed / d.gravity + (half_turn - atan(speed * rate / d.gravity)) / rate);
  d.describe(R"("bodies": [{"name": "A", "mass": "M", "position": ["X", "Y - L"]}],
    "forces": [{"type": "spring", "name": "S", "between": [["X", "Y"], "A"], "length": "2 L", "stiffness": "M W^2",
      "acts": "pull"}], "halts": [{"when": "A.vy = 0", "count": "2 N - 1"}])",
             time);
  d.known.truth = {{"t", time}, {"S.extension", sag + hypot(sag, speed / rate)}};
}

// From the far end of an ellipse.
void orbit(Draw& d) {
  const Real axis = d.length("L", 0.5, 5);
  const Real rate = d.number("W", 0.5, 2, 1 / d.second);
  const Real nearest = d.number("Q", 0.1, 1, d.one_in(3) ? d.decade(-4, -1) : 1);
  const Real time = d.end_time(1, 25);
  const Real eccentricity = 1 - nearest;
  Real anomaly = rate * time;
  for (int halving = 0; halving < 70; ++halving) {
    anomaly += std::ldexp(anomaly + eccentricity * sin(anomaly) < rate * time ? 1.0L : -1.0L, -halving);
  }
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "gravity": false, "position": ["X + L (2 - Q)", "Y"],
      "velocity": [0, "W L sqrt(Q / (2 - Q))"]}],
    "forces": [{"type": "inverse_square", "between": [["X", "Y"], "A"], "k": "-M W^2 L^3"}])j",
             time);
  d.known.truth = {{"A.x - X", axis * (cos(anomaly) + eccentricity)},
                   {"A.y", d.y + axis * sqrt(nearest * (2 - nearest)) * sin(anomaly)},
                   {"A.vx", -axis * rate * sin(anomaly) / (1 + eccentricity * cos(anomaly))},
                   {"world.energy", -d.mass * rate * rate * axis * axis / 2}};
}

// On from 1/12 to 5/12 of each cycle.
void square_wave(Draw& d) {
  const Real frequency = d.number("F", 0.5, 9, 1 / d.second);
  const Real push = d.number("P", 0.1, 9, d.metre / (d.second * d.second));
  const Real cycles = d.named("N", d.whole(1, 30));
  const Real speed = push * cycles / (3 * frequency);
  d.known.plan.until = "N / F";
  d.describe(R"j("bodies": [{"name": "A", "mass": "M", "gravity": false, "position": ["X", "Y"]}],
    "forces": [{"type": "custom", "body": "A", "x": "sin(2 pi F t) > 0.5 ? M P : 0"}])j",
             cycles / frequency);
  d.known.truth = {{"A.vx", speed}, {"A.x", d.x + speed * (cycles / 2 + 0.25L) / frequency}};
}

// The clock starts at T, which takes digits from every later time.
void late_start(Draw& d) {
  const Real start = d.number("T", 0.1, 1, d.second * d.decade(1, 8));
  const Real rate = d.number("W", 1, 9, 1 / d.second);
  const Real speed = d.speed("U", 0.1, 5);
  const Real time = (d.named("N", d.whole(1, 9)) - 1) * half_turn / rate + half_turn / (6 * rate);
  d.describe(
      R"j("time": "T", "bodies": [{"name": "A", "mass": "M", "gravity": false, "position": ["X", "Y"], "velocity": ["U", 0]}],
    "forces": [{"type": "custom", "body": "A", "x": "-M W^2 (x - X)"}],
    "halts": [{"when": "(A.x - X)^2 > (U / W)^2 / 4", "count": "N"}])j",
      time);
  d.known.truth = {{"t", start + time}, {"t - T", time}, {"A.speed", speed * sqrt(0.75L)}};
}

// On circles about their centre of mass, with G M (1 + Q) = ω² L³.
void binary_star(Draw& d) {
  const Real distance = d.length("L", 0.5, 5);
  const Real rate = d.number("W", 0.5, 2, 1 / d.second);
  const Real ratio = d.number("Q", 0.1, 1, d.one_in(2) ? d.decade(-9, -1) : 1);
  const Real time = d.end_time(1, 40);
  d.describe(R"j("gravitation": {"G": "W^2 L^3 / (M (1 + Q))"}, "bodies": [
    {"name": "A", "mass": "M", "gravity": false, "position": ["X - L Q / (1 + Q)", "Y"], "velocity": [0, "-W L Q / (1 + Q)"]},
    {"name": "B", "mass": "Q M", "gravity": false, "position": ["X + L / (1 + Q)", "Y"], "velocity": [0, "W L / (1 + Q)"]}])j",
             time);
  const Real radius = distance / (1 + ratio);
  d.known.truth = {{"A.vx", rate * radius * ratio * sin(rate * time)},
                   {"B.x", d.x + radius * cos(rate * time)},
                   {"distance(A, B)", distance}};
}

}  // namespace

std::vector<KindOfWorld> kinds_with_forces() {
  return {{"projectile", projectile},
          {"near the apex", near_the_apex},
          {"linear drag", linear_drag},
          {"quadratic drag", quadratic_drag},
          {"driven spring", driven_spring},
          {"bungee", bungee},
          {"orbit", orbit},
          {"square wave", square_wave},
          {"late start", late_start},
          {"binary star", binary_star}};
}

}  // namespace fb
