#include "analysis/finer_runs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "analysis/nudged_world.h"
#include "engine/core/system.h"
#include "engine/run/run.h"
#include "model/parameters.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

struct Variant {
  double step_error = 0;
  std::optional<unsigned> pattern;  ///< of its nudges
  double longest_step = 0;          ///< as a share of the time so far; 0 leaves it to the engine
};

// Its values are those at which it stopped, even if it failed.
RecordedRun record_run(Experiment& experiment, const RunPlan& plan, std::size_t step_budget) {
  Simulation& simulation = experiment.simulation();
  RecordedRun run{.world = simulation.system().world, .first_values = experiment.values()};
  bool has_ended = false;
  experiment.listen([&](const Event& event) {
    if (!has_ended) run.events.add_to_sequence(simulation.system(), event);
    run.events.note_thresholds(simulation.system(), event);
  });
  const Ending ending = experiment.run(plan, step_budget);
  run.result = {ending, simulation.halt(), simulation.time(), simulation.steps_taken(), experiment.values()};
  // A halt comes just before the events of its instant, which may be the end of a rattle.
  has_ended = true;
  if (ending == Ending::Halted) experiment.reach(std::nextafter(run.result.time, infinity), run.result.steps + 1);
  experiment.listen({});
  return run;
}

// The share of a contact's energy that was lost with a bounce too faint to make.
double energy_cut(const EventRecord& events) {
  double share = 0;
  for (const CutBounce& cut : events.cut_bounces()) share = std::max(share, cut.share * cut.share);
  return share;
}

class Reruns {
 public:
  Reruns(const World& world, const RunPlan& plan, const std::vector<Measure>& measures, std::size_t budget,
         Monitor& monitor)
      : world_(world), plan_(plan), measures_(measures), monitor_(monitor), budget_(budget) {}

  [[nodiscard]] RecordedRun run(const Variant& variant) const {
    const World world = at_tolerance(world_, variant.step_error);
    if (!variant.pattern) return run(world, plan_, variant.longest_step);
    RunPlan plan = plan_;
    // A halt may be typed to fire just at the end time.
    if (plan.until && world.halts.empty())
      plan.until = nudged(ParameterValues(world).evaluate(*plan.until, dimension::time), *variant.pattern);
    return run(nudged(world, *variant.pattern), plan, variant.longest_step);
  }

  [[nodiscard]] RecordedRun run(const World& world, const RunPlan& plan, double longest_step) const {
    try {
      Experiment experiment(world, measures_, monitor_);
      experiment.cut_steps(longest_step);
      experiment.limit_steps(most_steps_);
      return record_run(experiment, plan, budget_);
    } catch (const InputError&) {
      return {};  // a number was nudged out of its bounds
    }
  }

  /// Where rounding swamps a tolerance, steps shrink without end. A run that takes far more than `pilot` is given up.
  void pace_by(const RecordedRun& pilot) {
    if (pilot.has_values()) most_steps_ = cap::times_the_pilot * pilot.result.steps + cap::spare_steps;
  }

  /// The reference, a run with shorter steps, and one at a tighter tolerance.
  std::vector<RecordedRun> run_about(double step_error) {
    const std::array<Variant, 3> variants{
        {{step_error}, {step_error, 1, tolerance::checking_step}, {step_error / 10, 0}}};
    std::vector<RecordedRun> runs(variants.size());
    monitor_.for_each(runs.size(), 0.8, [&](std::size_t index) { runs[index] = run(variants.at(index)); });
    return runs;
  }

 private:
  const World& world_;
  const RunPlan& plan_;
  const std::vector<Measure>& measures_;
  Monitor& monitor_;
  std::size_t budget_;
  std::size_t most_steps_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace

World at_tolerance(World world, double tolerance) {
  world.settings.set(settings_key::integrator, "auto").set(settings_key::tolerance, tolerance);
  world.settings.set(settings_key::projection, true);
  return world;
}

ComparedRuns run_with_finer(const World& world, const RunPlan& plan, const std::vector<Measure>& measures,
                            Monitor& monitor) {
  Experiment experiment(world, measures, monitor);
  const std::size_t budget = step_limit(experiment.simulation().system());
  Reruns reruns(world, plan, measures, 3 * budget, monitor);
  ComparedRuns runs;
  RecordedRun pilot;
  monitor.for_each(2, 0.3, [&](std::size_t index) {
    if (index == 0) {
      runs.asked = record_run(experiment, plan, budget * (plan.halts_passed + 1));
    } else {
      pilot = reruns.run({10 * reference_tolerance, 2});
    }
  });
  if (!runs.asked.has_values()) return runs;

  reruns.pace_by(pilot);
  std::vector<RecordedRun> finer = reruns.run_about(reference_tolerance);
  const auto stops_short = [&](const RecordedRun& run) {
    return !run.has_values() && run.result.time < pilot.result.time;
  };
  if (pilot.has_values() && stops_short(finer.front())) finer = reruns.run_about(tolerance::default_step_error);
  if (stops_short(finer.back())) finer.pop_back();
  finer.push_back(std::move(pilot));
  if (!finer.front().has_values() || std::ranges::count_if(finer, &RecordedRun::has_values) < 2) return runs;
  runs.events_differ = std::ranges::any_of(finer, [&](const RecordedRun& run) {
    return !run.has_values() || !run.events.has_sequence_of(runs.asked.events);
  });

  // Every tolerance finds impacts as late and cuts bounces as short. Doing so once more shows what becomes of it.
  const World reference = finer.front().world;
  if (!runs.asked.events.latenesses().empty()) {
    RecordedRun late = reruns.run(with_later_impacts(reference, runs.asked.events.latenesses()), plan, 0);
    // Unless the change has parted things that were typed to meet.
    if (late.events.has_sequence_of(finer.front().events)) finer.push_back(std::move(late));
  }
  if (const double share = std::max(energy_cut(runs.asked.events), energy_cut(finer.front().events)); share > 0) {
    finer.push_back(reruns.run(with_duller_bounces(reference, share), plan, 0));
  }
  std::erase_if(finer, [](const RecordedRun& run) { return !run.has_values(); });
  runs.finer = std::move(finer);
  return runs;
}

}  // namespace fb
