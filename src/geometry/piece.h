#pragma once

#include <array>
#include <vector>

#include "geometry/curve.h"

namespace fb {

enum class PieceShape { Line, Arc, Formula };

/// How one piece meets the next, seen from the left of the direction of travel.
enum class Joint { None, Smooth, TurnsLeft, TurnsRight };

/// A body's place beside a piece, measured from the piece's nearest point or from its smooth continuation.
struct Foot {
  Vec2 tangent;
  double height = 0;     ///< to the left
  double curvature = 0;  ///< of the parallel curve that the body's centre follows; positive turns left
};

/// A smooth stretch of a track that turns through less than a right angle.
struct Piece {
  PieceShape shape = PieceShape::Line;
  Vec2 start;
  Vec2 end;
  Vec2 start_tangent;
  Vec2 end_tangent;
  bool endless_before = false;  ///< a Line may go on without end either way
  bool endless_after = false;
  bool spans_a_jump = false;  ///< a Line that is the wall at a jump in a formula
  Box box;

  Vec2 centre;      ///< of an Arc
  double turn = 0;  ///< 1 turns left, −1 right. An Arc of radius 0 is a corner that discs roll around
  double radius = 0;

  const Curve* curve = nullptr;  ///< of a Formula, on one branch of each of its switches
  std::vector<double> switches;
  double from = 0;  ///< its parameters, rising
  double to = 0;
  double smooth_from = 0;  ///< how far its formula can be followed beyond them
  double smooth_to = 0;
  double bend_from = 0;  ///< if it is cut at inflections: how far beyond them it goes on bending the way of `turn`
  double bend_to = 0;
  std::array<double, 2> end_curvatures{};  ///< if it is cut at hollows: at its start and its end, positive to the left

  [[nodiscard]] bool is_corner() const { return shape == PieceShape::Arc && radius == 0; }
  /// The size of the numbers that a foot is worked out from, by which its rounding error is judged.
  [[nodiscard]] double magnitude() const { return std::max({extent(start), extent(end - start), radius}); }

  /// Whether its start (0) or its end (1) bends too sharply for a disc that rides at this height to get there.
  [[nodiscard]] bool is_too_tight(std::size_t which, double offset) const { return end_curvatures[which] * offset > 1; }
  /// `offset` is the height at which the body rides.
  [[nodiscard]] Foot foot(Vec2 point, double offset) const;
  /// How far a point is past the normal at the start, and short of the normal at the end.
  [[nodiscard]] double past_start(Vec2 point) const {
    return endless_before ? infinity : dot(start_tangent, point - start);
  }
  [[nodiscard]] double short_of_end(Vec2 point) const {
    return endless_after ? infinity : dot(end_tangent, end - point);
  }
  /// The point a fraction of the way along a piece that has two ends.
  [[nodiscard]] Vec2 point_at(double fraction) const;
};

Piece line_piece(Vec2 start, Vec2 end);
/// The arc that leaves `start` along `start_tangent` and turns, through less than half a turn, to `end_tangent`.
Piece arc_piece(Vec2 start, Vec2 start_tangent, Vec2 end_tangent, double radius, double turn);

/// Of a Formula, between two of its parameters.
Piece part_of(const Piece& whole, double from, double to);

/// Ends within `tolerance` meet.
Joint joint_between(const Piece& before, const Piece& after, double tolerance);

}  // namespace fb
