#pragma once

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

/// Where a link is attached: the name of a body, or a fixed point.
using End = std::variant<std::string, Point>;

using Ends = std::vector<End>;
using Points = std::vector<Point>;
using Texts = std::vector<std::string>;

/// What a field holds. FieldType says which alternative each kind of field uses.
using Value = std::variant<bool, Scalar, Point, std::string, Ends, Points, Texts>;

}  // namespace fb
