#pragma once

#include <memory>
#include <optional>
#include <vector>

namespace fb {

/// The peaks and troughs of a signal so far, from which its period follows. A copy costs little, however many they are.
class Swings {
 public:
  struct Turn {
    double time = 0;
    double value = 0;
  };

  /// The signal runs one way between each point and the next. It has not turned until it has come back by `noise`.
  void add(Turn point, double noise);
  /// Says whether the signal is level at the latest point, or at the first. A run may start or end at a peak.
  void end_level(bool is_level) { ends_level_ = is_level; }
  void start_level() { starts_level_ = true; }

  /// The least time after which the peaks and troughs repeat. If they never quite do, as with damping, it is the mean
  /// time between the main peaks. Nothing until there has been a whole swing.
  [[nodiscard]] std::optional<double> period() const;

 private:
  void keep(Turn turn);
  [[nodiscard]] std::vector<Turn> all_turns() const;

  std::vector<std::shared_ptr<const std::vector<Turn>>> older_;
  std::vector<Turn> recent_;
  std::optional<Turn> first_;
  Turn farthest_;  ///< since the last turn
  Turn last_;
  double way_ = 0;  ///< 1 while it rises, −1 while it falls
  bool starts_level_ = false;
  bool ends_level_ = false;
};

}  // namespace fb
