#pragma once

#include <vector>

#include "analysis/monitor.h"
#include "engine/run/live_run.h"

namespace fb {

/// All that decides a run which the user has watched.
struct PlayedRun {
  World world;
  std::vector<LiveInput> inputs;
};

/// Goes through such a run again, to read more from it. It refers to its arguments.
class Replay {
 public:
  /// It also tallies what `formulas` need. Throws InputError.
  Replay(const PlayedRun& run, const Tallies& tallies, const Monitor& monitor,
         const std::vector<std::string>& formulas = {});

  /// Plays on through earlier halts; one at that very time shows the values before it. Times must rise. Throws
  /// InputError if the run fails first, and AnalysisCancelled.
  const Simulation& reach(double time);

  /// Those since the last call.
  std::vector<Event> take_events() { return run_.take_events(); }

  /// Of one of the formulas, at the time last reached.
  [[nodiscard]] double value(std::size_t formula) const { return run_.simulation().value(quantities_[formula]); }

 private:
  const Monitor& monitor_;
  std::shared_ptr<const System> system_;
  std::vector<Quantity> quantities_;
  LiveRun run_;
};

}  // namespace fb
