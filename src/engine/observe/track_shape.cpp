#include "engine/observe/track_shape.h"

#include <algorithm>

#include "engine/core/system.h"
#include "geometry/nearest.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

void trace_piece(const Piece& piece, double from, double to, const Box& view, double tolerance,
                 std::vector<Vec2>& line) {
  const Vec2 start = piece.point_at(from);
  const Vec2 end = piece.point_at(to);
  const double middle = (from + to) / 2;
  Box box;
  box.include(start);
  box.include(end);
  const double bulge = std::abs(cross(direction(end - start), piece.point_at(middle) - start));
  const bool coarse = bulge > tolerance || (piece.shape == PieceShape::Formula && to - from > 0.3);
  if (coarse && to - from > tolerance::finest_outline && box.grown(2 * bulge).overlaps(view)) {
    trace_piece(piece, from, middle, view, tolerance, line);
    trace_piece(piece, middle, to, view, tolerance, line);
  } else {
    line.push_back(end);
  }
}

}  // namespace

TrackPose::TrackPose(const System& system, std::size_t track, const Snapshot& instant) {
  const std::optional<BodyFrame>& frame = system.surfaces.at(track).frame;
  if (!frame || frame->centre.node >= instant.bodies.size()) return;
  origin = frame->origin;
  position = instant.bodies[frame->centre.node].position;
  turn = instant.bodies[frame->centre.node].angle - frame->upright;
}

std::vector<Vec2> corners_of(const System& system, std::size_t body, const BodyState& state) {
  std::vector<Vec2> corners;
  const std::optional<std::size_t> outline = system.nodes[body].outline;
  if (!outline) return corners;
  const Track& track = system.outlines[*outline].track;
  for (const PieceId id : visible_pieces(track, track.bounds()))
    corners.push_back(state.position + turned(track.piece(id).start, state.angle));
  return corners;
}

std::optional<TrackPoint> nearest_on_track(const System& system, std::size_t track, Vec2 point, double reach) {
  const Track& shape = system.surfaces.at(track).track;
  const std::optional<NearestPiece> nearest = nearest_piece(shape, point, reach);
  if (!nearest) return std::nullopt;
  return TrackPoint{nearest->point, shape.front() * left_of(nearest->tangent)};
}

std::vector<std::vector<Vec2>> track_outline(const System& system, std::size_t track, const Box& view,
                                             double tolerance) {
  const Track& shape = system.surfaces.at(track).track;
  const double span = norm(view.high - view.low);
  const Vec2 middle = 0.5 * (view.low + view.high);
  // What lies above or below the view still decides which side of it is shaded.
  const Box column{{view.low.x - span, -infinity}, {view.high.x + span, infinity}};
  std::vector<std::vector<Vec2>> lines;
  for (const PieceId id : visible_pieces(shape, column)) {
    const Piece& piece = shape.piece(id);
    if (piece.endless_before) {
      const Vec2 nearest = piece.start + dot(middle - piece.start, piece.start_tangent) * piece.start_tangent;
      lines.push_back({nearest - span * piece.start_tangent, nearest + span * piece.start_tangent});
      continue;
    }
    if (lines.empty() || norm(lines.back().back() - piece.start) > tolerance) lines.push_back({piece.start});
    trace_piece(piece, 0, 1, view, tolerance, lines.back());
  }
  for (std::vector<Vec2>& line : lines) {
    if (line.size() > 2 && norm(line.back() - line.front()) <= tolerance) line.back() = line.front();
    if (shape.front() < 0) std::ranges::reverse(line);
  }
  return lines;
}

}  // namespace fb
