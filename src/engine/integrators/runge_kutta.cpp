#include "engine/integrators/runge_kutta.h"

#include <algorithm>
#include <utility>

namespace fb {

void RungeKutta::begin(Dynamics& dynamics, const Motion& start) {
  margins_ = nullptr;
  if (std::exchange(finished_in_, std::nullopt) == dynamics.revision() && stage_.time == start.time &&
      stage_.phase == start.phase) {
    std::ranges::copy(rate_at(tableau_.weights.size() - 1), rates_.begin());
    return;
  }
  stage_ = start;
  if (change_.size() != start.phase.size()) {
    rates_.resize(tableau_.weights.size() * start.phase.size());
    change_ = errors_ = coarse_errors_ = start.phase;
  }
  if (!dynamics.rate(stage_, rate_at(0))) dynamics.fail_as_not_finite(stage_);
}

void RungeKutta::sample_into(MarginSamples& margins, Dynamics& dynamics, const Scales& scales) {
  margins.begin(dynamics, scales, stage_);
  margins_ = &margins;
}

bool RungeKutta::evaluate(Dynamics& dynamics, const Step& step, std::size_t from, std::size_t to) {
  const double length = step.length;
  for (std::size_t index = from; index < to; ++index) {
    stage_.time = step.start.time + tableau_.nodes[index] * length;
    weigh(tableau_.weights[index], step.start.phase.data(), length, stage_.phase);
    if (!dynamics.rate(stage_, rate_at(index))) return false;
    if (margins_ != nullptr && (index == tableau_.result_stage || std::ranges::count(tableau_.inner_stages, index) > 0))
      margins_->take(dynamics, stage_, tableau_.nodes[index]);
  }
  return true;
}

bool RungeKutta::attempt(Dynamics& dynamics, const Step& step) {
  if (margins_ != nullptr) margins_->keep_only_first();
  if (!evaluate(dynamics, step, 1, tableau_.result_stage)) return false;
  weigh(tableau_.weights[tableau_.result_stage], nullptr, step.length, change_);
  return true;
}

void RungeKutta::estimate_errors() {
  weigh(tableau_.error, nullptr, 1, errors_);
  weigh(tableau_.coarse_error, nullptr, 1, coarse_errors_);
}

void RungeKutta::carry_rounding(const Motion& start, std::vector<Vec2>& carry) {
  carry.resize(change_.size());
  for (std::size_t i = 0; i < carry.size(); ++i) {
    change_[i] += carry[i];
    carry[i] = change_[i] - ((start.phase[i] + change_[i]) - start.phase[i]);
  }
}

// The two differ mostly in the fastest motion, so the change in their rates is about that rate × the change in them.
double RungeKutta::stiffness(Dynamics& dynamics, const Step& step) {
  const std::size_t result = tableau_.result_stage;
  finished_in_.reset();
  if (!evaluate(dynamics, step, result, result + 1)) return 0;
  const auto square = [](Vec2 vector) { return dot(vector, vector); };
  weigh(tableau_.weights[result], nullptr, 1, errors_);
  weigh(tableau_.weights[result - 1], nullptr, 1, coarse_errors_);
  double apart = 0;
  double parting = 0;
  for (std::size_t node = 0; node < stage_.size(); ++node) {
    if (!dynamics.system().is_free(node)) continue;
    const double speed = square(rate_at(result)[2 * node] - rate_at(result - 1)[2 * node]);
    apart += square(errors_[2 * node] - coarse_errors_[2 * node]) + speed;
    parting += speed + square(step.length * (rate_at(result)[2 * node + 1] - rate_at(result - 1)[2 * node + 1]));
  }
  return apart > 0 ? std::sqrt(parting / apart) : 0;
}

bool RungeKutta::finish(Dynamics& dynamics, Step& step) {
  if (!evaluate(dynamics, step, tableau_.result_stage, tableau_.weights.size())) return false;
  const std::span<const Vec2> end_rate = rate_at(tableau_.result_stage);
  const bool quintic = tableau_.is_high_order && tableau_.dense.empty();
  step.fit_cubic(quintic ? 5 : 3 + tableau_.dense.size(), change_, start_rate(), end_rate);
  if (quintic) step.raise_to_quintic(start_rate(), end_rate);
  for (std::size_t term = 0; term < tableau_.dense.size(); ++term) {
    weigh(tableau_.dense[term], nullptr, step.length, errors_);
    for (std::size_t i = 0; i < errors_.size(); ++i) step.coefficient(i, 3 + term) = errors_[i];
  }
  if (margins_ != nullptr) std::exchange(margins_, nullptr)->fit(step.trends);
  finished_in_ = dynamics.revision();
  return true;
}

}  // namespace fb
