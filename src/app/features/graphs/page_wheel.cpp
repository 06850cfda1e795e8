#include "app/features/graphs/page_wheel.h"

#include <QWheelEvent>
#include <cstdlib>
#include <utility>

namespace fb {

// Windows and X11 give no phases. There a stroke is known by its fractions of a notch, and ends with a pause.
int PageWheel::pages_for(const QWheelEvent& event) {
  constexpr quint64 pause_ms = 200;
  constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
  const bool has_phase = event.phase() != Qt::NoScrollPhase;
  const bool follows_pause = event.timestamp() - std::exchange(last_time_, event.timestamp()) > pause_ms;
  if (has_phase ? event.phase() == Qt::ScrollBegin : follows_pause) is_smooth_ = has_turned_ = false;
  if (event.phase() == Qt::ScrollBegin) travel_ = 0;
  const int step = event.angleDelta().x() + event.angleDelta().y();
  is_smooth_ = is_smooth_ || has_phase || step % notch != 0;
  if (is_smooth_ && has_turned_) return 0;
  travel_ += step;
  if (std::abs(travel_) < notch) return 0;
  has_turned_ = true;
  return std::exchange(travel_, 0) < 0 ? 1 : -1;
}

}  // namespace fb
