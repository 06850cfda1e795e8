#include "document/track_edits.h"

#include <QtMath>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "document/follow_parameters.h"
#include "document/round_numbers.h"
#include "document/stroke_pieces.h"
#include "formula/expression.h"
#include "formula/text.h"
#include "model/amount.h"
#include "model/edits.h"

namespace fb {
namespace {

constexpr double straight_angle = std::numbers::pi;
constexpr std::size_t most_measured_segments = 8;
constexpr double angle_slack = 1e-9;

/// A direction is a level one, plus or minus a slope.
struct Slope {
  explicit Slope(double direction)
      : level(std::round(direction / straight_angle * (1 - angle_slack)) * straight_angle),
        sign(direction < level - angle_slack ? -1 : 1),
        size(std::abs(direction - level)) {}

  [[nodiscard]] Scalar direction_for(const Scalar& slope) const {
    const auto* text = std::get_if<std::string>(&slope);
    if (text == nullptr) return as_typed(level + sign * std::get<double>(slope), dimension::angle);
    const std::string term = is_valid_name(*text) ? *text : "(" + *text + ")";
    if (level == 0) return sign < 0 ? "-" + term : term;
    return std::get<std::string>(as_typed(level, dimension::angle)) + (sign < 0 ? " - " : " + ") + term;
  }

  double level;
  double sign;
  double size;
};

Vec2 joint_at(std::span<const LaidSegment> segments, std::size_t joint) {
  return joint < segments.size() ? segments[joint].start : segments.back().end();
}

/// Where the direction at the start of a segment is written.
std::optional<Scalar>& starting_direction(Segments& segments, std::size_t index) {
  return !segments[index].angle && index > 0 && segments[index - 1].to ? segments[index - 1].to : segments[index].angle;
}

std::optional<Scalar>& number_of(Segments& segments, const TrackDimension& dimension) {
  if (dimension.measure == TrackMeasure::Slope) return starting_direction(segments, dimension.segment);
  return dimension.measure == TrackMeasure::Length ? segments[dimension.segment].length
                                                   : segments[dimension.segment].radius;
}

std::string formula_of(const Scalar& scalar) {
  const auto* text = std::get_if<std::string>(&scalar);
  if (text == nullptr) return exact_text(std::get<double>(scalar));
  const std::optional<Amount> amount = amount_in(*text);
  return amount ? amount->bracketed() : *text;
}

/// Of a slope and an upright side that are a wedge, the upright one.
std::optional<std::size_t> back_of_wedge(std::span<const LaidSegment> laid) {
  if (laid.size() != 2 || laid[0].is_arc() || laid[1].is_arc() ||
      std::abs(laid[0].start.y - laid[1].end().y) > 1e-9 * laid[0].size)
    return std::nullopt;
  for (const std::size_t side : {0U, 1U}) {
    if (std::abs(std::cos(laid[side].from)) < angle_slack) return side;
  }
  return std::nullopt;
}

double length_before(std::span<const LaidSegment> laid, std::size_t joint) {
  double length = 0;
  for (const LaidSegment& each : laid.first(joint))
    length += each.size * (each.is_arc() ? std::abs(each.to - each.from) : 1);
  return length;
}

std::size_t origin_of(const World& world, const Part& track) {
  return static_cast<std::size_t>(ParameterValues(world).evaluate(track, track_key::origin_after));
}

template <class Shift>
void shift_bodies(World& world, std::size_t track, const Shift& shifted) {
  for (Part& body : world.bodies) {
    const auto* along = std::get_if<double>(body.find(placing_key::along));
    if (along == nullptr || body.get(placing_key::on) != world.tracks[track].name() || shifted(*along) == *along)
      continue;
    body.set(placing_key::along, without_rounding_error(shifted(*along)));
  }
}

/// Corners become segments first. A wedge stays closed, and a body keeps its distance from the origin.
template <class Change>
void change_segments(World& world, std::size_t track, const Change& change) {
  const std::vector<LaidSegment> before = segments_of(world, track);
  Part& part = world.tracks[track];
  if (!part.has(track_key::segments)) write_segments(part, before, lowest_joint(before));
  Segments segments = part.get(track_key::segments);
  const Segments given = segments;
  change(segments);
  if (const std::optional<std::size_t> back = back_of_wedge(before); back && segments[*back] == given[*back]) {
    const Segment& slope = segments[1 - *back];
    const std::string height =
        "(" + formula_of(slope.length.value_or(0.0)) + ") abs(sin(" + formula_of(slope.angle.value_or(0.0)) + "))";
    const bool has_names = !names_in(parse_formula(height)).empty();
    segments[*back].length =
        has_names ? Scalar(height) : Scalar(ParameterValues(world).evaluate(height, dimension::length));
  }
  part.set(track_key::segments, segments);
  const std::size_t origin = origin_of(world, part);
  const double growth = length_before(segments_of(world, track), origin) - length_before(before, origin);
  shift_bodies(world, track, [&](double along) {
    return std::abs(growth) < 1e-12 * before[0].size ? along : std::max(0.0, along + growth);
  });
  keep_bodies_on(world, track);
}

double rounded_size(double size, double step) { return step > 0 ? std::max(step, snap_to(size, step)) : size; }

double direction_near(Vec2 vector, double reference, double step) {
  const double angle = unwrapped_near(std::atan2(vector.y, vector.x), reference);
  return step > 0 ? rounded_direction(angle) : angle;
}

void move_arc_handle(World& world, std::size_t track, std::size_t handle, Vec2 place, double step) {
  using namespace track_key;
  const LaidSegment arc = segments_of(world, track).front();
  Part& part = world.tracks[track];
  const Vec2 spoke = place - arc.centre();
  if (handle == 2 || !part.has(arc_from)) {
    part.set(arc_radius, dragged_to(world, part.get(arc_radius), rounded_size(norm(spoke), step), dimension::length));
  } else {
    const Key<Scalar> key = handle == 0 ? arc_from : arc_to;
    part.set(key,
             dragged_to(world, part.get(key), direction_near(spoke, ParameterValues(world).evaluate(part, key), step),
                        dimension::angle));
  }
  keep_bodies_on(world, track);
}

}  // namespace

double rounded_direction(double angle) {
  const double degrees = qRadiansToDegrees(angle);
  for (const auto& [step, pull] : {std::pair{90.0, 6.0}, std::pair{15.0, 3.0}}) {
    if (std::abs(snap_to(degrees, step) - degrees) <= pull) return qDegreesToRadians(snap_to(degrees, step));
  }
  return qDegreesToRadians(std::round(degrees));
}

std::size_t lowest_joint(std::span<const LaidSegment> segments) {
  std::size_t lowest = 0;
  for (std::size_t joint = 1; joint <= segments.size(); ++joint) {
    if (joint_at(segments, joint).y < joint_at(segments, lowest).y - 1e-9 * segments[joint - 1].size) lowest = joint;
  }
  // A wedge turns about its foot.
  return back_of_wedge(segments) == 0U ? 2 : lowest;
}

void write_segments(Part& track, std::span<const LaidSegment> segments, std::size_t origin) {
  Segments written;
  for (const LaidSegment& each : segments) {
    Segment segment;
    (each.is_arc() ? segment.radius : segment.length) = without_rounding_error(each.size);
    if (written.empty() || segments[written.size() - 1].to != each.from)
      segment.angle = as_typed(each.from, dimension::angle);
    if (each.is_arc()) segment.to = as_typed(each.to, dimension::angle);
    written.push_back(segment);
  }
  const Vec2 held = joint_at(segments, origin);
  const double grain = round_down(1e-13 * (segments.front().size + norm(held)));
  track.set(track_key::segments, written)
      .set(track_key::origin, {snap_to(held.x, grain), snap_to(held.y, grain)})
      .reset(track_key::points.name);
  if (origin > 0) track.set(track_key::origin_after, static_cast<double>(origin));
}

std::vector<LaidSegment> segments_of(const World& world, std::size_t track) {
  using namespace track_key;
  const Part& part = world.tracks.at(track);
  const ParameterValues values(world);
  if (part.has(segments)) return laid_segments(values, part);
  if (part.has(arc_radius)) {
    const double first = values.evaluate(part, arc_from);
    const double sweep = part.has(arc_to) ? values.evaluate(part, arc_to) - first : 2 * straight_angle;
    const double from = first + std::copysign(straight_angle / 2, sweep);
    const double radius = values.evaluate(part, arc_radius);
    return {{values.evaluate(part, arc_center) + turned({radius, 0}, first), from, from + sweep, radius}};
  }
  const Points corners = part.get(points);
  const auto is_plain = [](const Point& point) { return is_bare(point.x) && is_bare(point.y); };
  if (corners.size() < 2 || corners.size() > most_measured_segments + 1 || corners.front() == corners.back() ||
      part.get(spline) || part.has(fillet) || !std::ranges::all_of(corners, is_plain))
    return {};
  std::vector<LaidSegment> laid;
  for (std::size_t index = 1; index < corners.size(); ++index) {
    const Vec2 start = values.evaluate(corners[index - 1], dimension::length);
    const Vec2 side = values.evaluate(corners[index], dimension::length) - start;
    const double direction = unwrapped_near(std::atan2(side.y, side.x), laid.empty() ? 0 : laid.back().to);
    if (side != Vec2{}) laid.push_back({start, direction, direction, norm(side)});
  }
  return laid;
}

std::vector<TrackDimension> dimensions_of(const World& world, std::size_t track) {
  const std::vector<LaidSegment> laid = segments_of(world, track);
  const Part& part = world.tracks[track];
  if (laid.size() > most_measured_segments || part.has(track_key::carrier)) return {};
  Segments written = part.get(track_key::segments);
  written.resize(
      laid.size(),
      {.radius = part.has(track_key::arc_radius) ? std::optional(part.get(track_key::arc_radius)) : std::nullopt});
  std::vector<TrackDimension> dimensions;
  const double front = part.get(track_key::flip) ? -1 : 1;
  for (std::size_t index = 0; index < laid.size(); ++index) {
    const LaidSegment& each = laid[index];
    const auto add = [&](TrackMeasure measure, double value, double fraction, double side) {
      TrackDimension dimension{measure,
                               index,
                               value,
                               {},
                               each.point_at(fraction),
                               side * left_of(turned({1, 0}, std::lerp(each.from, each.to, fraction)))};
      dimension.parameter = lone_parameter(world, number_of(written, dimension).value_or(0.0));
      if (std::abs(ParameterValues(world).find(dimension.parameter).value_or(infinity) - value) > angle_slack * value)
        dimension.parameter.clear();
      dimensions.push_back(dimension);
    };
    if (each.is_arc()) {
      add(TrackMeasure::Radius, each.size, 0.4, -each.turn());
      continue;
    }
    const Slope slope(each.from);
    const bool is_square = std::abs(std::sin(2 * slope.size)) < angle_slack;
    if (laid.size() == 1 || !is_square ||
        !lone_parameter(world, starting_direction(written, index).value_or(0.0)).empty())
      add(TrackMeasure::Slope, slope.size, std::sin(each.from) < 0 ? 0.75 : 0.25, -front);
    if (back_of_wedge(laid) != index) add(TrackMeasure::Length, each.size, std::sin(each.from) < 0 ? 0.4 : 0.6, -front);
  }
  return dimensions;
}

void set_dimension(World& world, std::size_t track, const TrackDimension& dimension, const Scalar& value) {
  const bool is_slope = dimension.measure == TrackMeasure::Slope;
  const double number = ParameterValues(world).evaluate(value, is_slope ? dimension::angle : dimension::length);
  const auto* text = std::get_if<std::string>(&value);
  const bool is_number = text == nullptr || amount_in(*text) || names_in(parse_formula(*text)).empty();
  const bool moves_slider = is_number && !dimension.parameter.empty();
  if (world.tracks[track].has(track_key::arc_radius)) {
    if (moves_slider) give_value(world, dimension.parameter, number, 12);
    if (!moves_slider) world.tracks[track].set(track_key::arc_radius, value);
    return keep_bodies_on(world, track);
  }
  const Slope slope(segments_of(world, track).at(dimension.segment).from);
  change_segments(world, track, [&](Segments& segments) {
    if (moves_slider) return give_value(world, dimension.parameter, number, 12);
    number_of(segments, dimension) = is_slope ? slope.direction_for(is_number ? Scalar(number) : value) : value;
  });
}

std::vector<Vec2> track_handles(const World& world, std::size_t track) {
  if (world.tracks.at(track).has(track_key::points)) return {};
  const std::vector<LaidSegment> laid = segments_of(world, track);
  std::vector<Vec2> handles;
  for (std::size_t joint = 0; !laid.empty() && joint <= laid.size(); ++joint) handles.push_back(joint_at(laid, joint));
  for (const LaidSegment& each : laid) {
    if (each.is_arc()) handles.push_back(each.point_at(0.5));
  }
  return handles;
}

// The end of a segment that is nearer the origin stays where it is.
void move_track_handle(World& world, std::size_t track, std::size_t handle, Vec2 place, double step) {
  if (world.tracks[track].has(track_key::arc_radius)) return move_arc_handle(world, track, handle, place, step);
  const std::vector<LaidSegment> laid = segments_of(world, track);
  const std::size_t origin = origin_of(world, world.tracks[track]);
  if (handle == origin) {
    world.tracks[track].set(track_key::origin,
                            step > 0 ? Point{snap_to(place.x, step), snap_to(place.y, step)} : to_point(place));
    return;
  }
  std::vector<std::size_t> owners;
  for (std::size_t joint = 0; joint <= laid.size(); ++joint) owners.push_back(joint > origin ? joint - 1 : joint);
  for (std::size_t index = 0; index < laid.size(); ++index) {
    if (laid[index].is_arc()) owners.push_back(index);
  }
  const std::size_t index = owners.at(handle);
  const LaidSegment& each = laid[index];
  const bool is_ahead = index >= origin;
  const Vec2 reach = place - (is_ahead ? each.start : each.end());
  change_segments(world, track, [&](Segments& segments) {
    const auto drag = [&](std::optional<Scalar>& number, double value, Dimension unit) {
      number = dragged_to(world, number.value_or(0.0), value, unit);
    };
    if (!each.is_arc()) {
      drag(segments[index].length, rounded_size(norm(reach), step), dimension::length);
      drag(starting_direction(segments, index), direction_near(is_ahead ? reach : -reach, each.from, step),
           dimension::angle);
    } else if (handle > laid.size()) {
      // The circle through the place that touches the track at the end that stays has r = |d|² / (2 d·n).
      const double inward = dot(reach, each.turn() * left_of(turned({1, 0}, is_ahead ? each.from : each.to)));
      if (inward > 0)
        drag(segments[index].radius, rounded_size(dot(reach, reach) / (2 * inward), step), dimension::length);
    } else {
      drag(is_ahead ? segments[index].to : starting_direction(segments, index),
           direction_near(each.turn() * left_of(place - each.centre()), is_ahead ? each.to : each.from, step),
           dimension::angle);
    }
  });
}

void keep_bodies_on(World& world, std::size_t track) {
  const std::vector<LaidSegment> laid = segments_of(world, track);
  if (!laid.empty())
    shift_bodies(world, track,
                 [length = length_before(laid, laid.size())](double along) { return std::min(along, length); });
}

}  // namespace fb
