#pragma once

#include "app/view/scene.h"

// From a finger's stroke to exact lines and arcs, with round sizes, joined to what is there.
namespace fb {

/// Usually one. A wall and a floor are two, so that each can have its own friction.
std::vector<Part> tracks_of_stroke(const Scene& scene, const QPolygonF& stroke);

/// The ends of the straight track that a stroke stands for, if it is straight.
std::optional<std::pair<Vec2, Vec2>> line_of_stroke(const Scene& scene, const QPolygonF& stroke);

std::vector<Vec2> polygon_of_stroke(const Scene& scene, const QPolygonF& stroke);

/// "4 m at 30°".
QString line_text(const Scene& scene, Vec2 line);

}  // namespace fb
