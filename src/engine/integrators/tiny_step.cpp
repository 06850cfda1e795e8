#include "engine/integrators/tiny_step.h"

namespace fb {

// With a = a₀ + θ·rise + 4θ (1 − θ)·arch:
//   Δv = h (a₀ + rise/2 + 2 arch/3)        Δx = h v₀ + h² (a₀/2 + rise/6 + arch/3)
// The velocity at the end is taken without the rise, and that in the middle with twice its share, so their errors
// cancel.
bool TinyStep::take(Dynamics& dynamics, const Scales& scales, double first_length, std::span<const Vec2> start_rate,
                    StepJudge& judge, MarginSamples& margins, Step& step) {
  const double h = step.length;
  const std::size_t nodes = step.start.size();
  stage_.phase.resize(2 * nodes);
  change_.resize(2 * nodes);
  last_term_.resize(nodes);
  const auto evaluate = [&](double theta, const auto& rise, std::vector<Vec2>& rate) {
    const double t = theta * h;
    stage_.time = step.start.time + t;
    for (std::size_t node = 0; node < nodes; ++node) {
      const Vec2 acceleration = start_rate[2 * node + 1];
      stage_.position(node) =
          step.start.position(node) + t * (start_rate[2 * node] + t * (0.5 * acceleration + theta / 6 * rise(node)));
      stage_.velocity(node) = step.start.velocity(node) + t * (acceleration + theta * rise(node));
    }
    rate.resize(2 * nodes);
    if (!dynamics.rate(stage_, rate)) return false;
    margins.take(dynamics, stage_, theta);
    return true;
  };
  const auto is_within_tolerance = [&] {
    const auto error = [&](std::size_t node) { return std::array{h / 2 * last_term_[node], last_term_[node]}; };
    const auto none = [](std::size_t) { return std::array<Vec2, 2>{}; };
    return judge.error_ratio(dynamics.system(), scales, step, change_, first_length, error, none) <= 1;
  };
  const auto rise = [&](std::size_t node) { return end_rate_[2 * node + 1] - start_rate[2 * node + 1]; };

  if (!evaluate(
          1, [](std::size_t) { return Vec2{}; }, end_rate_))
    return false;
  for (std::size_t node = 0; node < nodes; ++node) {
    const Vec2 acceleration = start_rate[2 * node + 1];
    last_term_[node] = 0.5 * rise(node);
    change_[2 * node] = h * (start_rate[2 * node] + h / 2 * acceleration + h / 3 * last_term_[node]);
    change_[2 * node + 1] = h * (acceleration + last_term_[node]);
  }
  if (!is_within_tolerance()) {
    if (!evaluate(0.5, rise, middle_rate_)) return false;
    for (std::size_t node = 0; node < nodes; ++node) {
      last_term_[node] = 2.0 / 3 * (middle_rate_[2 * node + 1] - start_rate[2 * node + 1] - 0.5 * rise(node));
      change_[2 * node] += h * h / 2 * last_term_[node];
      change_[2 * node + 1] += h * last_term_[node];
    }
    if (!is_within_tolerance()) return false;
  }
  for (std::size_t node = 0; node < nodes; ++node) end_rate_[2 * node] = start_rate[2 * node] + change_[2 * node + 1];
  step.fit_cubic(3, change_, start_rate, end_rate_);
  margins.fit(step.trends);
  return true;
}

}  // namespace fb
