#include <algorithm>
#include <utility>

#include "engine/core/run_failure.h"
#include "engine/integrators/runge_kutta.h"
#include "engine/integrators/step_detail.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr double rounding = std::numeric_limits<double>::epsilon();

// A linkage under its weight and springs has no events to search for on a finer scale than its steps.
double longest_share(const System& system) {
  const auto is_weight = [&](std::size_t force) { return system.forces[force].label.kind == ForceKind::Weight; };
  const bool is_linkage = !system.constraints.empty() && system.prescribed.empty() && system.surfaces.empty() &&
                          !system.body_contact && std::ranges::all_of(system.unbatched_forces(), is_weight);
  return is_linkage ? 1 : tolerance::longest_step;
}

// Nothing but gravity, plain springs and rigid links: no mode can change, and no formula run out.
bool has_no_events(const System& system) {
  const auto is_gravity = [&](std::size_t force) { return !system.forces[force].label.source; };
  return system.prescribed.empty() && system.surfaces.empty() && !system.body_contact && system.solids.empty() &&
         std::ranges::none_of(system.constraints, &AppliedConstraint::can_go_slack) &&
         std::ranges::all_of(system.unbatched_forces(), is_gravity);
}

class Adaptive : public Integrator {
 public:
  Adaptive(const System& system, const Tableau& tableau, double tolerance)
      : method_(tableau),
        tolerance_(tolerance),
        longest_share_(longest_share(system)),
        leaves_chords_(has_no_events(system)),
        has_pulses_(
            std::ranges::any_of(system.forces, [](const AppliedForce& force) { return force.law->has_detail(); })),
        has_gravitation_(system.world.settings.get(settings_key::gravitation)) {}

  void fill_in(Dynamics& dynamics, Step& step) override {
    if (std::exchange(has_left_chord_, false) && step.terms == 1) method_.finish(dynamics, step);
  }

  void take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) override {
    method_.begin(dynamics, step.start);
    const double shortest =
        std::max(16 * rounding * std::abs(step.start.time), tolerance::shortest_step * memory.first_length);
    const double run_so_far = step.start.time - dynamics.system().start.time;
    const double longest = std::max(memory.first_length, longest_share_ * run_so_far);
    step.length = std::max(std::min(memory.next_length, longest), 4 * shortest);
    coming_.clear();
    for (int rejections = 0;; ++rejections) {
      if (has_pulses_ && coming_.empty() && step.length < tolerance::crawling_step * run_so_far)
        coming_ = coming_speeds(dynamics.system(), dynamics.modes(), step);
      const bool finite = method_.attempt(dynamics, step);
      double error = finite ? error_ratio(dynamics.system(), scales, step, memory.first_length) : infinity;
      const Scale scale = scales.empty() ? Scale{} : scales[worst_];
      // From perfect rest, a force like √t has the same relative error in a step of any length.
      if (finite && scale.speed == 0 && rejections >= cap::rejections_from_rest) error = 1;
      const double factor = 0.9 * std::pow(error, -1 / method_.tableau().error_order);
      if (error <= 1 && accept(dynamics, memory, step)) {
        memory.next_length = step.length * std::min(factor, rejections > 0 ? 1.0 : 6.0);
        memory.crawling_steps = is_crawling(scale, step) ? memory.crawling_steps + 1 : 0;
        if (memory.crawling_steps > cap::crawling_steps) fail_as_singular(dynamics, step.start);
        return;
      }
      const bool has_no_value = !finite || error <= 1;
      if (has_no_value && step.length < memory.coasting_time(dynamics.system(), step.start.time) &&
          can_coast(scales, method_.start_rate(), step.length))
        dynamics.fail_as_not_finite(Motion(method_.stage()));
      step.length *= std::clamp(factor, 0.2, error <= 1 ? 0.5 : 0.9);
      if (step.length > shortest) continue;
      if (has_no_value) dynamics.fail_as_not_finite(Motion(method_.stage()));
      fail_as_singular(dynamics, step.start);
    }
  }

 private:
  // The inside of a step costs a third as much again, and most steps are never looked into.
  bool accept(Dynamics& dynamics, StepMemory& memory, Step& step) {
    if (tolerance_ < tolerance::step_error_near_rounding) method_.carry_rounding(step.start, memory.carry);
    if (!leaves_chords_) return method_.finish(dynamics, step);
    step.terms = 1;
    step.coefficients = method_.change();
    has_left_chord_ = true;
    return true;
  }

  // So short beside the time in which the body moves by its length that the run will never get anywhere.
  static bool is_crawling(const Scale& scale, const Step& step) {
    return step.length * std::max(1.0, scale.typical_speed() / scale.length) < tolerance::crawling_step;
  }

  // A body's error is judged against its own speed, or a small share of the top speed in its group if that is more;
  // under gravitation, also of the largest change in any speed. No velocity need be known so well that it moves the
  // body by less than the rounding of its position, in this step or, lest a pole in a force be hopped, in a brief one.
  double error_ratio(const System& system, const Scales& scales, const Step& step, double first_length) {
    const auto square = [](Vec2 vector) { return dot(vector, vector); };
    const auto fastest_squared = [&](std::size_t node) {
      return std::max(square(step.start.velocity(node)),
                      square(step.start.velocity(node) + method_.change()[2 * node + 1]));
    };
    top_squared_.assign(system.group_count, 0);
    double shared_squared = 0;
    for (std::size_t node = 0; node < step.start.size(); ++node) {
      double& top = top_squared_[system.nodes[node].group];
      top = std::max({top, scales[node].speed * scales[node].speed, fastest_squared(node)});
      if (has_gravitation_) shared_squared = std::max(shared_squared, square(method_.change()[2 * node + 1]));
    }
    // With rounding carried from step to step, a position is known to less than its last bit.
    const double finest_share = std::min(rounding, tolerance_ / 50);
    constexpr double slow_squared = tolerance::slow_body * tolerance::slow_body;
    const double brief = tolerance::brief_step * first_length;
    worst_ = 0;
    double fine = 0;
    double coarse = 0;
    for (std::size_t node = 0; node < step.start.size(); ++node) {
      if (scales[node].length == 0) continue;
      const double top = std::max(top_squared_[system.nodes[node].group], shared_squared);
      const double speed =
          std::max(std::sqrt(std::max(fastest_squared(node), slow_squared * top)), coming_.empty() ? 0 : coming_[node]);
      const double reach = std::max(norm(step.start.position(node)), tolerance::slow_body * scales[node].length);
      const double own_reach = std::max(scales[node].length, tolerance::slow_body * reach);
      double unseen = finest_share * std::min(reach / step.length, own_reach / brief);
      // What a pulse leaves wrong in a velocity stays long after its short steps.
      if (has_pulses_)
        unseen = std::min(unseen,
                          tolerance::excused_in_a_pulse * tolerance_ * std::max(speed, scales[node].typical_speed()));
      const double inverse_allowed = 1 / (tolerance_ * speed + unseen);
      const auto squared_ratio = [&](const std::array<Vec2, 2>& error) {
        return std::max(square(inverse_allowed * error[0]), square((inverse_allowed * step.length) * error[1]));
      };
      const double own = squared_ratio(method_.error(node));
      if (own > fine) worst_ = node;
      fine = std::max(fine, own);
      coarse = std::max(coarse, squared_ratio(method_.coarse_error(node)));
    }
    const double error = fine == 0 ? 0 : fine / std::sqrt(fine + 0.01 * coarse);
    return std::isnan(error) || std::isinf(coarse) ? infinity : error;
  }

  [[noreturn]] void fail_as_singular(Dynamics& dynamics, const Motion& motion) const {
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
                      "The motion of " + system.name_of(owner) + " cannot be followed further" + cause + ".",
                      culprits});
  }

  RungeKutta method_;
  double tolerance_;
  double longest_share_;
  bool leaves_chords_;
  bool has_pulses_;
  bool has_gravitation_;
  bool has_left_chord_ = false;
  std::vector<double> top_squared_;  ///< by group
  std::vector<double> coming_;       ///< speeds, by node; empty unless this step needs them
  std::size_t worst_ = 0;
};

}  // namespace

std::unique_ptr<Integrator> adaptive_integrator(const System& system, const Tableau& tableau, double tolerance) {
  return std::make_unique<Adaptive>(system, tableau, tolerance);
}

}  // namespace fb
