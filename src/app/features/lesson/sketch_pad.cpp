#include "app/features/lesson/sketch_pad.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/style/theme.h"
#include "app/view/strokes.h"

namespace fb {

SketchPad::SketchPad(const QString& title, QWidget* parent) : QWidget(parent) {
  setAccessibleName(tr("Sketch"));
  setAccessibleDescription(title);
}

QRectF SketchPad::area() const { return QRectF(rect()).adjusted(28, 34, -28, -28); }

QPointF SketchPad::point_of(std::size_t column, double height) const {
  return {area().left() + area().width() * (static_cast<double>(column) + 0.5) / columns,
          area().center().y() - height * area().height() / 2};
}

std::optional<std::vector<double>> SketchPad::heights() const {
  if (std::cmp_greater(std::ranges::count(heights_, std::optional<double>()), columns / 8)) return std::nullopt;
  double carried =
      std::ranges::find_if(heights_, [](std::optional<double> height) { return height.has_value(); })->value_or(0);
  std::vector<double> all;
  for (const std::optional<double>& height : heights_) carried = all.emplace_back(height.value_or(carried));
  return all;
}

void SketchPad::compare_with(std::vector<double> truth) {
  double drawn = 0.3;
  for (const std::optional<double>& height : heights_) drawn = std::max(drawn, std::abs(height.value_or(0)));
  double largest = 0;
  for (const double value : truth) largest = std::max(largest, std::abs(value));
  for (double& value : truth) value = largest > 0 ? value * drawn / largest : 0;
  truth_ = std::move(truth);
  setAttribute(Qt::WA_TransparentForMouseEvents);
  update();
}

void SketchPad::clear() {
  heights_.assign(columns, std::nullopt);
  truth_.clear();
  update();
}

void SketchPad::mousePressEvent(QMouseEvent* event) { last_ = event->position(); }

void SketchPad::mouseMoveEvent(QMouseEvent* event) {
  const QPointF to = event->position();
  const QPointF from = std::exchange(last_, to);
  for (std::size_t column = 0; column < columns; ++column) {
    const double share = (point_of(column, 0).x() - from.x()) / (to.x() - from.x());
    if (share >= 0 && share <= 1)
      heights_[column] =
          std::clamp((area().center().y() - std::lerp(from.y(), to.y(), share)) / (area().height() / 2), -1.0, 1.0);
  }
  update();
}

void SketchPad::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().canvas);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF box = area();
  const double zero = box.center().y();
  draw_arrow(painter, {box.bottomLeft(), box.topLeft()}, round_pen(theme().muted, 1.2), ArrowHead::Open);
  draw_arrow(painter, {box.left(), zero, box.right() + 14, zero}, round_pen(theme().muted, 1.2), ArrowHead::Open);
  painter.setPen(round_pen(theme().faint, 1, Qt::DashLine));
  painter.drawLine(box.topRight(), box.bottomRight());
  painter.setFont(ui_font(13, QFont::Medium));
  painter.setPen(theme().muted);
  painter.drawText(QPointF(12, 22),
                   painter.fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, width() - 24));
  painter.drawText(QPointF(box.left() - 16, zero + 5), QStringLiteral("0"));
  const QRectF foot(12, box.bottom() + 4, width() - 24, 20);
  painter.drawText(foot, Qt::AlignLeft, tr("start"));
  painter.drawText(foot, Qt::AlignRight, tr("stop"));
  painter.drawText(foot, Qt::AlignHCenter, truth_.empty() ? tr("time") : tr("dashed: yours · solid: the run"));
  QPolygonF sketch;
  QPolygonF truth;
  for (std::size_t column = 0; column < columns; ++column) {
    if (const std::optional<double> height = heights_[column]) sketch << point_of(column, *height);
    if (column < truth_.size()) truth << point_of(column, truth_[column]);
  }
  painter.setPen(round_pen(theme().text, 2.5));
  painter.drawPolyline(truth);
  painter.setPen(round_pen(theme().accent, 3, truth_.empty() ? Qt::SolidLine : Qt::DashLine));
  painter.drawPolyline(sketch);
}

}  // namespace fb
