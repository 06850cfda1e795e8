#include "engine/integrators/switching.h"

#include "engine/integrators/adaptive.h"
#include "engine/integrators/radau.h"

namespace fb {
namespace {

class Switching : public Integrator {
 public:
  Switching(const System& system, double tolerance)
      : system_(system), tolerance_(tolerance), explicit_(system, dormand_prince_tableau(), tolerance) {}

  void take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) override {
    Stiffness& stiffness = memory.stiffness;
    const bool is_asked_for = system_.solver.method == Method::Radau;
    if (stiffness.stepping == Stepping::Trial) {
      if (try_out(dynamics, scales, memory, step)) return;
    } else if ((is_asked_for || stiffness.stepping == Stepping::Implicit) &&
               memory.crawling_steps < cap::crawling_steps &&
               implicit().take(dynamics, scales, memory, step, cap::implicit_tries, 1)) {
      if (!is_asked_for) review(stiffness, step);
      return;
    }
    stiffness.linearised.reset();
    stiffness.last_step.reset();
    explicit_.take(dynamics, scales, memory, step);
    if (stiffness.stepping == Stepping::Implicit) review(stiffness, step);
    if (stiffness.stepping == Stepping::Explicit && !is_asked_for && ++stiffness.steps % look_every == 0)
      look_for_stiffness(dynamics, memory, step);
  }

  void fill_in(Dynamics& dynamics, Step& step) override { explicit_.fill_in(dynamics, step); }

 private:
  using Stepping = Stiffness::Stepping;
  static constexpr unsigned look_every = 16;
  static constexpr double patience = 16;  ///< in implicit steps, so that a trial that fails costs a small share
  static constexpr double least_gain = 2;

  Radau& implicit() { return implicit_ ? *implicit_ : implicit_.emplace(system_, tolerance_); }

  static void go_back(Stiffness& stiffness) { stiffness = {.setbacks = stiffness.setbacks + 1}; }

  void look_for_stiffness(Dynamics& dynamics, StepMemory& memory, const Step& step) {
    Stiffness& stiffness = memory.stiffness;
    const bool is_stiff = explicit_.stiffness_of(dynamics, memory, step) > tolerance::stiff_step;
    stiffness.evidence = is_stiff ? stiffness.evidence + look_every : std::max(stiffness.evidence - look_every, 0.0);
    const double needed = std::ldexp(patience, 2 * stiffness.setbacks);
    if (stiffness.evidence <= needed) return;
    const double cost = stiffness.sparsity_in(dynamics)->cost;
    const double trial_length = least_gain * cost * memory.next_length;
    if (stiffness.evidence < needed * cost ||
        trial_length > memory.length_limits(system_, step.start.time, longest_share(system_)).second)
      return;
    stiffness.stepping = Stepping::Trial;
    stiffness.evidence = 0;
    memory.next_length = trial_length;
  }

  // One step that is long enough to pay. If it fails, the run goes on as if it had not been tried.
  bool try_out(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) {
    const double explicit_length = memory.next_length / (least_gain * memory.stiffness.sparsity_in(dynamics)->cost);
    if (implicit().take(dynamics, scales, memory, step, 1, tolerance::inherited_ringing)) {
      memory.stiffness.stepping = Stepping::Implicit;
      return true;
    }
    memory.next_length = explicit_length;
    go_back(memory.stiffness);
    return false;
  }

  // What implicit steps have lost beside explicit ones, since they last gained, is the evidence against them.
  static void review(Stiffness& stiffness, const Step& step) {
    const double cost = stiffness.sparsity ? stiffness.sparsity->cost : 1;
    const double gain = step.length * stiffness.fastest_rate / (tolerance::stable_step * cost);
    stiffness.evidence = std::max(stiffness.evidence + 1 - gain, 0.0);
    if (gain > 4 * least_gain) stiffness.setbacks = -1;
    if (stiffness.evidence > patience) go_back(stiffness);
  }

  const System& system_;
  double tolerance_;
  Adaptive explicit_;
  std::optional<Radau> implicit_;
};

}  // namespace

bool can_be_stiff(const System& system) {
  const auto is_soft = [](const auto& thing) { return thing.material.stiffness > 0; };
  return std::ranges::any_of(system.forces, [](const AppliedForce& force) { return force.label.source.has_value(); }) ||
         system.body_contact.value_or(Material{}).stiffness > 0 || std::ranges::any_of(system.surfaces, is_soft) ||
         std::ranges::any_of(system.solids, is_soft);
}

std::unique_ptr<Integrator> switching_integrator(const System& system, double tolerance) {
  return std::make_unique<Switching>(system, tolerance);
}

}  // namespace fb
