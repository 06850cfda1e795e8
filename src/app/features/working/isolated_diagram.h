#pragma once

#include <QPolygonF>
#include <QRectF>

#include "analysis/working/second_law.h"

class QPainter;

namespace fb {

/// One body alone, with its forces and the axes on which they are resolved.
struct IsolatedDiagram {
  SecondLaw law;
  QColor color;
  double reach = 0;           ///< of a shape, whose forces are drawn where they act; 0 for a point
  std::vector<Vec2> outline;  ///< from its centre; empty if it is round

  IsolatedDiagram(const System& system, const Snapshot& instant, std::size_t body, AxesChoice axes);

  void paint(QPainter& painter, const QRectF& box, const std::optional<ForceLabel>& lit) const;
};

}  // namespace fb
