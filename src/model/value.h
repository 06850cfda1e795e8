#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace fb {

/// A number as the user gave it: plain, or a formula of the parameters.
using Scalar = std::variant<double, std::string>;

/// Two scalars: a position, a vector or a range.
struct Point {
  Scalar x = 0.0;
  Scalar y = 0.0;
  friend bool operator==(const Point&, const Point&) = default;
};

enum class Turn { Anticlockwise, Clockwise };

/// A rope goes round a body, and does not slip.
struct Rim {
  std::string body;
  Turn turn = Turn::Anticlockwise;
  std::optional<Scalar> radius;  ///< if it is not the body's own
  friend bool operator==(const Rim&, const Rim&) = default;
};

/// Where a link is attached: the name of a body or of a mark ("beam.tip"), a fixed point, or a rim.
using End = std::variant<std::string, Point, Rim>;

/// A named point of a body, from its centre of mass and in its own frame.
struct Mark {
  std::string name;
  Point offset;
  friend bool operator==(const Mark&, const Mark&) = default;
};

/// How two bodies, or a body and a track, differ from the rest where they touch.
struct PairRule {
  std::string first;
  std::string second;
  std::optional<Scalar> restitution;
  std::optional<Scalar> static_friction;
  std::optional<Scalar> kinetic_friction;
  bool sticks = false;
  bool collides = true;
  friend bool operator==(const PairRule&, const PairRule&) = default;
};

/// What an action gives a parameter, or a body's vx, vy or omega.
struct Assignment {
  std::string target;
  std::string formula;  ///< of quantities
  friend bool operator==(const Assignment&, const Assignment&) = default;
};

/// One stretch of a track: a line, which has a `length`, or an arc, which has a `radius` and turns `to` a direction.
struct Segment {
  std::optional<Scalar> length;
  std::optional<Scalar> radius;
  std::optional<Scalar> angle;  ///< the direction in which it starts; if absent, that in which the one before ends
  std::optional<Scalar> to;

  friend bool operator==(const Segment&, const Segment&) = default;
};

using Segments = std::vector<Segment>;
using Assignments = std::vector<Assignment>;
using Marks = std::vector<Mark>;
using PairRules = std::vector<PairRule>;
using Ends = std::vector<End>;
using Points = std::vector<Point>;
using Texts = std::vector<std::string>;

/// What a field holds. FieldType says which alternative each kind of field uses.
using Value =
    std::variant<bool, Scalar, Point, std::string, Ends, Points, Texts, Marks, PairRules, Assignments, Segments>;

/// The body in "beam" or "beam.tip".
inline std::string body_in(const std::string& name) { return name.substr(0, name.find('.')); }

/// Empty for a fixed point.
inline std::string body_at(const End& end) {
  if (const auto* rim = std::get_if<Rim>(&end)) return rim->body;
  const auto* name = std::get_if<std::string>(&end);
  return name != nullptr ? body_in(*name) : "";
}

/// Calls `visit` on each number in a value, which may be const.
template <class AnyValue, class Visit>
void for_each_scalar(AnyValue& value, const Visit& visit) {
  const auto visit_point = [&](auto& point) {
    visit(point.x);
    visit(point.y);
  };
  const auto visit_if_given = [&](auto& scalar) {
    if (scalar) visit(*scalar);
  };
  if (auto* scalar = std::get_if<Scalar>(&value)) visit(*scalar);
  if (auto* point = std::get_if<Point>(&value)) visit_point(*point);
  if (auto* points = std::get_if<Points>(&value)) {
    for (auto& point : *points) visit_point(point);
  }
  if (auto* marks = std::get_if<Marks>(&value)) {
    for (auto& mark : *marks) visit_point(mark.offset);
  }
  if (auto* ends = std::get_if<Ends>(&value)) {
    for (auto& end : *ends) {
      if (auto* point = std::get_if<Point>(&end)) visit_point(*point);
      if (auto* rim = std::get_if<Rim>(&end)) visit_if_given(rim->radius);
    }
  }
  if (auto* segments = std::get_if<Segments>(&value)) {
    for (auto& segment : *segments) {
      for (auto* scalar : {&segment.length, &segment.radius, &segment.angle, &segment.to}) visit_if_given(*scalar);
    }
  }
  if (auto* rules = std::get_if<PairRules>(&value)) {
    for (auto& rule : *rules) {
      for (auto* scalar : {&rule.restitution, &rule.static_friction, &rule.kinetic_friction}) visit_if_given(*scalar);
    }
  }
}

}  // namespace fb
