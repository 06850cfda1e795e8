#pragma once

#include <span>
#include <vector>

#include "model/segments.h"
#include "model/world.h"

// The lengths, slopes and radii of a track, and the handles that reshape it.
namespace fb {

enum class TrackMeasure { Length, Slope, Radius };

struct TrackDimension {
  TrackMeasure measure = TrackMeasure::Length;
  std::size_t segment = 0;
  double value = 0;       ///< a slope is from the level, up to a right angle
  std::string parameter;  ///< that gives it, if one does
  Vec2 at;
  Vec2 outward;  ///< where there is room to write it
};

/// None for a formula, a smooth curve, or corners that are formulas or many.
std::vector<TrackDimension> dimensions_of(const World& world, std::size_t track);
/// A number goes to the parameter that gives the dimension, if there is one. Bodies on the track stay on it.
void set_dimension(World& world, std::size_t track, const TrackDimension& dimension, const Scalar& value);

/// Of an arc or of segments: each end and joint in order, and then the middle of each arc.
std::vector<Vec2> track_handles(const World& world, std::size_t track);
/// Sizes become multiples of `step`, and directions round, unless that is 0.
void move_track_handle(World& world, std::size_t track, std::size_t handle, Vec2 place, double step);

/// Bodies that would be past the end of a track that has shrunk go to its end.
void keep_bodies_on(World& world, std::size_t track);

/// To a multiple of 15° if one is near, and else to a whole degree. Level and upright attract from further.
double rounded_direction(double angle);

/// Writes segments as numbers. Its origin is the start of the one at `origin`, or the end of the last.
void write_segments(Part& track, std::span<const LaidSegment> segments, std::size_t origin);
/// The first of the lowest of their ends.
std::size_t lowest_joint(std::span<const LaidSegment> segments);
/// The lines and arcs of a track, or none if it is not made of a few of them.
std::vector<LaidSegment> segments_of(const World& world, std::size_t track);

}  // namespace fb
