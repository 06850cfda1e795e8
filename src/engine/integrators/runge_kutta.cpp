#include "engine/integrators/runge_kutta.h"

namespace fb {

bool all_finite(std::span<const Vec2> values) {
  Vec2 sum;
  for (const Vec2 value : values) sum += value;
  return is_finite(sum);
}

void RungeKutta::weigh(const std::vector<double>& weights, double length, std::vector<Vec2>& sum) const {
  sum.assign(rates_.front().size(), {});
  for (std::size_t j = 0; j < weights.size(); ++j) {
    if (weights[j] == 0) continue;
    const double weight = length * weights[j];
    const std::vector<Vec2>& rate = rates_[j];
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * rate[i];
  }
}

void RungeKutta::begin(Dynamics& dynamics, const Motion& start) {
  stage_ = start;
  dynamics.rate(stage_, rates_.front());
  if (!all_finite(rates_.front())) dynamics.fail_as_not_finite(stage_);
}

bool RungeKutta::evaluate(Dynamics& dynamics, const Step& step, std::size_t from, std::size_t to) {
  for (std::size_t index = from; index < to; ++index) {
    weigh(tableau_.weights[index], step.length, sum_);
    stage_.time = step.start.time + tableau_.nodes[index] * step.length;
    for (std::size_t i = 0; i < sum_.size(); ++i) stage_.phase[i] = step.start.phase[i] + sum_[i];
    dynamics.rate(stage_, rates_[index]);
    if (!all_finite(rates_[index])) return false;
  }
  return true;
}

bool RungeKutta::attempt(Dynamics& dynamics, const Step& step) {
  if (!evaluate(dynamics, step, 1, tableau_.result_stage)) return false;
  weigh(tableau_.weights[tableau_.result_stage], step.length, change_);
  return true;
}

bool RungeKutta::finish(Dynamics& dynamics, Step& step) {
  if (!evaluate(dynamics, step, tableau_.result_stage, rates_.size())) return false;
  const std::vector<Vec2>& end_rate = rates_[tableau_.result_stage];
  const bool quintic = tableau_.is_high_order && tableau_.dense.empty();
  step.fit_cubic(quintic ? 5 : 3 + tableau_.dense.size(), change_, start_rate(), end_rate);
  if (quintic) step.raise_to_quintic(start_rate(), end_rate);
  for (std::size_t term = 0; term < tableau_.dense.size(); ++term) {
    weigh(tableau_.dense[term], step.length, sum_);
    for (std::size_t i = 0; i < sum_.size(); ++i) step.coefficient(i, 3 + term) = sum_[i];
  }
  return true;
}

}  // namespace fb
