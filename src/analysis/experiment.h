#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "analysis/monitor.h"
#include "engine/run/simulation.h"
#include "formula/expression.h"

namespace fb {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// Where a run ends: at `until`, or at the first halt after those that it plays on through.
struct RunPlan {
  std::optional<Scalar> until;  ///< a formula follows the parameters as they are varied
  std::size_t halts_passed = 0;
};

/// A formula of quantities that any thread may compile.
struct Measure {
  explicit Measure(std::string formula) : text(std::move(formula)) {}
  /// From what parse_quantities gives.
  Measure(std::string source, Expression parsed) : text(std::move(source)), tree(std::move(parsed)) {}

  std::string text;
  Expression tree;  ///< null if it is just that of the text
};

std::vector<Measure> measures_of(const std::vector<std::string>& formulas);

enum class Ending { Halted, Finished, Failed, NeverHalts };

/// One run of a world, with some measures to read from it. It belongs to one thread.
class Experiment {
 public:
  /// Throws InputError.
  Experiment(const World& world, const std::vector<Measure>& measures, const Monitor& monitor);

  /// `step_budget` bounds a run that has no end time.
  Ending run(const RunPlan& plan, std::size_t step_budget);
  /// Plays on through halts. False if the run fails first, or takes more than `step_budget` steps in all.
  bool reach(double time, std::size_t step_budget = std::numeric_limits<std::size_t>::max());

  /// From now on `listener` is given each event, in order.
  void listen(std::function<void(const Event&)> listener) { listener_ = std::move(listener); }
  /// From now on a step ends whenever the time so far has grown by this share, whatever the tolerance allows.
  void cut_steps(double share) { cut_share_ = share; }
  /// From now on even a run with an end time is given up after this many steps in all.
  void limit_steps(std::size_t most) { most_steps_ = most; }

  [[nodiscard]] double value(std::size_t measure) const { return simulation_.value(quantities_[measure]); }
  [[nodiscard]] std::vector<double> values() const;
  [[nodiscard]] const Quantity& quantity(std::size_t measure) const { return quantities_[measure]; }
  [[nodiscard]] Simulation& simulation() { return simulation_; }

 private:
  Progress advance(double until, std::size_t step_budget);

  const Monitor& monitor_;
  std::shared_ptr<const System> system_;
  std::vector<Quantity> quantities_;
  Simulation simulation_;
  std::function<void(const Event&)> listener_;
  double cut_share_ = 0;
  std::size_t most_steps_ = std::numeric_limits<std::size_t>::max();
};

/// Each formula at each of the rising `times`, playing on through halts; no_value after a failure. Throws InputError.
std::vector<std::vector<double>> values_over(const World& world, const std::vector<std::string>& formulas,
                                             const std::vector<double>& times, const Monitor& monitor);

/// How a run ended, as a plain value.
struct RunResult {
  Ending ending = Ending::Failed;
  std::optional<std::size_t> halt;
  double time = no_value;
  std::size_t steps = 0;
  std::vector<double> values;  ///< one for each measure; no_value unless it halted or finished
  std::string error;           ///< why it did neither
  std::vector<std::string> warnings;

  [[nodiscard]] bool has_values() const { return ending == Ending::Halted || ending == Ending::Finished; }
};

/// A world that is not valid, as with a mass of 0, gives a failed run.
RunResult run_once(const World& world, const std::vector<Measure>& measures, const RunPlan& plan,
                   std::size_t step_budget, const Monitor& monitor);

/// Runs many variants of a world, some of which may never halt. Waiting out the engine's own bound on each would take
/// minutes, so a run is given up once it has taken many times the steps of the longest one that did halt.
class Batch {
 public:
  /// A run is always allowed the share `patience` of the engine's bound. Throws InputError for a bad measure.
  Batch(const World& world, std::vector<Measure> measures, RunPlan plan, double patience, Monitor& monitor);

  /// In parallel. The results do not depend on the number of threads.
  std::vector<RunResult> run(std::size_t count, const std::function<World(std::size_t)>& variant, double progress_goal);

 private:
  std::vector<Measure> measures_;
  RunPlan plan_;
  Monitor& monitor_;
  std::size_t most_steps_;
  std::size_t step_budget_;
  bool any_halted_ = false;
  bool first_ = true;
};

}  // namespace fb
