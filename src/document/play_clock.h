#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <optional>

namespace fb {

/// Real time for a run that is played: it ticks once a frame, and finds out whether the playhead keeps up.
class PlayClock : public QObject {
  Q_OBJECT

 public:
  PlayClock();

  void start(double playhead);
  void stop();
  [[nodiscard]] bool is_running() const { return ticker_.isActive(); }

  /// The real time to be played since this was last called. After a stall the run slows down rather than leaps.
  double take_seconds();

  /// Call it at each tick, with the simulated time that a second should bring. Returns whether the lag has changed.
  bool measure_lag(double playhead, double rate);
  /// For when the rate changes.
  void restart_lag(double playhead);
  /// The fraction of the rate that is achieved, while that is well short of it.
  [[nodiscard]] std::optional<double> lagging_fraction() const { return lagging_fraction_; }

 signals:
  void ticked();

 private:
  void tick();

  QTimer ticker_;
  QElapsedTimer since_tick_;
  double unplayed_seconds_ = 0;
  double lag_seconds_ = 0;
  double lag_start_time_ = 0;
  std::optional<double> lagging_fraction_;
};

}  // namespace fb
