#include "analysis/experiment.h"

#include <algorithm>
#include <numeric>

#include "analysis/clock_halts.h"
#include "compile/compile.h"
#include "engine/core/system.h"
#include "engine/run/run.h"

namespace fb {
namespace {

std::vector<Quantity> quantities_of(const System& system, const std::vector<Measure>& measures) {
  std::vector<Quantity> quantities;
  quantities.reserve(measures.size());
  for (const Measure& measure : measures)
    quantities.push_back(measure.tree ? Quantity(system, measure.text, measure.tree) : Quantity(system, measure.text));
  return quantities;
}

Tallies tallies_of(const std::vector<Quantity>& quantities) {
  Tallies all;
  for (const Quantity& quantity : quantities) all |= quantity.tallies();
  return all;
}

}  // namespace

std::vector<Measure> measures_of(const std::vector<std::string>& formulas) {
  return std::vector<Measure>(formulas.begin(), formulas.end());
}

Experiment::Experiment(const World& world, const std::vector<Measure>& measures, const Monitor& monitor)
    : monitor_(monitor),
      system_(compile(world)),
      quantities_(quantities_of(*system_, measures)),
      simulation_(system_, tallies_of(quantities_)) {}

Progress Experiment::advance(double until, std::size_t step_budget) {
  for (;;) {
    monitor_.check();
    const double now = simulation_.time();
    const double cut = now + cut_share_ * (now - system_->start.time);
    const bool is_cut = cut > now && cut < until && system_->body_count() > 0;
    Progress progress = simulation_.advance(is_cut ? cut : until, 8);
    if (is_cut && progress == Progress::Reached) {
      simulation_.steer(0, {});  // any input ends the step, and this one does nothing else
      progress = Progress::OutOfSteps;
    }
    if (listener_) std::ranges::for_each(simulation_.take_events(), std::ref(listener_));
    if (progress != Progress::OutOfSteps || simulation_.steps_taken() >= std::min(step_budget, most_steps_))
      return progress;
  }
}

Ending Experiment::run(const RunPlan& plan, std::size_t step_budget) {
  if (plan.until) step_budget = std::numeric_limits<std::size_t>::max();
  const double until = plan.until ? system_->parameters.evaluate(*plan.until, dimension::time) : end_of_time;
  for (std::size_t passed = 0;; ++passed) {
    const std::optional<double> beyond = plan.until ? std::nullopt : time_beyond_a_clock_halt(simulation_);
    Progress progress = beyond ? advance(*beyond, std::numeric_limits<std::size_t>::max()) : Progress::Reached;
    if (progress == Progress::Reached) progress = advance(until, step_budget);
    switch (progress) {
      case Progress::Failed: return Ending::Failed;
      case Progress::OutOfSteps: return Ending::NeverHalts;
      case Progress::Reached: return plan.until ? Ending::Finished : Ending::NeverHalts;
      case Progress::Halted:
        if (passed == plan.halts_passed) return Ending::Halted;
    }
  }
}

bool Experiment::reach(double time, std::size_t step_budget) {
  Progress progress = Progress::Halted;
  while (progress == Progress::Halted) progress = advance(time, step_budget);
  return progress == Progress::Reached;
}

std::vector<double> Experiment::values() const {
  std::vector<double> all(quantities_.size());
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = value(index);
  return all;
}

std::vector<std::vector<double>> values_over(const World& world, const std::vector<std::string>& formulas,
                                             const std::vector<double>& times, const Monitor& monitor) {
  Experiment experiment(world, measures_of(formulas), monitor);
  std::vector<std::vector<double>> values(formulas.size(), std::vector(times.size(), no_value));
  for (std::size_t index = 0; index < times.size() && experiment.reach(times[index]); ++index) {
    for (std::size_t formula = 0; formula < values.size(); ++formula)
      values[formula][index] = experiment.value(formula);
  }
  return values;
}

RunResult run_once(const World& world, const std::vector<Measure>& measures, const RunPlan& plan,
                   std::size_t step_budget, const Monitor& monitor) {
  RunResult result{.values = std::vector(measures.size(), no_value)};
  try {
    Experiment experiment(world, measures, monitor);
    const Simulation& simulation = experiment.simulation();
    result.ending = experiment.run(plan, step_budget);
    result.halt = simulation.halt();
    result.steps = simulation.steps_taken();
    if (result.has_values()) {
      result.time = simulation.time();
      result.values = experiment.values();
      result.warnings = simulation.warnings();
    } else if (const std::optional<Failure>& failure = simulation.failure()) {
      result.error = failure->message;
    } else {
      result.error = why_no_halt(simulation);
    }
  } catch (const InputError& error) {
    result.error = error.what();
  }
  return result;
}

Batch::Batch(const World& world, std::vector<Measure> measures, RunPlan plan, double patience, Monitor& monitor)
    : measures_(std::move(measures)),
      plan_(std::move(plan)),
      monitor_(monitor),
      most_steps_(step_limit(Experiment(world, measures_, monitor).simulation().system())),
      step_budget_(static_cast<std::size_t>(patience * static_cast<double>(most_steps_))) {}

std::vector<RunResult> Batch::run(std::size_t count, const std::function<World(std::size_t)>& variant,
                                  double progress_goal) {
  constexpr std::size_t times_the_longest = 8;
  std::vector<RunResult> results(count);
  std::vector<std::size_t> waiting(count);
  std::iota(waiting.begin(), waiting.end(), 0);
  const auto run_these = [&](const std::vector<std::size_t>& indices, std::size_t budget) {
    monitor_.for_each(indices.size(), progress_goal, [&](std::size_t place) {
      results[indices[place]] = run_once(variant(indices[place]), measures_, plan_, budget, monitor_);
    });
    for (const std::size_t index : indices) {
      if (!results[index].has_values()) continue;
      any_halted_ = true;
      // With room to spare, so that each slightly longer run does not send the others round again.
      const std::size_t needed = times_the_longest * results[index].steps;
      if (needed > step_budget_) step_budget_ = std::min(2 * needed, most_steps_);
    }
  };
  while (!waiting.empty()) {
    const std::size_t budget = step_budget_;
    run_these(waiting, budget);
    std::erase_if(waiting, [&](std::size_t index) {
      return results[index].ending != Ending::NeverHalts || results[index].steps < budget;
    });
    // With nothing to go by, the runs at the two ends show whether this world just takes long.
    if (std::exchange(first_, false) && !any_halted_ && waiting.size() > 1) {
      run_these({waiting.front(), waiting.back()}, most_steps_);
    }
    if (step_budget_ == budget) break;
  }
  return results;
}

}  // namespace fb
