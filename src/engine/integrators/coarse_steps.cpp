#include "engine/integrators/coarse_steps.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "engine/integrators/runge_kutta.h"
#include "formula/text.h"

namespace fb {
namespace {

constexpr double explosive_growth = 30;

// In each step an oscillation gains (ωh)²/2 by Euler's method and (ωh)⁴/8 by the midpoint method. Gain is watched in
// stretches of about e⁴, so that a damped or driven one is left alone.
bool has_gained_falsely(Method method, double restoring, double top_speed, Coarseness& coarseness) {
  if ((method != Method::Euler && method != Method::Midpoint) || !(restoring > 0)) return false;
  if (coarseness.false_gain < 0.25) coarseness.speed_before_gain = top_speed;
  coarseness.false_gain += method == Method::Euler ? restoring / 2 : restoring * restoring / 6;
  if (coarseness.false_gain < 2.25) return false;
  coarseness.false_gain = 0;
  return top_speed > explosive_growth * coarseness.speed_before_gain;
}

}  // namespace

// The jolt h·Δa is −(2F₁ + F₂). In an oscillation it is −(ωh)² v.
bool is_exploding(const System& system, const Scales& scales, const Step& step, Coarseness& coarseness) {
  double squared_speed = 0;
  double squared_jolt = 0;
  double opposing = 0;
  for (std::size_t v = 1; v < step.start.phase.size(); v += 2) {
    const Vec2 before = step.start.phase[v];
    const Vec2 after = before + step.coefficient(v, 0);
    const Vec2 jolt = -2 * step.coefficient(v, 1) - step.coefficient(v, 2);
    squared_speed = std::max(squared_speed, std::max(dot(before, before), dot(after, after)));
    squared_jolt = std::max(squared_jolt, dot(jolt, jolt));
    opposing = std::max(opposing, -dot(jolt, before));
  }
  const double speed = std::sqrt(squared_speed);
  const double top_speed = std::max(speed, scales.speed);
  // Any motion that starts smoothly from rest is coarse at first, but has yet to go anywhere.
  const bool matters = speed * step.length > 1e-6 * scales.length;
  coarseness.steps = matters && std::sqrt(squared_jolt) > 0.15 * speed ? coarseness.steps + 1 : 0;
  if (coarseness.steps == 1) coarseness.speed_before = std::max(top_speed, scales.fall_speed());
  if (coarseness.steps > 1 && !(speed < explosive_growth * coarseness.speed_before)) return true;
  return has_gained_falsely(system.solver.method, opposing / (top_speed * top_speed), top_speed, coarseness);
}

void fail_as_blown_up(const System& system, const Motion& motion) {
  std::size_t fastest = 0;
  for (std::size_t body = 1; body < system.body_count(); ++body) {
    if (norm(motion.velocity(body)) > norm(motion.velocity(fastest))) fastest = body;
  }
  throw RunFailure({FailureKind::BlowUp,
                    "The step of " + rounded_text(system.solver.dt) + " is too long for the motion of " +
                        system.name_of(body_ref(fastest)) +
                        ", and the numbers are blowing up. Use a shorter step, or the auto integrator.",
                    {body_ref(fastest)}});
}

void probe_coarse_step(Dynamics& dynamics, const Scales& scales, const Step& step, double elapsed) {
  const std::unique_ptr<Integrator> probe = adaptive_integrator(dynamics.system(), dormand_prince_tableau(), 1e-8);
  StepMemory memory{.first_length = elapsed / 4, .next_length = elapsed / 4};
  Step fine{step.start};
  Motion reached;
  constexpr int most_steps = 3000;
  for (int count = 0; count < most_steps && fine.start.time < step.start.time + elapsed; ++count) {
    probe->take(dynamics, scales, memory, fine);
    fine.place_all(dynamics.system(), dynamics.modes(), fine.length, reached);
    fine.start = reached;
  }
}

std::string coarse_step_warning(const System& system) {
  return "At times the step of " + rounded_text(system.solver.dt) +
         " was too long to follow the motion, so the results are rough. Use a shorter step, or the auto integrator.";
}

}  // namespace fb
