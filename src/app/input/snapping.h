#pragma once

#include "app/view/scene.h"

// Turns pixels under a finger into values worth having in a problem.
namespace fb {

/// The point at a pixel: on round coordinates that suit the zoom, unless the world's snapping is off.
Vec2 snapped_point(const Scene& scene, QPointF pixel);

/// The arrow from the rim of a disc to a pixel, or none from within it.
QPointF arrow_from_rim(const Disc& disc, QPointF pixel);

/// The vector of an arrow `pixels` long at `scale`, rounded likewise. A component near zero is zero.
Vec2 snapped_vector(const Scene& scene, QPointF pixels, double scale);

/// Where a body dropped at a pixel comes to be: on its wire, on a surface or spring plate close by, or else snapped.
Vec2 resting_place(const Scene& scene, const Part& body, QPointF pixel);

}  // namespace fb
