#include "analysis/formula_check.h"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr std::size_t compared_times = 2001;

// The difference at any share of the time between two samples. Where the formula has no value it is infinite.
class DifferenceBetween {
 public:
  DifferenceBetween(Experiment& experiment, const Checkpoint& start, double from, double to)
      : experiment_(experiment), from_(from), to_(to) {
    experiment.simulation().restore(start);
    experiment.reach(from);
    before_ = experiment.simulation().checkpoint();
  }

  [[nodiscard]] double time(double share) const { return std::lerp(from_, to_, share); }
  double operator()(double share) const {
    experiment_.simulation().restore(before_);
    experiment_.reach(time(share));
    return std::isfinite(experiment_.value(1)) ? std::abs(experiment_.value(1) - experiment_.value(0)) : infinity;
  }

 private:
  Experiment& experiment_;
  Checkpoint before_;
  double from_;
  double to_;
};

// How far the quantity swings, or if it is constant, its size.
double span_of(const std::vector<double>& values) {
  double low = infinity;
  double high = -infinity;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  const double size = std::max(std::abs(low), std::abs(high));
  return low > high ? 0 : high - low > tolerance::steady_quantity * size ? high - low : size;
}

}  // namespace

std::string right_side(const std::string& formula) {
  const std::size_t equals = formula.find_first_of("=<>!?");
  const bool is_definition = equals != std::string::npos && formula[equals] == '=' && formula[equals + 1] != '=';
  return is_definition ? formula.substr(equals + 1) : formula;
}

FormulaCheck check_formula(const World& world, const std::string& quantity, const std::string& formula, double end_time,
                           Monitor& monitor) {
  Experiment experiment(world, {Measure(quantity), Measure(right_side(formula))}, monitor);
  const Checkpoint start = experiment.simulation().checkpoint();
  const double start_time = experiment.simulation().time();
  // A hair before the end, which may be a halt at which the quantity jumps.
  end_time = std::lerp(start_time, end_time, 1 - tolerance::before_the_end);
  FormulaCheck check;
  std::vector<double> differences;
  for (std::size_t index = 0; index < compared_times; ++index) {
    const double share = static_cast<double>(index) / (compared_times - 1);
    if (!experiment.reach(std::lerp(start_time, end_time, share))) break;
    check.times.push_back(experiment.simulation().time());
    check.simulated.push_back(experiment.value(0));
    check.predicted.push_back(experiment.value(1));
    const double difference = std::abs(check.predicted.back() - check.simulated.back());
    differences.push_back(std::isfinite(difference) ? difference : 0);
    monitor.report(0.6 * share);
  }
  if (check.times.empty()) throw InputError(experiment.simulation().failure().value_or(Failure{}).message);

  const auto worst = static_cast<std::size_t>(std::ranges::max_element(differences) - differences.begin());
  check.largest_difference = differences[worst];
  check.time_of_largest = check.times[worst];
  if (worst > 0 && worst + 1 < differences.size()) {
    const DifferenceBetween between(experiment, start, check.times[worst - 1], check.times[worst + 1]);
    const auto [share, negated] = boost::math::tools::brent_find_minima(
        [&](double at) { return std::isfinite(between(at)) ? -between(at) : 0.0; }, 0.0, 1.0, 20);
    if (-negated > check.largest_difference) {
      check.largest_difference = -negated;
      check.time_of_largest = between.time(share);
    }
  }

  // A quantity that stays at zero has no span, and is met by a formula that is zero to rounding.
  const double span = std::max(span_of(check.simulated), span_of(check.predicted) == 0 ? tolerance::span_of_zero : 0.0);
  const double apart = 0.01 * span;
  for (std::size_t index = 0; index < differences.size() && !check.parting_time; ++index) {
    const bool undefined = std::isfinite(check.simulated[index]) && !std::isfinite(check.predicted[index]);
    if (differences[index] <= apart && !undefined) continue;
    check.parting_time = check.times[index];
    if (index == 0) break;
    const DifferenceBetween between(experiment, start, check.times[index - 1], check.times[index]);
    const auto side = [&](double share) { return share == 1 || (share > 0 && between(share) > apart) ? 1.0 : -1.0; };
    check.parting_time = between.time(boost::math::tools::bisect(side, 0.0, 1.0, [](double a, double b) {
                                        return b - a < tolerance::parting_time;
                                      }).second);
  }
  check.agrees = !check.parting_time && check.largest_difference <= tolerance::agreeing_formula * span;
  monitor.report(1);
  return check;
}

}  // namespace fb
