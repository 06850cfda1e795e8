#pragma once

#include <QLineF>
#include <optional>
#include <vector>

#include "app/view/scene.h"
#include "document/recording.h"

class QPainter;

namespace fb {

/// For the latest collision of two bodies, how far each leaves the line along which the faster came. For a bounce, the
/// angles of impact and rebound from the normal.
std::vector<AngleMark> collision_angles(const Scene& scene, const Recording& recording);

/// The slope of each straight ramp among the pieces of tracks on the screen, at its foot.
std::vector<AngleMark> ramp_angles(const Scene& scene, const std::vector<QPolygonF>& tracks);

/// From the vertex to the middle of the arc, if that is in view.
std::optional<QLineF> middle_of_arc(const Scene& scene, const AngleMark& angle);

/// The arcs and rays of the scene's angles. Their labels are placed with the others.
void paint_angles(QPainter& painter, const Scene& scene);

}  // namespace fb
