#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "document/input_log.h"

namespace fb {

/// What the user does to a run as it plays. An input waits until the frame in hand is shown, and is then recorded
/// against that time.
class LiveControls {
 public:
  [[nodiscard]] const InputLog& log() const { return log_; }
  void restore(InputLog log) { log_ = std::move(log); }
  /// A direction that is held stays held.
  void forget();
  void forget_retunings();

  /// Zero lets go. Returns whether it is another direction than before.
  bool hold(Vec2 direction) { return std::exchange(held_, direction) != direction; }
  [[nodiscard]] Vec2 held() const { return held_; }

  /// Pushes the selected steerable body, or else all of them.
  void push(const World& world, std::optional<PartRef> selection, Vec2 direction);
  /// Returns false, and does nothing, if the force is not periodic or the frequency is not one.
  bool retune(const World& world, std::size_t force, double frequency);

  [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }
  void record_waiting(double time);

 private:
  InputLog log_;
  std::vector<LiveInput> waiting_;
  Vec2 held_;
};

}  // namespace fb
