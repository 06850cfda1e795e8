#include "engine/events/domain_end.h"

#include <algorithm>

#include "engine/events/event_search.h"
#include "engine/events/halts.h"

namespace fb {
namespace {

// The last time in a step, by halving, at which the motion passes a test that it passes at the start.
template <class Test>
double last_passing(const System& system, const Modes& modes, const Step& step, const Test& test) {
  Motion motion;
  double good = 0;
  double bad = step.length;
  for (double tried = bad; bad - good > std::numeric_limits<double>::epsilon() * step.length;
       tried = (good + bad) / 2) {
    step.place_all(system, modes, tried, motion);
    (test(motion) ? good : bad) = tried;
  }
  return good;
}

}  // namespace

std::optional<StepEnd> coast_to_end_of_domain(Dynamics& dynamics, const RunState& state, Step& step) {
  const System& system = dynamics.system();
  std::vector<Vec2> rate(state.motion.phase.size());
  step = {state.motion, state.memory.coasting_time(system, state.motion.time)};
  if (!dynamics.rate(step.start, rate) || !can_coast(state.scales, rate, step.length)) return std::nullopt;
  std::vector<Vec2> change = rate;
  for (Vec2& component : change) component = step.length * component;
  step.fit_cubic(3, change, rate, rate);

  const auto is_placed = [](const Motion& motion) { return std::ranges::all_of(motion.phase, is_finite); };
  StepEnd end = find_step_end(dynamics, state, step, step.length);
  if (end.cause) return end;
  end.elapsed = last_passing(system, state.modes, step, is_placed);
  std::vector<HaltWatch> watches = state.watches;
  std::vector<HaltHit> hits;
  watch_step(dynamics, state, step, end.elapsed, watches, hits);
  if (!hits.empty()) return end;
  if (state.memory.has_coasted) return std::nullopt;
  end.elapsed = last_passing(system, state.modes, step, [&](Motion& motion) { return dynamics.rate(motion, rate); });
  return end;
}

}  // namespace fb
