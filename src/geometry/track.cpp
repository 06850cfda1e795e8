#include "geometry/track.h"

#include <algorithm>

#include <numbers>
#include "formula/bounds_of.h"
#include "geometry/cutting.h"
#include "geometry/hollows.h"
#include "geometry/inflections.h"
#include "geometry/spline.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

bool chords_cross(const Piece& a, const Piece& b) {
  const auto straddles = [](const Piece& line, const Piece& other) {
    const Vec2 along = line.end - line.start;
    return cross(along, other.start - line.start) * cross(along, other.end - line.start) <= 0;
  };
  return a.box.overlaps(b.box) && straddles(a, b) && straddles(b, a) &&
         std::abs(cross(direction(a.end - a.start), direction(b.end - b.start))) > tolerance::parallel_chords;
}

// The ends of a curve may run off to a pole, or most of it may, so the least of a few pieces inside it tells.
double typical_coordinate(const std::vector<Piece>& pieces) {
  if (pieces.empty()) throw InputError("The track is undefined, or a single point, over its whole range.");
  const auto size_of = [](const Piece& piece) { return std::max(norm(piece.start), norm(piece.end)); };
  double size = size_of(pieces[pieces.size() / 2]);
  if (pieces.front().shape != PieceShape::Formula) return size;
  for (const double share : {0.1, 0.382, 0.9}) {
    const double inside = pieces.front().from + share * (pieces.back().to - pieces.front().from);
    size = std::min(size, size_of(*std::ranges::lower_bound(pieces, inside, {}, &Piece::to)));
  }
  return size;
}

// Tiles double in width away from each place, until they meet those of the next. An odd factor keeps the seams off the
// round numbers where kinks tend to be.
std::vector<double> seams_about(const std::vector<Neighbourhood>& places) {
  constexpr double odd_factor = 2.718;
  constexpr int doublings = 100;
  constexpr double widths_apart = 16;
  std::vector<Neighbourhood> centres;
  for (const Neighbourhood& place : places) {
    const auto is_near = [&](const Neighbourhood& centre) {
      return std::abs(place.middle - centre.middle) < widths_apart * odd_factor * place.reach;
    };
    if (std::ranges::none_of(centres, is_near)) centres.push_back(place);
  }
  std::ranges::sort(centres, {}, &Neighbourhood::middle);
  std::vector<double> seams;
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const auto [middle, reach] = centres[i];
    const double room_before = i > 0 ? (middle - centres[i - 1].middle) / 2 : infinity;
    const double room_after = i + 1 < centres.size() ? (centres[i + 1].middle - middle) / 2 : infinity;
    const double narrowest = odd_factor * std::max(reach, tolerance::amiss * std::abs(middle));
    for (int doubling = 0; doubling < doublings; ++doubling) {
      const double distance = std::ldexp(narrowest, doubling);
      if (distance < room_before) seams.push_back(middle - distance);
      if (distance < room_after) seams.push_back(middle + distance);
    }
  }
  std::ranges::sort(seams);
  return seams;
}

}  // namespace

Track Track::whole(Track track, std::vector<Piece> pieces) {
  if (track.size_ == 0) track.size_ = typical_coordinate(pieces);
  track.is_closed_ = track.joint(pieces.back(), pieces.front()) != Joint::None;
  track.bounds_ = {};
  for (const Piece& piece : pieces) {
    track.bounds_.include(piece.box.low);
    track.bounds_.include(piece.box.high);
  }
  pieces.shrink_to_fit();
  const BoxTree tree(pieces);
  for (std::size_t i = 0; i < pieces.size() && !track.crosses_itself_; ++i) {
    const std::size_t end = pieces.size() - (track.is_closed_ && i == 0 ? 1 : 0);
    tree.for_each_near(pieces, pieces[i].box, [&](std::size_t j) {
      if (j >= i + 2 && j < end && chords_cross(pieces[i], pieces[j])) track.crosses_itself_ = true;
    });
  }
  track.store_->bare_tiles[0] = std::move(pieces);
  return track;
}

Track Track::polyline(const std::vector<Vec2>& corners, double fillet, Facing facing) {
  return whole(Track(facing), cut_polyline(corners, fillet));
}

Track Track::arc(Vec2 centre, double radius, double from, double to, Facing facing) {
  const double turn = to > from ? 1 : -1;
  const auto count = static_cast<int>(std::ceil(std::abs(to - from) / (std::numbers::pi / 3)));
  const auto outward = [&](int index) {
    return turned({1, 0}, std::lerp(from, to, index / static_cast<double>(count)));
  };
  std::vector<Piece> pieces;
  pieces.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index)
    pieces.push_back(arc_piece(centre + radius * outward(index), turn * left_of(outward(index)),
                               turn * left_of(outward(index + 1)), radius, turn));
  return whole(Track(facing), std::move(pieces));
}

Track Track::chain(std::span<const LaidSegment> segments, Facing facing) {
  return whole(Track(facing), cut_segments(segments));
}

Track Track::spline(const std::vector<Vec2>& points, Facing facing) {
  Track track(facing);
  std::vector<Piece> pieces;
  for (Cubic& cubic : spline_through(points)) {
    std::ranges::move(cut_curve(*cubic.curve, cubic.from, cubic.to), std::back_inserter(pieces));
    track.store_->cubics.push_back(std::move(cubic.curve));
  }
  return whole(std::move(track), std::move(pieces));
}

Track Track::of_curve(Curve curve, double from, double to, CurveForm form, Facing facing) {
  Track track(facing);
  track.runs_backward_ = from > to;
  if (track.runs_backward_) track.front_ = -track.front_;
  track.store_->curve = std::make_unique<Curve>(std::move(curve));
  std::vector<Piece> pieces = cut_curve(*track.store_->curve, std::min(from, to), std::max(from, to));
  const double size = track.size_ = std::max(typical_coordinate(pieces), form == CurveForm::Graph ? to - from : 0);
  return whole(std::move(track), mended(std::move(pieces), form, size));
}

Track Track::parametric(Curve curve, double from, double to, Facing facing) {
  const double end = closing_parameter(curve, from, to);
  return of_curve(std::move(curve), from, end, CurveForm::Parametric, facing);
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

Track Track::graph(const Expression& height, double from, double to, std::vector<Neighbourhood> places, Facing facing) {
  Curve curve(variable(0), height);
  if (std::isfinite(from)) return of_curve(std::move(curve), from, to, CurveForm::Graph, facing);
  Track track(facing);
  track.store_->curve = std::make_unique<Curve>(std::move(curve));
  track.store_->height = height;
  std::ranges::stable_sort(places, {}, &Neighbourhood::reach);
  track.size_ = places.front().reach;
  track.store_->seams = seams_about(places);
  return track;
}

std::vector<Piece> Track::cut_for_riders(std::vector<Piece> pieces) const {
  if (riders_.have_faces) pieces = cut_at_inflections(pieces);
  if (riders_.largest_radius > 0) pieces = cut_at_hollows(pieces, front_ * riders_.largest_radius);
  return pieces;
}

void Track::prepare_for(Riders riders) {
  riders_ = riders;
  store_->tiles.clear();
  for (auto& [index, pieces] : store_->bare_tiles) pieces = cut_for_riders(std::move(pieces));
}

std::vector<Vec2> Track::free_ends() const {
  if (is_closed_ || std::isinf(bounds_.high.x)) return {};
  return {bare_tile(0).front().start, bare_tile(0).back().end};
}

bool Track::has_behind_it(Vec2 point) const {
  if (!is_tiled()) return front_ * bare_tile(0).front().foot(point, 0).height < 0;
  std::vector<double> switches(store_->curve->switch_count());
  store_->curve->choose_switches(point.x, switches);
  return front_ * (point.y - store_->curve->point(point.x, switches).y) < 0;
}

// The outermost tiles are there only as neighbours.
int Track::tile_at(double x) const {
  if (!is_tiled()) return 0;
  const auto next = std::upper_bound(store_->seams.begin() + 3, store_->seams.end() - 3, x);
  return static_cast<int>(next - store_->seams.begin()) - 1;
}

int Track::adjacent_tile(int index, Toward toward) const {
  if (!is_tiled()) return 0;
  return std::clamp(toward == Toward::Finish ? index + 1 : index - 1, 0, static_cast<int>(store_->seams.size()) - 2);
}

// A body far above or below the curve has no need of it being cut.
bool Track::may_enter(int index, const Box& box) const {
  if (!is_tiled()) return true;
  const auto seam = static_cast<std::size_t>(index);
  const ValueRange across{std::max(box.low.x, store_->seams[seam]), std::min(box.high.x, store_->seams[seam + 1])};
  const auto [low, high] = bounds_of(store_->height, {&across, 1});
  return !(low > box.high.y) && !(high < box.low.y);
}

const std::vector<Piece>& Track::bare_tile(int index) const {
  const auto found = store_->bare_tiles.find(index);
  if (found != store_->bare_tiles.end()) return found->second;
  if (store_->uncuttable_tiles.contains(index)) std::rethrow_exception(store_->uncuttable_tiles[index]);
  try {
    const auto seam = static_cast<std::size_t>(index);
    std::vector<Piece> pieces =
        mended(cut_curve(*store_->curve, store_->seams[seam], store_->seams[seam + 1]), CurveForm::Graph, size_);
    return store_->bare_tiles[index] = cut_for_riders(std::move(pieces));
  } catch (...) {
    store_->uncuttable_tiles[index] = std::current_exception();
    throw;
  }
}

Joint Track::joint(const Piece& before, const Piece& after) const {
  return joint_between(before, after, tolerance::typed_digits * std::max(size_, norm(before.end)));
}

const std::vector<Piece>& Track::tile(int index) const {
  const auto found = store_->tiles.find(index);
  if (found != store_->tiles.end()) return found->second;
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
  pieces.shrink_to_fit();
  store_->trees[index] = BoxTree(pieces);
  return store_->tiles[index] = std::move(pieces);
}

void Track::find_pieces(const Box& box, std::vector<PieceId>& found) const {
  for (int index = tile_at(box.low.x); index <= tile_at(box.high.x); ++index) {
    if (!may_enter(index, box)) continue;
    const std::vector<Piece>& pieces = tile(index);
    store_->trees.at(index).for_each_near(pieces, box, [&](std::size_t i) {
      found.push_back({index, static_cast<int>(i)});
    });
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
