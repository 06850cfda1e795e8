#include "document/play_clock.h"

#include <algorithm>
#include <utility>

namespace fb {

PlayClock::PlayClock() {
  ticker_.setTimerType(Qt::PreciseTimer);
  ticker_.setInterval(16);
  connect(&ticker_, &QTimer::timeout, this, &PlayClock::tick);
}

void PlayClock::start(double playhead) {
  restart_lag(playhead);
  unplayed_seconds_ = 0;
  since_tick_.start();
  ticker_.start();
}

void PlayClock::stop() {
  ticker_.stop();
  lagging_fraction_.reset();
}

void PlayClock::tick() {
  const double seconds = static_cast<double>(since_tick_.nsecsElapsed()) * 1e-9;
  since_tick_.start();
  unplayed_seconds_ += seconds;
  lag_seconds_ += seconds;
  emit ticked();
}

double PlayClock::take_seconds() {
  constexpr double longest_leap = 0.25;
  return std::min(std::exchange(unplayed_seconds_, 0), longest_leap);
}

bool PlayClock::measure_lag(double playhead, double rate) {
  if (lag_seconds_ < 1) return false;
  const double fraction = std::max(0.0, playhead - lag_start_time_) / (lag_seconds_ * rate);
  restart_lag(playhead);
  const std::optional<double> lag = fraction < 0.8 ? std::optional(fraction) : std::nullopt;
  return std::exchange(lagging_fraction_, lag) != lag;
}

void PlayClock::restart_lag(double playhead) {
  lag_seconds_ = 0;
  lag_start_time_ = playhead;
}

}  // namespace fb
