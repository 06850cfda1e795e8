#pragma once

#include <optional>
#include <vector>

#include "engine/run/live_input.h"
#include "model/world.h"

namespace fb {

/// The live inputs of a run, in order of time.
class InputLog {
 public:
  [[nodiscard]] const std::vector<LiveInput>& inputs() const { return inputs_; }

  /// Those after it are forgotten, as they belong to a future that will now not come.
  void record(const LiveInput& input);
  void forget_retunings();

  [[nodiscard]] Vec2 push_at(std::size_t body, double time) const;
  /// Nothing if the force still has the world's frequency.
  [[nodiscard]] std::optional<double> frequency_at(std::size_t force, double time) const;
  /// Writes into a world the frequencies and phases that its periodic forces have at `time`.
  void adopt_tuning(World& world, double time) const;

 private:
  std::vector<LiveInput> inputs_;
};

[[nodiscard]] std::vector<std::size_t> steerable_bodies(const World& world);

struct Tuning {
  std::size_t force = 0;
  double frequency = 0;
  friend bool operator==(const Tuning&, const Tuning&) = default;
};

/// The world's own frequency for each periodic force that is enabled.
[[nodiscard]] std::vector<Tuning> tunings_of(const World& world);

}  // namespace fb
