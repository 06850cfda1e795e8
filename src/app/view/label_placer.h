#pragma once

#include <QPolygonF>
#include <QRectF>
#include <optional>
#include <vector>

namespace fb {

/// Finds room for labels, one after another. A label never covers a box or another label, and avoids lines if it can.
class LabelPlacer {
 public:
  explicit LabelPlacer(const QRectF& bounds) : bounds_(bounds) {}

  void avoid(const QRectF& box) { boxes_.push_back(box); }
  void avoid(const QPolygonF& line) { lines_.push_back(line); }

  /// A box at least `gap` from `anchor` and as nearly in the `preferred` direction as there is room, if there is any.
  std::optional<QRectF> place(QSizeF size, QPointF anchor, QPointF preferred, double gap);

 private:
  QRectF bounds_;
  std::vector<QRectF> boxes_;
  std::vector<QPolygonF> lines_;
};

}  // namespace fb
