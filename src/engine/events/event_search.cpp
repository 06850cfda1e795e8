#include "engine/events/event_search.h"

#include <map>

#include "numerics/roots.h"

namespace fb {

StepEnd find_step_end(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed) {
  StepEnd end{elapsed};
  search_switches(dynamics.system(), state, step, end);
  search_gaps(dynamics.system(), state, step, end);
  search_limits(dynamics, state, step, end);
  return end;
}

void search_switches(const System& system, const RunState& state, const Step& step, StepEnd& end) {
  std::map<double, Motion> motions;
  const auto motion_at = [&](double elapsed) -> const Motion& {
    const auto [entry, added] = motions.try_emplace(elapsed);
    if (added) step.place_all(system, state.modes, elapsed, entry->second);
    return entry->second;
  };
  const auto search = [&](const Signal& margin, PartRef cause) {
    if (const auto found = first_violation(margin, 0, end.elapsed, 0)) end.cut_short(*found, cause);
  };
  const std::vector<double>& switches = state.modes.switches;
  const double start = step.start.time;
  for (const std::size_t index : system.unbatched_forces()) {
    const AppliedForce& force = system.forces[index];
    if (!force.label.source) continue;
    const double window = switches[force.window];
    const double next_edge = window < 0 ? force.from : (window == 0 ? force.until : infinity);
    if (next_edge <= start + end.elapsed) {
      // A window's edge is reached, not passed: the level is the least positive number.
      const Signal time_left = [&](double elapsed) { return next_edge - (start + elapsed); };
      end.cut_short(locate_crossing(time_left, 0, end.elapsed, std::numeric_limits<double>::min()),
                    *force.label.source);
    }
    for (std::size_t i = 0; i < force.switches.count && window == 0; ++i) {
      search([&](double elapsed) { return force.law->margin(i, motion_at(elapsed), force.switches.of(switches)); },
             *force.label.source);
    }
  }
  for (const std::size_t node : system.prescribed) {
    const Particle& body = system.nodes[node];
    for (std::size_t i = 0; i < body.path_switches.count; ++i) {
      search([&](double elapsed) { return body.path->margin(i, start + elapsed, body.path_switches.of(switches)); },
             body.owner);
    }
  }
}

}  // namespace fb
