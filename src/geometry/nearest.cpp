#include "geometry/nearest.h"

#include "numerics/tolerances.h"

namespace fb {

std::vector<PieceId> visible_pieces(const Track& track, const Box& box) {
  std::vector<PieceId> ids;
  try {
    track.find_pieces(box, ids);
  } catch (const InputError&) {
    ids.clear();
  }
  std::erase_if(ids, [&](PieceId id) { return track.piece(id).is_corner(); });
  return ids;
}

std::optional<NearestPiece> nearest_piece(const Track& track, Vec2 point, double reach, Vec2 heading) {
  std::optional<NearestPiece> best;
  double least = reach;
  for (const PieceId id : visible_pieces(track, Box{point, point}.grown(reach))) {
    const Piece& piece = track.piece(id);
    const Foot foot = piece.foot(point, 0);
    NearestPiece here{id, point - foot.height * left_of(foot.tangent), foot.tangent};
    if (piece.past_start(point) < 0 || piece.short_of_end(point) < 0) {
      const bool at_start = norm(point - piece.start) < norm(point - piece.end);
      here = at_start ? NearestPiece{id, piece.start, piece.start_tangent}
                      : NearestPiece{id, piece.end, piece.end_tangent};
    }
    const double distance = norm(point - here.point);
    const bool tied = best && std::abs(distance - least) <= tolerance::typed_digits * reach;
    if (tied ? std::abs(dot(here.tangent, heading)) > std::abs(dot(best->tangent, heading)) : distance <= least) {
      best = here;
      least = distance;
    }
  }
  return best;
}

}  // namespace fb
