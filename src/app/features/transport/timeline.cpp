#include "app/features/transport/timeline.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/forms/wording.h"
#include "app/style/theme.h"
#include "document/playback.h"

namespace fb {

Timeline::Timeline(Playback& playback, QWidget* parent) : Slider(tr("Timeline"), parent), playback_(playback) {
  connect(this, &Slider::moved, this, &Timeline::scrub);
  connect(this, &Slider::sliderReleased, this, &Timeline::follow_playback);
  connect(&playback, &Playback::frame_changed, this, &Timeline::follow_playback);
  connect(&playback, &Playback::recording_changed, this, &Timeline::follow_playback);
  follow_playback();
}

QSize Timeline::sizeHint() const { return {240, 60}; }

double Timeline::fraction_at(double time) const {
  const double span = held_end_ - playback_.start_time();
  return span > 0 ? (time - playback_.start_time()) / span : 0;
}

void Timeline::follow_playback() {
  if (!isSliderDown()) held_end_ = playback_.end_time();
  show_fraction(fraction_at(playback_.time()));
  update();
}

void Timeline::scrub(double fraction) {
  // A finger cannot hit the instant of a stop, so stops attract it.
  constexpr double reach = 8;
  for (const Stop& stop : playback_.recording().stops) {
    if (isSliderDown() && std::abs(fraction_at(stop.time()) - fraction) * width() < reach) {
      playback_.seek(stop.time());
      return;
    }
  }
  playback_.seek(std::lerp(playback_.start_time(), held_end_, fraction));
}

void Timeline::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(ui_font(11));
  double ticked_to = -infinity;
  double written_above = -infinity;
  double written_beneath = -infinity;
  for (const Event& happened : playback_.recording().events) {
    if (happened.time > held_end_) break;
    const QPointF at = point_at(fraction_at(happened.time));
    const bool is_halt = happened.kind == EventKind::Halt;
    const bool is_chosen = is_halt || happened.kind == EventKind::Action;
    // Going from one track to the next is no news, and flying off has an event of its own.
    if ((at.x() < ticked_to + 3 && !is_chosen) || happened.kind == EventKind::Leave) continue;
    ticked_to = at.x();
    painter.setPen(QPen(is_chosen ? theme().accent : theme().faint, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(at - QPointF(0, 8), at + QPointF(0, 8));

    // Halts and actions are named beneath the line and other events above it, since they often coincide.
    const QString name = event_verb(happened.kind);
    const double wide = painter.fontMetrics().horizontalAdvance(name);
    const double left = std::max(0.0, std::min(at.x() - wide / 2, width() - wide));
    double& written = is_chosen ? written_beneath : written_above;
    if (left < written + (is_chosen ? 6 : 48)) continue;
    written = left + wide;
    painter.setPen(theme().muted);
    painter.drawText(QPointF(left, at.y() + (is_chosen ? 26 : -17)), name);
  }
  painter.end();
  Slider::paintEvent(event);
}

}  // namespace fb
