#include "engine/integrators/runge_kutta.h"

#include <algorithm>
#include <utility>

namespace fb {

RungeKutta::Sum RungeKutta::sum_of(const std::vector<double>& weights) {
  Sum sum;
  for (std::size_t stage = 0; stage < weights.size(); ++stage) {
    if (weights[stage] != 0) sum.push_back({stage, weights[stage]});
  }
  return sum;
}

RungeKutta::RungeKutta(const Tableau& tableau)
    : tableau_(tableau), error_(sum_of(tableau.error)), coarse_error_(sum_of(tableau.coarse_error)) {
  std::ranges::transform(tableau.weights, std::back_inserter(stages_), sum_of);
  std::ranges::transform(tableau.dense, std::back_inserter(dense_), sum_of);
}

void RungeKutta::begin(Dynamics& dynamics, const Motion& start) {
  if (std::exchange(finished_in_, std::nullopt) == dynamics.revision() && stage_.time == start.time &&
      stage_.phase == start.phase) {
    std::ranges::copy(rate_at(stages_.size() - 1), rates_.begin());
    return;
  }
  stage_ = start;
  rates_.resize(stages_.size() * start.phase.size());
  change_.resize(start.phase.size());
  if (!dynamics.rate(stage_, rate_at(0))) dynamics.fail_as_not_finite(stage_);
}

bool RungeKutta::evaluate(Dynamics& dynamics, const Step& step, std::size_t from, std::size_t to) {
  const double length = step.length;
  for (std::size_t index = from; index < to; ++index) {
    stage_.time = step.start.time + tableau_.nodes[index] * length;
    for (std::size_t node = 0, count = stage_.size(); node < count; ++node) {
      const auto [velocity, acceleration] = weigh(stages_[index], node);
      stage_.position(node) = step.start.position(node) + length * velocity;
      stage_.velocity(node) = step.start.velocity(node) + length * acceleration;
    }
    if (!dynamics.rate(stage_, rate_at(index))) return false;
  }
  return true;
}

bool RungeKutta::attempt(Dynamics& dynamics, const Step& step) {
  if (!evaluate(dynamics, step, 1, tableau_.result_stage)) return false;
  for (std::size_t node = 0, count = stage_.size(); node < count; ++node) {
    const auto [velocity, acceleration] = weigh(stages_[tableau_.result_stage], node);
    change_[2 * node] = step.length * velocity;
    change_[2 * node + 1] = step.length * acceleration;
  }
  return true;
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
  double apart = 0;
  double parting = 0;
  for (std::size_t node = 0; node < stage_.size(); ++node) {
    if (!dynamics.system().is_free(node)) continue;
    const double speed = square(rate_at(result)[2 * node] - rate_at(result - 1)[2 * node]);
    apart += square(weigh(stages_[result], node)[0] - weigh(stages_[result - 1], node)[0]) + speed;
    parting += speed + square(step.length * (rate_at(result)[2 * node + 1] - rate_at(result - 1)[2 * node + 1]));
  }
  return apart > 0 ? std::sqrt(parting / apart) : 0;
}

bool RungeKutta::finish(Dynamics& dynamics, Step& step) {
  if (!evaluate(dynamics, step, tableau_.result_stage, stages_.size())) return false;
  const std::span<const Vec2> end_rate = rate_at(tableau_.result_stage);
  const bool quintic = tableau_.is_high_order && dense_.empty();
  step.fit_cubic(quintic ? 5 : 3 + dense_.size(), change_, start_rate(), end_rate);
  if (quintic) step.raise_to_quintic(start_rate(), end_rate);
  for (std::size_t term = 0; term < dense_.size(); ++term) {
    for (std::size_t node = 0, count = stage_.size(); node < count; ++node) {
      const auto [velocity, acceleration] = weigh(dense_[term], node);
      step.coefficient(2 * node, 3 + term) = step.length * velocity;
      step.coefficient(2 * node + 1, 3 + term) = step.length * acceleration;
    }
  }
  finished_in_ = dynamics.revision();
  return true;
}

}  // namespace fb
