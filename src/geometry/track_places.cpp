#include "geometry/track_places.h"
#include <algorithm>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include "geometry/nearest.h"
#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// A piece from one fraction of it to another, which may be the lower.
struct Passing {
  const Piece* piece = nullptr;
  double from = 0;
  double to = 1;

  [[nodiscard]] double fraction(double share) const { return std::lerp(from, to, share); }
};

bool is_endless(const Track& track) { return std::isinf(track.bounds().high.x); }

double length_to(const Piece& piece, double fraction) {
  if (piece.shape == PieceShape::Line) return fraction * norm(piece.end - piece.start);
  if (piece.shape == PieceShape::Arc) {
    const Vec2 first = piece.start - piece.centre;
    const Vec2 last = piece.point_at(fraction) - piece.centre;
    return piece.radius * std::abs(std::atan2(cross(first, last), dot(first, last)));
  }
  const double span = fraction * (piece.to - piece.from);
  const auto pace = [&](double share) {
    return norm(piece.curve->first_derivative(piece.from + share * span, piece.switches));
  };
  return span * boost::math::quadrature::gauss_kronrod<double, 15>::integrate(pace, 0.0, 1.0, 12,
                                                                              tolerance::potential_quadrature);
}

double length_within(const Passing& passing, double share) {
  return std::abs(length_to(*passing.piece, passing.fraction(share)) - length_to(*passing.piece, passing.from));
}

/// The share at which a function that runs one way reaches zero, or the nearer end.
double share_at_zero(const Signal& function) {
  const double first = function(0);
  const double last = function(1);
  if (!(first * last < 0)) return std::abs(first) <= std::abs(last) ? 0 : 1;
  return locate_crossing([&](double share) { return first > 0 ? function(share) : -function(share); }, 0, 1, 0);
}

TrackPlace place_of(const Track& track, Vec2 point, Vec2 tangent) {
  return {point, track.runs_backward() ? -tangent : tangent, track.front() * left_of(tangent)};
}

Vec2 tangent_at(const Piece& piece, double fraction) {
  if (fraction <= 0 || fraction >= 1) return fraction <= 0 ? piece.start_tangent : piece.end_tangent;
  return piece.foot(piece.point_at(fraction), 0).tangent;
}

TrackPlace place_in(const Track& track, const Passing& passing, double share) {
  return place_of(track, passing.piece->point_at(passing.fraction(share)),
                  tangent_at(*passing.piece, passing.fraction(share)));
}

/// The pieces in the order in which they are passed. On an endless track they go from x = 0 to `reach`, which may be
/// negative.
std::vector<Passing> course_of(const Track& track, double reach, double low = -infinity, double high = infinity) {
  const Box box = is_endless(track) ? Box{{std::min(reach, 0.0), low}, {std::max(reach, 0.0), high}} : track.bounds();
  const bool goes_back = is_endless(track) ? reach < 0 : track.runs_backward();
  std::vector<Passing> course;
  for (const PieceId id : visible_pieces(track, box)) {
    const Piece& piece = track.piece(id);
    Passing passing{&piece, goes_back ? 1.0 : 0.0, goes_back ? 0.0 : 1.0};
    if (is_endless(track) && (goes_back ? piece.start.x > 0 : piece.end.x < 0)) continue;
    if (is_endless(track) && piece.start.x < 0 && piece.end.x > 0)
      passing.from = share_at_zero([&](double share) { return piece.point_at(share).x; });
    course.push_back(passing);
  }
  if (goes_back) std::ranges::reverse(course);
  return course;
}

/// Null unless the track is one straight line without end.
const Piece* endless_line(const Track& track) {
  return is_endless(track) && !track.is_tiled() ? &track.piece({}) : nullptr;
}

// A piece turns through less than a right angle, so a coordinate turns back at most once in it.
std::optional<TrackPlace> first_with(const Track& track, const std::vector<Passing>& course, double Vec2::*axis,
                                     double value) {
  for (const Passing& whole : course) {
    const Piece& piece = *whole.piece;
    const double slack = tolerance::rounding_gap * std::max(piece.magnitude(), std::abs(value));
    const double turn =
        whole.fraction(share_at_zero([&](double share) { return tangent_at(piece, whole.fraction(share)).*axis; }));
    for (const Passing& part : {Passing{&piece, whole.from, turn}, Passing{&piece, turn, whole.to}}) {
      const Signal miss = [&](double share) { return piece.point_at(part.fraction(share)).*axis - value; };
      if (std::abs(miss(0)) <= slack) return place_in(track, part, 0);
      if (std::abs(miss(1)) <= slack) return place_in(track, part, 1);
      if (miss(0) * miss(1) < 0) return place_in(track, part, share_at_zero(miss));
    }
  }
  return std::nullopt;
}

}  // namespace

double length_of(const Track& track) {
  if (is_endless(track)) return infinity;
  double sum = 0;
  for (const Passing& passing : course_of(track, 0)) sum += length_within(passing, 1);
  return sum;
}

std::optional<TrackPlace> place_along(const Track& track, double distance) {
  if (const Piece* line = endless_line(track))
    return place_of(track, line->start + distance * line->start_tangent, line->start_tangent);
  const std::vector<Passing> course = course_of(track, distance);
  const double slack = tolerance::typed_digits * std::max(std::abs(distance), track.size());
  double left = is_endless(track) ? std::abs(distance) : distance;
  if (left < -slack) return std::nullopt;
  for (const Passing& passing : course) {
    const double length = length_within(passing, 1);
    if (left <= length + (&passing == &course.back() ? slack : 0))
      return place_in(track, passing,
                      share_at_zero([&](double share) { return length_within(passing, share) - left; }));
    left -= length;
  }
  return std::nullopt;
}

std::optional<TrackPlace> place_with(const Track& track, double Vec2::*axis, double value) {
  if (const Piece* line = endless_line(track)) {
    const double distance = value == line->start.*axis ? 0 : (value - line->start.*axis) / line->start_tangent.*axis;
    return std::isfinite(distance) ? place_along(track, distance) : std::nullopt;
  }
  if (!is_endless(track) || axis == &Vec2::x) return first_with(track, course_of(track, value), axis, value);
  const double size = std::max(track.size(), std::abs(value));
  const double slack = tolerance::typed_digits * size;
  for (const double way : {1, -1}) {
    for (int doubling = 0; doubling < cap::doublings_of_a_search; ++doubling) {
      const std::vector<Passing> course =
          course_of(track, way * std::ldexp(size, doubling), value - slack, value + slack);
      if (std::optional<TrackPlace> found = first_with(track, course, axis, value)) return found;
    }
  }
  return std::nullopt;
}

std::optional<TrackPlace> place_near(const Track& track, Vec2 point, double reach) {
  const std::optional<NearestPiece> nearest = nearest_piece(track, point, reach);
  return nearest ? std::optional(place_of(track, nearest->point, nearest->tangent)) : std::nullopt;
}

std::optional<double> distance_along(const Track& track, Vec2 point, double reach) {
  const std::optional<NearestPiece> nearest = nearest_piece(track, point, reach);
  if (!nearest) return std::nullopt;
  if (const Piece* line = endless_line(track)) return dot(nearest->point - line->start, line->start_tangent);
  const double way = is_endless(track) && nearest->point.x < 0 ? -1 : 1;
  double sum = 0;
  for (const Passing& passing : course_of(track, nearest->point.x)) {
    const Piece& piece = *passing.piece;
    if (&piece != &track.piece(nearest->id)) {
      sum += length_within(passing, 1);
      continue;
    }
    const Signal ahead = [&](double share) {
      return dot(piece.point_at(passing.fraction(share)) - nearest->point, piece.end - piece.start);
    };
    return way * (sum + length_within(passing, share_at_zero(ahead)));
  }
  return std::nullopt;
}

}  // namespace fb
