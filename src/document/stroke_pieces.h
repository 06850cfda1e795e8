#pragma once

#include <span>
#include <vector>

#include "geometry/laid_segment.h"

// Least-squares fits to the points of a stroke, in pixels.
namespace fb {

struct FittedPiece {
  LaidSegment segment;
  double misfit = infinity;  ///< the sum of the squares of the points' distances from it
  std::span<const Vec2> points;
};

/// Evenly spaced points along a stroke, with a finger's tremor averaged out.
std::vector<Vec2> steadied(std::span<const Vec2> stroke);

FittedPiece fitted_line(std::span<const Vec2> points);
/// Its misfit is infinite if the points bend too little to be meant as an arc.
FittedPiece fitted_arc(std::span<const Vec2> points);

/// The fewest lines and arcs that follow the points as closely as a hand can.
std::vector<FittedPiece> fitted_pieces(std::span<const Vec2> points);
/// The two lines that fit best.
std::vector<FittedPiece> fitted_halves(std::span<const Vec2> points);

struct FittedChain {
  std::vector<LaidSegment> segments;
  double misfit = 0;
};
/// The same lines and arcs, end to end and with no kink, sized and turned to fit the points.
FittedChain refined(std::span<const LaidSegment> guess, std::span<const Vec2> points);

/// The indices of the points at which the stroke turns at once by more than `angle`.
std::vector<std::size_t> hard_corners(std::span<const Vec2> points, double angle);

/// How much misfit one more piece must save. It grows with the stroke, as a hand's errors do.
double price_of_a_piece(std::span<const Vec2> points);
double length_along(std::span<const Vec2> points);
/// `angle`, plus the whole turns that bring it nearest to `reference`.
double unwrapped_near(double angle, double reference);

}  // namespace fb
