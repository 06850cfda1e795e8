#include "geometry/inflections.h"

#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// How far the tangent would turn to the left over the whole piece, at the rate that it has at u.
double bend_at(const Piece& piece, double u) {
  const Vec2 first = piece.curve->first_derivative(u, piece.switches);
  return (piece.to - piece.from) * cross(first, piece.curve->second_derivative(u, piece.switches)) / dot(first, first);
}

/// Where the piece, followed from `from` toward `limit`, starts to bend against `turn`.
double end_of_bend(const Piece& piece, double turn, double from, double limit) {
  const Signal bend = [&](double share) { return turn * bend_at(piece, from + share * (limit - from)); };
  const std::optional<double> share = first_below(bend, 0, 1, -tolerance::straight_piece);
  return share ? from + *share * (limit - from) : limit;
}

// A sliver between an inflection and an end stays with its neighbour.
void add_bends_of(const Piece& whole, std::vector<Piece>& parts) {
  const double sliver = tolerance::sliver_of_a_bend * (whole.to - whole.from);
  for (double from = whole.from; from < whole.to;) {
    const double left = end_of_bend(whole, 1, from + sliver, whole.to);
    const double right = end_of_bend(whole, -1, from + sliver, whole.to);
    const double end = std::max(left, right);
    const double to = end < whole.to - 2 * sliver ? end : whole.to;
    Piece part = part_of(whole, from, to);
    part.turn = left == right ? 0 : (left > right ? 1 : -1);
    part.bend_from = end_of_bend(whole, part.turn, (from + to) / 2, whole.smooth_from);
    part.bend_to = end_of_bend(whole, part.turn, (from + to) / 2, whole.smooth_to);
    parts.push_back(std::move(part));
    from = to;
  }
}

}  // namespace

std::vector<Piece> cut_at_inflections(const std::vector<Piece>& pieces) {
  std::vector<Piece> parts;
  for (const Piece& piece : pieces) {
    if (piece.shape == PieceShape::Formula) {
      add_bends_of(piece, parts);
    } else {
      parts.push_back(piece);
    }
  }
  return parts;
}

}  // namespace fb
