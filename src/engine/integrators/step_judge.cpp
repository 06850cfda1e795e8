#include "engine/integrators/step_judge.h"

#include "engine/core/run_failure.h"

namespace fb {

// A linkage under its weight and springs has no events to search for on a finer scale than its steps. A knot
// under its weight alone is let go as far, or a crowd at rest would take a step of each knot for every sixteenth.
double longest_share(const System& system) {
  const auto is_weight = [&](std::size_t force) { return system.forces[force].label.kind == ForceKind::Weight; };
  const bool is_linkage = !system.constraints.empty() && system.surfaces.empty() && !system.body_contact;
  const bool has_only_weight = system.prescribed.empty() && std::ranges::all_of(system.unbatched_forces(), is_weight);
  return has_only_weight && (is_linkage || system.is_excerpt) ? 1 : tolerance::longest_step;
}

bool has_no_events(const System& system) {
  const auto is_gravity = [&](std::size_t force) { return !system.forces[force].label.source; };
  return system.prescribed.empty() && system.surfaces.empty() && !system.body_contact && system.solids.empty() &&
         std::ranges::none_of(system.constraints, &AppliedConstraint::can_go_slack) &&
         std::ranges::all_of(system.unbatched_forces(), is_gravity);
}

// A body's error is judged against its own speed, or a small share of the top speed in its group if that is more;
// under gravitation, also of the largest change in any speed. No velocity need be known so well that it moves the
// body by less than the rounding of its position, in this step or, lest a pole in a force be hopped, in a brief one.
bool StepJudge::allow(const System& system, const Scales& scales, const Step& step, std::span<const Vec2> change,
                      double first_length) {
  const auto square = [](Vec2 vector) { return dot(vector, vector); };
  const auto fastest_squared = [&](std::size_t node) {
    return std::max(square(step.start.velocity(node)), square(step.start.velocity(node) + change[2 * node + 1]));
  };
  top_squared_.assign(system.group_count, 0);
  double shared_squared = 0;
  for (std::size_t node = 0; node < step.start.size(); ++node) {
    double& top = top_squared_[system.nodes[node].group];
    top = std::max({top, scales[node].speed * scales[node].speed, fastest_squared(node)});
    if (!std::isfinite(square(change[2 * node + 1]) + top)) {
      worst_ = node;
      return false;
    }
    if (has_gravitation_) shared_squared = std::max(shared_squared, square(change[2 * node + 1]));
  }
  // With rounding carried from step to step, a position is known to less than its last bit.
  const double finest_share = std::min(std::numeric_limits<double>::epsilon(), tolerance_ / 50);
  constexpr double slow_squared = tolerance::slow_body * tolerance::slow_body;
  const double per_step = finest_share / step.length;
  const double per_brief_step = finest_share / (tolerance::brief_step * first_length);
  inverse_allowed_.assign(step.start.size(), 0);
  for (std::size_t node = 0; node < step.start.size(); ++node) {
    if (scales[node].length == 0) continue;
    const double top = std::max(top_squared_[system.nodes[node].group], shared_squared);
    const double speed =
        std::max(std::sqrt(std::max(fastest_squared(node), slow_squared * top)), coming.empty() ? 0 : coming[node]);
    const double reach = std::max(norm(step.start.position(node)), tolerance::slow_body * scales[node].length);
    const double own_reach = std::max(scales[node].length, tolerance::slow_body * reach);
    double unseen = std::min(per_step * reach, per_brief_step * own_reach);
    // What a pulse leaves wrong in a velocity stays long after its short steps.
    if (has_pulses)
      unseen =
          std::min(unseen, tolerance::excused_in_a_pulse * tolerance_ * std::max(speed, scales[node].typical_speed()));
    // An implicit step knows what the rounding of positions does. Its long steps also gather that of the forces, and
    // feel that of the clock.
    if (!noise.empty()) {
      const double jitter =
          reads_the_clock(system) ? std::abs(step.start.time) * norm(change[2 * node + 1]) / step.length : 0;
      const double gathered = tolerance::gathered_rounding * (scales[node].acceleration * step.length + jitter);
      unseen = (excuses_ringing ? unseen : 0) + noise[node] +
               std::min(gathered, std::max(unseen, tolerance::excused_in_a_long_step * tolerance_ * speed));
    }
    inverse_allowed_[node] = 1 / (tolerance_ * speed + unseen);
  }
  return true;
}

void StepJudge::fail_as_singular(Dynamics& dynamics, const Motion& motion) const {
  const System& system = dynamics.system();
  std::vector<ForceOnBody> forces;
  dynamics.accelerate(motion, &forces);
  const PartRef owner = system.nodes[worst_].owner;
  std::erase_if(forces, [&](const ForceOnBody& force) { return body_ref(force.body) != owner; });
  std::vector<PartRef> culprits{owner};
  std::string cause;
  const auto largest = std::ranges::max_element(forces, {}, [&](const ForceOnBody& force) {
    return system.nodes[worst_].is_angle ? std::abs(force.torque) : norm(force.force);
  });
  if (system.nodes[worst_].path) {
    cause = ": the formula of its path ends here, or its speed grows without limit";
  } else if (largest != forces.end() && largest->label.source) {
    culprits.push_back(largest->label.source.value_or(PartRef{}));
    cause = ": the force of " + system.name_of(culprits.back()) +
            " grows without limit, changes too abruptly or is too stiff";
  } else if (largest != forces.end() && largest->label.kind == ForceKind::Gravitation) {
    const auto distance = [&](std::size_t body) {
      return body == worst_ ? infinity : norm(motion.position(body) - motion.position(worst_));
    };
    std::size_t nearest = 0;
    for (std::size_t body = 1; body < system.body_count(); ++body)
      nearest = distance(body) < distance(nearest) ? body : nearest;
    culprits.push_back(body_ref(nearest));
    cause = ": it falls into " + system.name_of(culprits.back()) +
            ", where gravitation is infinite. Give them a radius and turn collisions on";
  }
  throw RunFailure({FailureKind::Singularity,
                    "The motion of " + system.name_of(owner) + " cannot be followed further" + cause + ".", culprits});
}

}  // namespace fb
