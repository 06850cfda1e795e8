#pragma once

#include <QColor>
#include <QLineF>
#include <QString>
#include <vector>

#include "app/view/scene.h"

namespace fb {

enum class ArrowKind { Force, NetForce, Velocity, Acceleration, Component, Torque };

struct Arrow {
  ArrowKind kind = ArrowKind::Force;
  std::size_t body = 0;
  QLineF line;  ///< from the rim of the body, and to scale from there
  QColor color;
  QString label;  ///< "weight 19.6 N"
  bool lit = false;
  std::optional<QPointF> foot;  ///< where a force acts on a shape
  QPolygonF arc;                ///< of a torque, up to where its line begins
  bool is_broken = false;       ///< it is too long for the view, and is drawn shorter than to scale
};

/// The arrows on the bodies in view, longest first. All forces share one scale.
std::vector<Arrow> arrows_in(const Scene& scene);

/// "T1" for the first stretch of a rope on rims.
QString stretch_name(std::size_t stretch);

/// The length that suits the longest arrow of a run.
double comfortable_arrow_length(const Camera& camera);

}  // namespace fb
