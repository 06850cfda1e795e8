#include "engine/run/run.h"

#include <algorithm>

#include "engine/core/pause_point.h"
#include "engine/core/system.h"

namespace fb {

std::size_t step_limit(const System& system) {
  const std::size_t for_one_body = system.solver.tolerance ? 300'000 : 2'000'000;
  return std::max(for_one_body / (1 + system.body_count() / 16), for_one_body / 10);
}

std::string why_no_halt(const Simulation& simulation) {
  if (simulation.time() < end_of_time)
    return "No halt was reached in " + std::to_string(simulation.steps_taken()) + " steps.";
  const bool is_still =
      std::ranges::all_of(simulation.snapshot().bodies, [](const BodyState& body) { return body.velocity == Vec2{}; });
  return is_still ? "Everything is left at rest, and no halt was reached."
                  : "The motion goes on, and no halt was reached.";
}

RunEnd run_to_end(Simulation& simulation, std::optional<double> until, const std::atomic<bool>* cancel) {
  const System& system = simulation.system();
  const std::size_t last_step = simulation.steps_taken() + step_limit(system);
  for (;;) {
    pause_point(Pause::MayEnd);
    if (cancel != nullptr && cancel->load()) return {RunStatus::Cancelled};
    switch (simulation.advance(until.value_or(end_of_time), system.body_count() < 100 ? 32 : 4)) {
      case Progress::Halted: return {RunStatus::Halted};
      case Progress::Failed: return {RunStatus::Failed, simulation.failure()};
      case Progress::Reached:
        if (until) return {RunStatus::Finished};
        break;
      case Progress::OutOfSteps:
        if (until || simulation.steps_taken() < last_step) continue;
    }
    Failure failure{FailureKind::NeverHalts,
                    why_no_halt(simulation) + " Its condition may never come true; give an end time to run further."};
    for (std::size_t halt = 0; halt < system.halts.size(); ++halt) failure.culprits.push_back({Section::Halts, halt});
    return {RunStatus::Failed, failure};
  }
}

}  // namespace fb
