#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "model/units.h"
#include "model/value.h"

namespace fb {

/// The lists of a world, and its two single parts.
enum class Section {
  Bodies,
  Forces,
  Constraints,
  Tracks,
  Halts,
  Actions,
  Graphs,
  Annotations,
  Questions,
  Settings,
  View
};

enum class FieldType {
  Flag,       ///< bool
  Switch,     ///< bool: whether an object such as "collisions" is present. Its members are "collisions.model" and so on
  Number,     ///< Scalar
  Vector,     ///< Point. If it has members, such as "position.on", they stand in its place
  Range,      ///< Point: from x to y
  Text,       ///< string
  Name,       ///< string: the part's own name
  Color,      ///< string: "#rrggbb"
  Choice,     ///< string: one of `choices`
  Formula,    ///< string, of `locals` and the parameters
  Quantity,   ///< string: a formula of quantities
  Condition,  ///< string: a comparison of quantities
  Body,       ///< string: the name of a body or, where a force acts, of a mark
  Subject,    ///< string: the name of a body or a cable
  Track,      ///< string: the name of a track
  Quantities,      ///< Texts: formulas of quantities
  Bodies,          ///< Texts: names of bodies
  Elements,        ///< Texts: names of forces and constraints
  Parameters,      ///< Texts: names of parameters
  OneEnd,          ///< Ends: exactly one
  Pair,            ///< Ends: exactly two
  Route,           ///< Ends: two or more
  Polyline,        ///< Points: two or more
  MarkList,        ///< Marks
  PairList,        ///< PairRules
  AssignmentList,  ///< Assignments
  SegmentList,     ///< Segments
};

/// Whether its texts are formulas of quantities.
constexpr bool holds_quantities(FieldType type) {
  return type == FieldType::Quantity || type == FieldType::Condition || type == FieldType::Quantities ||
         type == FieldType::AssignmentList;
}
constexpr bool holds_formulas(FieldType type) { return type == FieldType::Formula || holds_quantities(type); }

/// "collisions" for "collisions.model"; empty for a key that is no member of another.
constexpr std::string_view owner_of(std::string_view key) {
  const std::size_t dot = key.find('.');
  return dot == std::string_view::npos ? std::string_view() : key.substr(0, dot);
}

/// The numbers that a field accepts. All must be finite.
enum class Bounds { Any, Positive, NotNegative, ZeroToOne, Count };

/// Whether a part can do without a field that has no fallback.
enum class Need { Optional, Required };

struct Field {
  std::string_view key;  ///< as in the file; "friction.static" is "static" inside the object "friction"
  FieldType type = FieldType::Number;
  std::string_view label;
  std::string_view help;
  Dimension unit;
  Bounds bounds = Bounds::Any;
  std::optional<Value> fallback;  ///< the value when the field is absent, if that is a constant
  Need need = Need::Optional;
  std::vector<std::string_view> choices;
  std::vector<std::string_view> locals;
  std::vector<std::string_view> variables;  ///< of a Number: it may be a formula of these, unless they are parameters
  int since = 1;                            ///< the version of the format that has it
};

/// All that files, validation and inspector forms know about one kind of part.
struct Descriptor {
  Section section = Section::Bodies;
  std::string_view key;  ///< "body", "track", or the "type" of a force, constraint or graph
  std::string_view label;
  std::string_view help;
  std::vector<Field> fields;
  int since = 1;

  /// The field with this key, or null.
  [[nodiscard]] const Field* field(std::string_view field_key) const;
};

/// The key of a field that holds a T.
template <class T>
struct Key {
  std::string_view name;
};

}  // namespace fb
