#pragma once

#include <memory>
#include <vector>

#include "engine/run/live_input.h"
#include "engine/run/simulation.h"

namespace fb {

/// A simulation that is given a list of live inputs, each as it leaves that input's time.
class LiveRun {
 public:
  struct Saved {
    double time = 0;
    Checkpoint checkpoint;
    std::size_t inputs_given = 0;
  };

  /// It refers to `inputs`, of which only those not yet given may change.
  LiveRun(std::shared_ptr<const System> system, const Tallies& tallies, const std::vector<LiveInput>& inputs)
      : simulation_(std::move(system), tallies), inputs_(&inputs) {}

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] double time() const { return simulation_.time(); }
  std::vector<Event> take_events() { return simulation_.take_events(); }

  Progress advance(double until, std::size_t step_budget) {
    for (; given_ < inputs_->size() && (*inputs_)[given_].time < until; ++given_) {
      const Progress progress = simulation_.advance((*inputs_)[given_].time, step_budget);
      if (progress != Progress::Reached) return progress;
      give_input(simulation_, (*inputs_)[given_]);
    }
    return simulation_.advance(until, step_budget);
  }

  [[nodiscard]] Saved save() const { return {time(), simulation_.checkpoint(), given_}; }
  void restore(const Saved& saved) {
    simulation_.restore(saved.checkpoint);
    given_ = saved.inputs_given;
  }

 private:
  Simulation simulation_;
  const std::vector<LiveInput>* inputs_;
  std::size_t given_ = 0;
};

}  // namespace fb
