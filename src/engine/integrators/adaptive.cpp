#include "engine/integrators/adaptive.h"

#include <utility>

#include "engine/integrators/step_detail.h"

namespace fb {

namespace {

double root_of(double value, double order) {
  return order == 8 ? std::sqrt(std::sqrt(std::sqrt(value))) : std::pow(value, 1 / order);
}

}  // namespace

Adaptive::Adaptive(const System& system, const Tableau& tableau, double tolerance)
    : method_(tableau),
      judge_(system, tolerance),
      tolerance_(tolerance),
      longest_share_(longest_share(system)),
      leaves_chords_(has_no_events(system)) {}

void Adaptive::fill_in(Dynamics& dynamics, Step& step) {
  if (std::exchange(has_left_chord_, false) && step.terms == 1) method_.finish(dynamics, step);
}

// In a heap the next event comes long before a step of order 8 would end. One of order 5 then does, for half the work,
// and a tiny one if a contact is about to stop sliding.
bool Adaptive::take_briefly(Dynamics& dynamics, const Scales& scales, double shortest, StepMemory& memory, Step& step) {
  constexpr std::size_t fewest_contacts = 4;
  if (dynamics.modes().contacts.size() < fewest_contacts || judge_.has_pulses || method_.tableau().error_order <= 5 ||
      !(memory.event_interval < 1.5 * memory.brief_length))
    return false;
  RungeKutta& method = brief_method_ ? *brief_method_ : brief_method_.emplace(fehlberg_tableau());
  const double wanted = step.length;
  method.begin(dynamics, step.start);
  method.sample_into(margins_, dynamics, scales);
  step.length = std::max(tolerance::past_a_stop * dynamics.time_to_first_stop(), shortest);
  if (step.length < std::min(wanted, tolerance::tiny_step * memory.brief_length) &&
      tiny_step_.take(dynamics, scales, memory.first_length, method.start_rate(), judge_, margins_, step))
    return true;
  step.length = std::min(wanted, memory.brief_length);
  for (int tries = 0; tries < 2 && method.attempt(dynamics, step); ++tries) {
    method.estimate_errors();
    const double error = judge_.error_ratio(
        dynamics.system(), scales, step, method.change(), memory.first_length,
        [&](std::size_t node) { return method.error(node); }, [](std::size_t) { return std::array<Vec2, 2>{}; });
    memory.brief_length = std::min(step.length * std::max(0.7 * std::pow(error, -0.2), 0.1), 4 * memory.brief_length);
    if (error <= 1 && method.finish(dynamics, step)) {
      memory.next_length = 4 * wanted;
      return true;
    }
    step.length = std::min(memory.brief_length, step.length / 2);
    if (2 * step.length < memory.event_interval) break;
  }
  step.length = wanted;
  return false;
}

void Adaptive::take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) {
  const System& system = dynamics.system();
  const auto [shortest, longest] = memory.length_limits(system, step.start.time, longest_share_);
  const double run_so_far = step.start.time - system.start.time;
  step.length = std::max(std::min(memory.next_length, longest), 4 * shortest);
  judge_.coming.clear();
  // A step with no event in it counts as a long wait.
  if (std::exchange(memory.has_had_a_step, true)) memory.event_interval *= 1.5;
  was_brief_ = step.length > 16 * shortest && take_briefly(dynamics, scales, 16 * shortest, memory, step);
  memory.least_next_length = was_brief_ ? memory.brief_length : 0;
  if (was_brief_) return;
  method_.begin(dynamics, step.start);
  if (!judge_.has_pulses && !leaves_chords_) method_.sample_into(margins_, dynamics, scales);
  const auto fine = [&](std::size_t node) { return method_.error(node); };
  const auto coarse = [&](std::size_t node) { return method_.coarse_error(node); };
  for (int rejections = 0;; ++rejections) {
    if (judge_.has_pulses && judge_.coming.empty() && step.length < tolerance::crawling_step * run_so_far)
      judge_.coming = coming_speeds(system, dynamics.modes(), step);
    const bool finite = method_.attempt(dynamics, step);
    method_.estimate_errors();
    double error = finite
                       ? judge_.error_ratio(system, scales, step, method_.change(), memory.first_length, fine, coarse)
                       : infinity;
    // From perfect rest, a force like √t has the same relative error in a step of any length.
    if (finite && judge_.worst_scale(scales).speed == 0 && rejections >= cap::rejections_from_rest) error = 1;
    const double factor = 0.9 / root_of(error, method_.tableau().error_order);
    if (error <= 1 && accept(dynamics, memory, step)) {
      memory.next_length = step.length * std::min(factor, rejections > 0 ? 1.0 : 6.0);
      memory.brief_length = std::max(memory.brief_length, step.length * std::min(factor, 20.0) / 10);
      memory.crawling_steps = judge_.is_crawling(scales, step) ? memory.crawling_steps + 1 : 0;
      if (memory.crawling_steps > cap::crawling_steps) judge_.fail_as_singular(dynamics, step.start);
      return;
    }
    const bool has_no_value = !finite || error <= 1;
    if (has_no_value && step.length < memory.coasting_time(system, step.start.time) &&
        can_coast(scales, method_.start_rate(), step.length))
      dynamics.fail_as_not_finite(Motion(method_.stage()));
    step.length *= std::clamp(factor, 0.2, error <= 1 ? 0.5 : 0.9);
    if (step.length > shortest) continue;
    if (has_no_value) dynamics.fail_as_not_finite(Motion(method_.stage()));
    judge_.fail_as_singular(dynamics, step.start);
  }
}

// The inside of a step costs a third as much again, and most steps are never looked into.
bool Adaptive::accept(Dynamics& dynamics, StepMemory& memory, Step& step) {
  if (tolerance_ < tolerance::step_error_near_rounding) method_.carry_rounding(step.start, memory.carry);
  if (!leaves_chords_) return method_.finish(dynamics, step);
  step.terms = 1;
  step.coefficients = method_.change();
  has_left_chord_ = true;
  return true;
}

double Adaptive::stiffness_of(Dynamics& dynamics, const StepMemory& memory, const Step& step) {
  const double longest = memory.length_limits(dynamics.system(), step.start.time, longest_share_).second;
  return !was_brief_ && step.length < longest && memory.next_length < 2 * step.length
             ? method_.stiffness(dynamics, step)
             : 0;
}

}  // namespace fb
