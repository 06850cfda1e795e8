#include "engine/integrators/coarse_steps.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "engine/integrators/adaptive.h"
#include "formula/text.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using tolerance::explosive_growth;

/// The largest of these among a group's bodies in one step.
struct Roughness {
  Scale scale;
  double squared_speed = 0;
  double squared_jolt = 0;
  double opposing = 0;
};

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

bool is_exploding(Method method, const Roughness& roughness, double step_length, Coarseness& coarseness) {
  const double speed = std::sqrt(roughness.squared_speed);
  const double top_speed = std::max(speed, roughness.scale.speed);
  // Any motion that starts smoothly from rest is coarse at first, but has yet to go anywhere.
  const bool matters = speed * step_length > tolerance::coarse_travel * roughness.scale.length;
  const bool is_coarse = matters && std::sqrt(roughness.squared_jolt) > tolerance::coarse_jolt * speed;
  coarseness.steps = is_coarse ? coarseness.steps + 1 : 0;
  if (coarseness.steps == 1) coarseness.speed_before = std::max(speed, roughness.scale.typical_speed());
  if (coarseness.steps > 1 && !(speed < explosive_growth * coarseness.speed_before)) return true;
  return has_gained_falsely(method, roughness.opposing / (top_speed * top_speed), top_speed, coarseness);
}

[[noreturn]] void blame_fastest(const System& system, std::size_t group, const Motion& motion) {
  const auto speed = [&](std::size_t body) {
    return system.nodes[body].group == group ? norm(motion.velocity(body)) : -1;
  };
  std::size_t fastest = 0;
  for (std::size_t body = 1; body < system.body_count(); ++body)
    fastest = speed(body) > speed(fastest) ? body : fastest;
  throw RunFailure({FailureKind::BlowUp,
                    "The step of " + rounded_text(system.solver.dt) + " is too long for the motion of " +
                        system.name_of(body_ref(fastest)) +
                        ", and the numbers are blowing up. Use a shorter step, or the auto integrator.",
                    {body_ref(fastest)}});
}

}  // namespace

int most_coarse_steps(std::span<const Coarseness> groups) {
  return groups.empty() ? 0 : std::ranges::max(groups, {}, &Coarseness::steps).steps;
}

// The jolt h·Δa is −(2F₁ + F₂). In an oscillation it is −(ωh)² v. A point with no size is judged by its fall in a
// second.
void judge_coarseness(const System& system, const Scales& scales, const Step& step, std::vector<Coarseness>& groups) {
  std::vector<Roughness> roughness(system.group_count);
  // Bodies of one group mostly follow each other, so theirs is kept at hand.
  Roughness own;
  std::size_t own_group = 0;
  for (std::size_t body = 0, count = system.body_count(); body < count; ++body) {
    if (const std::size_t group = system.nodes[body].group; group != own_group) {
      roughness[own_group] = own;
      own = roughness[own_group = group];
    }
    const std::size_t v = 2 * body + 1;
    const Vec2 before = step.start.phase[v];
    const Vec2 after = before + step.coefficient(v, 0);
    const Vec2 jolt = -2 * step.coefficient(v, 1) - step.coefficient(v, 2);
    own.scale.include(scales[body]);
    if (system.nodes[body].size == 0) own.scale.include({system.nominal_length / tolerance::nominal_fall});
    own.squared_speed = std::max(own.squared_speed, std::max(dot(before, before), dot(after, after)));
    own.squared_jolt = std::max(own.squared_jolt, dot(jolt, jolt));
    own.opposing = std::max(own.opposing, -dot(jolt, before));
  }
  if (!roughness.empty()) roughness[own_group] = own;
  groups.resize(roughness.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (is_exploding(system.solver.method, roughness[group], step.length, groups[group]))
      blame_fastest(system, group, step.start);
  }
}

void fail_as_blown_up(const System& system, std::span<const Coarseness> groups, const Motion& motion) {
  const auto worst = std::ranges::max_element(groups, {}, &Coarseness::steps) - groups.begin();
  blame_fastest(system, static_cast<std::size_t>(worst), motion);
}

void probe_coarse_step(Dynamics& dynamics, const Scales& scales, std::span<const Coarseness> groups, const Step& step,
                       double elapsed) {
  const auto is_newly_coarse = [](const Coarseness& group) {
    return group.steps > 0 && group.steps <= cap::probed_steps;
  };
  if (elapsed <= 0 || std::ranges::none_of(groups, is_newly_coarse)) return;
  Adaptive probe(dynamics.system(), dormand_prince_tableau(), tolerance::probe_step_error);
  StepMemory memory{.first_length = elapsed / 4, .next_length = elapsed / 4};
  Step fine{step.start};
  Motion reached;
  for (int count = 0; count < cap::steps_of_a_probe && fine.start.time < step.start.time + elapsed; ++count) {
    probe.take(dynamics, scales, memory, fine);
    fine.place_all(dynamics.system(), dynamics.modes(), fine.length, reached);
    fine.start = reached;
  }
}

std::string coarse_step_warning(const System& system) {
  return "At times the step of " + rounded_text(system.solver.dt) +
         " was too long to follow the motion, so the results are rough. Use a shorter step, or the auto integrator.";
}

}  // namespace fb
