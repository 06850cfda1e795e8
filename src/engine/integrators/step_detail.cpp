#include "engine/integrators/step_detail.h"

#include <algorithm>

#include "numerics/tolerances.h"

namespace fb {

void sample_motion(const System& system, const Modes& modes, const Scales& scales, const Step& step, double from,
                   double to, SampledMotion& motions) {
  for (std::size_t i = 0; i < motions.size(); ++i) step.place_all(system, modes, sample_time(from, to, i), motions[i]);
  for (std::size_t component = 0; component < step.start.phase.size(); ++component) {
    const Scale& scale = scales[component / 2];
    const Vec2 first = motions.front().phase[component];
    const double noise = component % 2 == 0
                             ? tolerance::gap_noise * scale.length + tolerance::coordinate_rounding * extent(first)
                             : tolerance::speed_noise * scale.typical_speed();
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
      const auto is_still = [&](const Motion& motion) {
        return std::abs(motion.phase[component].*axis - first.*axis) <= noise;
      };
      if (!std::ranges::all_of(motions, is_still)) continue;
      for (Motion& motion : motions) motion.phase[component].*axis = first.*axis;
    }
  }
}

double finest_stretch(double time, const StepMemory& memory) {
  return std::max(tolerance::finest_stretch * std::numeric_limits<double>::epsilon() * std::abs(time),
                  tolerance::finest_stretch_at_zero * memory.first_length);
}

// A force counts while it grows, or if there is next to none now. Of two times in a row the lesser counts, lest one lie
// beside a pole.
std::vector<double> coming_speeds(const System& system, const Modes& modes, const Step& step) {
  Modes tried{modes.switches};
  Motion motion = step.start;
  std::vector<Vec2> now;
  applied_accelerations(system, tried, motion, now);
  std::vector<Vec2> earlier = now;
  std::vector<Vec2> later;
  std::vector<double> speeds(motion.size());
  std::vector<bool> has_peaked(motion.size());
  const double furthest = tolerance::longest_step * (step.start.time - system.start.time);
  for (int doublings = 0; std::ldexp(step.length, doublings) < furthest; ++doublings) {
    const double ahead = std::ldexp(step.length, doublings);
    motion.time = step.start.time + ahead;
    choose_switches(system, motion, tried.switches);
    applied_accelerations(system, tried, motion, later);
    for (std::size_t node = 0; node < motion.size(); ++node) {
      const double rise = norm(earlier[node] - now[node]);
      has_peaked[node] = has_peaked[node] || !(norm(later[node] - now[node]) >= rise);
      const bool sets_in = !has_peaked[node] || norm(now[node]) < tolerance::slow_body * norm(later[node]);
      const double gain = std::min(rise, norm(later[node] - now[node])) * ahead / 2;
      if (sets_in && std::isfinite(gain)) speeds[node] = std::max(speeds[node], gain);
    }
    std::swap(earlier, later);
  }
  return speeds;
}

StepDetail::StepDetail(const System& system) : system_(&system) {
  std::ranges::copy_if(system.unbatched_forces(), std::back_inserter(forces_),
                       [&](std::size_t force) { return system.forces[force].law->has_detail(); });
  std::ranges::copy_if(system.prescribed, std::back_inserter(paths_),
                       [&](std::size_t node) { return system.nodes[node].path->has_detail(); });
  for (const Particle& body : system.nodes) {
    if (body.turning && body.shows_its_angle) angles_.push_back(*body.turning);
  }
}

Undersampling StepDetail::judge(const Modes& modes, const Scales& scales, const Step& step, double length) {
  Undersampling worst;
  const auto note = [&](Undersampling own, PartRef part) {
    if (own.of_waves > worst.of_waves) waviest_ = part;
    worst |= own;
  };
  if (!forces_.empty()) sample_motion(*system_, modes, scales, step, 0, length, motions_);
  for (const std::size_t index : forces_) {
    const AppliedForce& force = system_->forces[index];
    if (modes.switches[force.window] == 0)
      note(force.law->undersampling(motions_, force.switches.of(modes.switches)),
           force.label.source.value_or(PartRef{}));
  }
  for (const std::size_t node : paths_) {
    const Particle& body = system_->nodes[node];
    note(body.path->undersampling(step.start.time, step.start.time + length, body.path_switches.of(modes.switches)),
         body.owner);
  }
  for (const Turning& turning : angles_) {
    const Box arc = step.sweep(turning.node);
    const double turn = (arc.high.x - arc.low.x) / turning.radius * (length / step.length);
    note({.of_waves = turn / tolerance::spin_in_a_stretch}, system_->nodes[turning.node].owner);
  }
  return worst;
}

// A step that has passed over a pulse is right up to there, so it shows how far the next try may go.
std::optional<PartRef> StepDetail::take(Integrator& integrator, Dynamics& dynamics, const Scales& scales,
                                        const StepMemory& before, StepMemory& memory, Step& step) {
  memory = before;
  step.trends.clear();
  integrator.take(dynamics, scales, memory, step);
  if (forces_.empty() && paths_.empty() && angles_.empty()) return std::nullopt;
  const auto undersampling = [&](double length) { return judge(dynamics.modes(), scales, step, length); };
  if (!system_->solver.tolerance)
    return undersampling(step.length).of_waves > tolerance::lenient_stretch ? std::optional(waviest_) : std::nullopt;
  const double finest = finest_stretch(step.start.time, before);
  double ratio = undersampling(step.length).worst();
  while (ratio > 1 && step.length > finest) {
    memory = before;
    memory.next_length = step.length / 2;
    while (memory.next_length > finest && undersampling(memory.next_length).worst() > 1) memory.next_length /= 2;
    step.trends.clear();
    integrator.take(dynamics, scales, memory, step);
    ratio = undersampling(step.length).worst();
  }
  constexpr double safety = 0.8;
  memory.next_length = std::min(memory.next_length, std::max(safety * step.length / ratio, finest));
  return std::nullopt;
}

std::string missed_detail_warning(const System& system, PartRef part) {
  return "The time step is too long to follow " + system.name_of(part) +
         ", so some of what it does may be missed. Shorten dt, or use the auto integrator.";
}

}  // namespace fb
