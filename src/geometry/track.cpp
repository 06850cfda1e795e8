#include "geometry/track.h"

#include <algorithm>

#include "geometry/cutting.h"

namespace fb {
namespace {

bool chords_cross(const Piece& a, const Piece& b) {
  const auto straddles = [](const Piece& line, const Piece& other) {
    const Vec2 along = line.end - line.start;
    return cross(along, other.start - line.start) * cross(along, other.end - line.start) <= 0;
  };
  return a.box.overlaps(b.box) && straddles(a, b) && straddles(b, a) &&
         std::abs(cross(direction(a.end - a.start), direction(b.end - b.start))) > 1e-9;
}

}  // namespace

Track Track::whole(Track track, std::vector<Piece> pieces) {
  if (pieces.empty()) throw InputError("The track is undefined, or a single point, over its whole range.");
  // The middle piece, since the ends may run off to a pole.
  const Piece& middle = pieces[pieces.size() / 2];
  track.size_ = std::max(norm(middle.start), norm(middle.end));
  const bool closed = track.joint(pieces.back(), pieces.front()) != Joint::None;
  for (std::size_t i = 0; i < pieces.size() && !track.crosses_itself_; ++i) {
    for (std::size_t j = i + 2; j < pieces.size() - (closed && i == 0 ? 1 : 0); ++j) {
      if (chords_cross(pieces[i], pieces[j])) track.crosses_itself_ = true;
    }
  }
  track.bare_tiles_[0] = std::move(pieces);
  return track;
}

Track Track::polyline(const std::vector<Vec2>& corners, double fillet, Facing facing) {
  return whole(Track(facing), cut_polyline(corners, fillet));
}

Track Track::parametric(Curve curve, double from, double to, Facing facing) {
  Track track(facing);
  if (from > to) track.front_ = -track.front_;
  track.curve_ = std::make_unique<Curve>(std::move(curve));
  std::vector<Piece> pieces = cut_curve(*track.curve_, std::min(from, to), std::max(from, to));
  return whole(std::move(track), std::move(pieces));
}

Track Track::line(const Curve& curve, double from, double to, Facing facing) {
  const bool endless = std::isinf(from);
  Piece piece = line_piece(curve.point(endless ? 0 : from, {}), curve.point(endless ? 0 : to, {}));
  piece.start_tangent = piece.end_tangent = direction(curve.first_derivative(0, {}));
  if (!is_finite(piece.start) || !is_finite(piece.start_tangent)) throw InputError("The formula has no finite value.");
  piece.endless_before = piece.endless_after = endless;
  if (endless) piece.box = {{-infinity, -infinity}, {infinity, infinity}};
  return whole(Track(facing), {piece});
}

Track Track::graph(Curve curve, double from, double to, double world_size, Facing facing) {
  if (std::isfinite(from)) return parametric(std::move(curve), from, to, facing);
  Track track(facing);
  track.curve_ = std::make_unique<Curve>(std::move(curve));
  // An odd factor keeps the seams between tiles off the round numbers where kinks tend to be.
  track.tile_width_ = 2.718 * world_size;
  track.size_ = world_size;
  return track;
}

// Tile 0 lies about the origin, and each further one is twice as wide as the last.
double Track::tile_start(int index) const {
  return index > 0 ? std::ldexp(tile_width_, index - 1) : -std::ldexp(tile_width_, -index);
}

int Track::tile_at(double x) const {
  if (tile_width_ == 0 || std::abs(x) < tile_width_) return 0;
  constexpr int furthest = 60;
  const int index = std::min(std::ilogb(x / tile_width_), furthest) + 1;
  return x > 0 ? index : -index;
}

int Track::adjacent_tile(int index, Toward toward) const {
  if (tile_width_ == 0) return 0;
  return toward == Toward::Finish ? index + 1 : index - 1;
}

const std::vector<Piece>& Track::bare_tile(int index) const {
  const auto found = bare_tiles_.find(index);
  if (found != bare_tiles_.end()) return found->second;
  if (uncuttable_tiles_.contains(index)) std::rethrow_exception(uncuttable_tiles_[index]);
  try {
    return bare_tiles_[index] = cut_curve(*curve_, tile_start(index), tile_start(index + 1));
  } catch (...) {
    uncuttable_tiles_[index] = std::current_exception();
    throw;
  }
}

Joint Track::joint(const Piece& before, const Piece& after) const {
  return joint_between(before, after, 1e-9 * std::max(size_, norm(before.end)));
}

const std::vector<Piece>& Track::tile(int index) const {
  const auto found = tiles_.find(index);
  if (found != tiles_.end()) return found->second;
  const std::vector<Piece>& bare = bare_tile(index);
  const std::vector<Piece>& earlier = bare_tile(adjacent_tile(index, Toward::Start));
  const std::vector<Piece>& later = bare_tile(adjacent_tile(index, Toward::Finish));
  const Joint convex = front_ > 0 ? Joint::TurnsRight : Joint::TurnsLeft;
  std::vector<Piece> pieces;
  const auto add_corner = [&](Vec2 at, Vec2 from, Vec2 to) { pieces.push_back(arc_piece(at, from, to, 0, -front_)); };
  for (std::size_t i = 0; i < bare.size(); ++i) {
    const Piece& piece = bare[i];
    const Piece* before = i > 0 ? &bare[i - 1] : (earlier.empty() ? nullptr : &earlier.back());
    const Piece* after = i + 1 < bare.size() ? &bare[i + 1] : (later.empty() ? nullptr : &later.front());
    if (!piece.endless_before && (before == nullptr || joint(*before, piece) == Joint::None)) {
      add_corner(piece.start, front_ * left_of(piece.start_tangent), piece.start_tangent);
    }
    pieces.push_back(piece);
    const Joint onward = after == nullptr ? Joint::None : joint(piece, *after);
    if (onward == convex) {
      add_corner(piece.end, piece.end_tangent, after->start_tangent);
    } else if (onward == Joint::None && !piece.endless_after) {
      add_corner(piece.end, piece.end_tangent, -front_ * left_of(piece.end_tangent));
    }
  }
  return tiles_[index] = std::move(pieces);
}

void Track::find_pieces(const Box& box, std::vector<PieceId>& found) const {
  for (int index = tile_at(box.low.x); index <= tile_at(box.high.x); ++index) {
    const std::vector<Piece>& pieces = tile(index);
    auto piece = pieces.begin();
    if (tile_width_ > 0)
      piece = std::ranges::partition_point(pieces, [&](const Piece& p) { return p.end.x < box.low.x; });
    for (; piece != pieces.end() && (tile_width_ == 0 || piece->start.x <= box.high.x); ++piece) {
      if (piece->box.overlaps(box)) found.push_back({index, static_cast<int>(piece - pieces.begin())});
    }
  }
}

std::optional<Neighbour> Track::neighbour(PieceId id, Toward toward, double body_radius) const {
  PieceId next = id;
  do {
    next.index += toward == Toward::Finish ? 1 : -1;
    if (next.index < 0 || next.index >= std::ssize(tile(next.tile))) {
      next.tile = adjacent_tile(next.tile, toward);
      if (tile(next.tile).empty()) return std::nullopt;
      next.index = toward == Toward::Finish ? 0 : static_cast<int>(tile(next.tile).size()) - 1;
    }
  } while (body_radius == 0 && piece(next).is_corner());
  const Joint how = toward == Toward::Finish ? joint(piece(id), piece(next)) : joint(piece(next), piece(id));
  return how == Joint::None || next == id ? std::nullopt : std::optional(Neighbour{next, how});
}

}  // namespace fb
