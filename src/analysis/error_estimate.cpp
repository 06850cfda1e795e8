#include "analysis/error_estimate.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/run/run.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// The largest size of each measure during the run: a value that ends near zero is still rounded at that scale.
std::vector<double> sizes_during(const World& world, const std::vector<Measure>& measures, const RunResult& end,
                                 const Monitor& monitor) {
  constexpr int samples = 23;
  Experiment replay(world, measures, monitor);
  const double start = replay.simulation().time();
  std::vector<double> sizes(measures.size());
  const auto note = [&](const std::vector<double>& values) {
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      if (std::isfinite(values[index])) sizes[index] = std::max(sizes[index], std::abs(values[index]));
    }
  };
  note(end.values);
  for (int sample = 0; sample < samples; ++sample) {
    if (replay.reach(std::lerp(start, end.time, sample / double{samples}))) note(replay.values());
  }
  return sizes;
}

// For a value that stays at rounding error, such as the drift of a rod, what it would be compared with.
double natural_size(const std::optional<Dimension>& dimension, const Snapshot& end, double duration) {
  double length = 0;
  double speed = 0;
  double force = 0;
  for (const BodyState& body : end.bodies) {
    length = std::max(length, norm(body.position));
    speed = std::max({speed, norm(body.velocity), duration > 0 ? length / duration : 0});
  }
  for (const ForceOnBody& each : end.forces) force = std::max(force, norm(each.force));
  if (dimension == dimension::length) return length;
  if (dimension == dimension::speed) return speed;
  if (dimension == dimension::force) return force;
  return dimension == dimension::energy ? std::max(force * length, end.kinetic_energy) : 0;
}

}  // namespace

std::string_view remark_on(Reliability reliability) {
  switch (reliability) {
    case Reliability::Sound: break;
    case Reliability::CoarseStep:
      return "The step is too coarse: few digits hold. Choose a shorter step, a smaller tolerance or the auto "
             "integrator.";
    case Reliability::Chaotic:
      return "This motion is chaotic: it magnifies the tiniest error, so few digits hold at any setting.";
    case Reliability::Unchecked: return "The error is not known: a run at tighter settings does not get as far.";
  }
  return "";
}

World at_tolerance(World world, double tolerance) {
  world.settings.set(settings_key::integrator, "auto").set(settings_key::tolerance, tolerance);
  world.settings.set(settings_key::projection, true);
  return world;
}

ErrorEstimate estimate_errors(const World& world, const RunPlan& plan, const std::vector<std::string>& formulas,
                              Monitor& monitor) {
  const std::vector<Measure> measures = measures_of(formulas);
  Experiment asked(world, measures, monitor);
  Simulation& simulation = asked.simulation();
  const double start = simulation.time();
  const std::size_t budget = step_limit(simulation.system());
  // Two finer runs, since one might agree by chance, and their own difference tells chaos from a coarse step.
  const std::array worlds{at_tolerance(world, reference_tolerance), at_tolerance(world, 10 * reference_tolerance)};
  std::array<RunResult, 2> finer;
  Ending ending = Ending::Failed;
  monitor.for_each(3, 0.8, [&](std::size_t index) {
    if (index < finer.size()) {
      finer.at(index) = run_once(worlds.at(index), measures, plan, 3 * budget, monitor);
    } else {
      ending = asked.run(plan, budget * (plan.halts_passed + 1));
    }
  });
  ErrorEstimate estimate{std::vector(formulas.size(), no_value), Reliability::Unchecked, asked.values()};
  const RunResult result{ending, simulation.halt(), simulation.time(), 0, estimate.values};
  if (!result.has_values() || !finer[0].has_values() || !finer[1].has_values()) return estimate;

  const std::vector<double> sizes = sizes_during(world, measures, result, monitor);
  const Snapshot end = simulation.snapshot();
  bool chaotic = finer[0].halt != finer[1].halt;
  bool coarse = result.halt != finer[0].halt;
  for (std::size_t index = 0; index < formulas.size(); ++index) {
    const double off = std::abs(result.values[index] - finer[0].values[index]);
    const double doubt = std::abs(finer[1].values[index] - finer[0].values[index]);
    // No run sees the rounding of the world's own numbers, nor of what it shares with the others.
    const double rounding = tolerance::rounding_of_a_run * std::sqrt(1.0 + static_cast<double>(finer[0].steps));
    estimate.errors[index] = 2 * (off + doubt) + rounding * sizes[index];
    const double natural = natural_size(asked.quantity(index).dimension(), end, result.time - start);
    const double size = std::max({sizes[index], std::abs(finer[0].values[index]), tolerance::least_size * natural});
    chaotic = chaotic || doubt > tolerance::chaotic_doubt * size;
    coarse = coarse || off > tolerance::coarse_error * size;
  }
  estimate.reliability = chaotic ? Reliability::Chaotic : coarse ? Reliability::CoarseStep : Reliability::Sound;
  monitor.report(1);
  return estimate;
}

}  // namespace fb
