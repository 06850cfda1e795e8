#include "app/style/slider.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/style/button.h"
#include "app/style/theme.h"

namespace fb {
namespace {

constexpr double knob_radius = 12;
constexpr double slider_inset = knob_radius + 2;
constexpr int slider_notches = 10000;

}  // namespace

Slider::Slider(const QString& name, QWidget* parent) : QAbstractSlider(parent) {
  setAccessibleName(name);
  setOrientation(Qt::Horizontal);
  setRange(0, slider_notches);
  setSingleStep(slider_notches / 100);
  setPageStep(slider_notches / 10);
  setCursor(Qt::PointingHandCursor);
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setMinimumWidth(2 * touch_target);
  connect(this, &Slider::sliderPressed, this, &finish_typing);
  connect(this, &Slider::valueChanged, this, [this] { emit moved(fraction()); });
}

QPointF Slider::point_at(double fraction) const {
  return {slider_inset + fraction * (width() - 2 * slider_inset), height() / 2.0};
}

double Slider::fraction() const { return static_cast<double>(value()) / maximum(); }

void Slider::show_fraction(double fraction) {
  if (isSliderDown()) return;
  const QSignalBlocker silence(this);
  setValue(std::isfinite(fraction) ? qRound(std::clamp(fraction, 0.0, 1.0) * maximum()) : 0);
}

QSize Slider::sizeHint() const { return {160, touch_target}; }

void Slider::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QPointF knob = point_at(fraction());
  const QColor color = isEnabled() ? theme().accent : theme().faint;
  painter.setPen(QPen(theme().border, 5, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(point_at(0), point_at(1));
  painter.setPen(QPen(color, 5, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(point_at(0), knob);
  painter.setPen(QPen(color, 2));
  painter.setBrush(isSliderDown() ? theme().accent_soft : theme().surface);
  painter.drawEllipse(knob, knob_radius, knob_radius);
  paint_focus_ring(painter, *this, rect(), corner_radius);
}

void Slider::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) setSliderDown(true);
  update();
}

void Slider::mouseMoveEvent(QMouseEvent* event) {
  if (isSliderDown()) follow(*event);
}

void Slider::mouseReleaseEvent(QMouseEvent* event) {
  if (!isSliderDown()) return;
  // A panel that starts to scroll takes the finger away with a release far off the screen.
  if (window()->rect().contains(mapTo(window(), event->position().toPoint()))) follow(*event);
  setSliderDown(false);
  update();
}

// The wheel scrolls the panel, and never changes a value in passing.
void Slider::wheelEvent(QWheelEvent* event) { event->ignore(); }

void Slider::follow(const QMouseEvent& event) {
  const double along = (event.position().x() - slider_inset) / (width() - 2 * slider_inset);
  setValue(qRound(std::clamp(along, 0.0, 1.0) * maximum()));
}

}  // namespace fb
