#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/events.h"
#include "engine/core/quick_paths.h"
#include "engine/core/snapshot.h"
#include "engine/observe/quantity.h"

namespace fb {

struct State;

/// A simulation's whole state. Any simulation of an equal world with the same tallies can resume it, on any thread
/// until an action has altered the world: then it holds that world's formulas.
using Checkpoint = std::shared_ptr<const State>;

enum class Progress {
  Reached,     ///< the time asked for
  Halted,      ///< a halt fired; values are those just before it. Advancing again plays on through it
  Failed,      ///< at the last good state, for good
  OutOfSteps,  ///< the step budget is used up; advancing again goes on
};

/// One run of a system. Its steps never depend on the times at which it is asked to stop, so the result is the same
/// bit for bit however it is paused, sampled or restored. One thread at a time may use it and its system.
class Simulation {
 public:
  /// Never throws for physics: a start that cannot be solved is a failure().
  explicit Simulation(std::shared_ptr<const System> system, const Tallies& tallies = {},
                      QuickPaths quick_paths = QuickPaths::On);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Runs forward to `until`, which may be infinite. A time that has passed is Reached at once.
  Progress advance(double until, std::size_t step_budget = std::numeric_limits<std::size_t>::max());

  /// As it starts.
  [[nodiscard]] const System& system() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] double value(const Quantity& quantity) const;
  /// A sentence, if it is a reading that has no value.
  [[nodiscard]] std::string why_undefined(const Quantity& quantity) const;
  [[nodiscard]] Snapshot snapshot(WorkDone work_done = WorkDone::Found) const;
  /// The position and velocity of each body in turn, good until the run is next changed. Far cheaper than a snapshot.
  [[nodiscard]] std::span<const Vec2> phase() const;
  [[nodiscard]] std::size_t steps_taken() const;

  /// The index of the halt at which the run stands, if it does.
  [[nodiscard]] std::optional<std::size_t> halt() const;
  [[nodiscard]] const std::optional<Failure>& failure() const;
  [[nodiscard]] std::vector<std::string> warnings() const;

  /// The events since the last call, in order. If nobody collects them, only the latest 100,000 are kept.
  std::vector<Event> take_events();

  [[nodiscard]] Checkpoint checkpoint() const;
  void restore(const Checkpoint& checkpoint);

  // Live inputs act from time() on. Giving the same ones at the same times replays a run exactly.

  /// Pushes a steerable body with its thrust times `push`, a unit vector or zero.
  void steer(std::size_t body, Vec2 push);
  /// Changes the frequency of a periodic force, keeping its phase continuous.
  void retune(std::size_t force, double frequency);

  /// Every body's velocity if `body` were given the one nearest to `wanted` that its rods, cables and wires allow.
  [[nodiscard]] std::vector<Vec2> velocities_with(std::size_t body, Vec2 wanted) const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace fb
