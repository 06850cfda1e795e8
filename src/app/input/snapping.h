#pragma once

#include "app/view/scene.h"

// Turns pixels under a finger into values worth having in a problem.
namespace fb {

/// The distance between the round coordinates that suit the zoom.
double snap_step(const Camera& camera);

/// The point at a pixel: on round coordinates that suit the zoom, unless the world's snapping is off.
Vec2 snapped_point(const Scene& scene, QPointF pixel);

/// The far end of a ramp from `from`: at a round slope if one is near, else a snapped point.
Vec2 snapped_ramp_end(const Scene& scene, Vec2 from, QPointF pixel);

/// The pixel in view nearest to `wanted` at which a new body would be clear of the others.
QPointF free_spot(const Scene& scene, QPointF wanted);

/// The arrow from the rim of a disc to a pixel, or none from within it.
QPointF arrow_from_rim(const Disc& disc, QPointF pixel);

/// The vector of an arrow `pixels` long at `scale`, rounded likewise. A component near zero is zero.
Vec2 snapped_vector(const Scene& scene, QPointF pixels, double scale);

/// The point of a surface close by, or else a snapped point.
Vec2 snapped_to_track(const Scene& scene, QPointF pixel);

struct TrackSpot {
  std::size_t track = 0;
  Vec2 position;
  Vec2 normal;
  bool is_corner = false;
};
/// A corner or an end of a track that is near, or else a round place on its surface.
std::optional<TrackSpot> track_spot_near(const Scene& scene, QPointF pixel);
/// The height of a new floor: that of the foot of a track, if one is about as high, or else a round one.
double floor_level(const Scene& scene, QPointF pixel);

/// Where a body dropped at a pixel comes to be: on its wire, on a surface or spring plate close by, against a disc that
/// it would overlap, or else snapped.
Vec2 resting_place(const Scene& scene, const Part& body, QPointF pixel);

}  // namespace fb
