#pragma once

#include <utility>
#include <vector>

#include "elements/system_builder.h"
#include "model/fields.h"

// What the files of forces/ and constraints/ share.
namespace fb {

/// A force's own fields, between its name and the fields that say when it acts.
inline std::vector<Field> force_fields(const std::vector<Field>& own) {
  return field::join({
      {field::name()},
      own,
      {
          field::number(key::from, "From", "It acts from this time on.", dimension::time, Bounds::Any),
          field::number(key::until, "Until", "It stops acting at this time.", dimension::time, Bounds::Any),
          field::flag(key::enabled, "On", "", true),
      },
  });
}

inline Field body_field() {
  return field::required(field::of_type(FieldType::Body, key::body, "On", "The body that it acts on."));
}

inline Field between_field() {
  return field::required(
      field::of_type(FieldType::Pair, key::between, "Between", "Two bodies or fixed points.", dimension::length));
}

inline std::vector<Field> solid_fields() {
  return {
      field::flag(key::solid, "Solid", "With collisions on, other bodies hit it.", false),
      field::number(key::contact_restitution, "Contact restitution", "If empty, the world's.", dimension::none,
                    Bounds::ZeroToOne),
      field::number(key::contact_damping, "Contact damping", "If empty, the world's.", dimension::damping,
                    Bounds::NotNegative),
      field::number(key::contact_friction, "Contact friction", "If empty, the world's.", dimension::none,
                    Bounds::NotNegative),
  };
}

/// The line between two nodes.
struct Span {
  std::size_t first = 0;
  std::size_t second = 0;

  static Span read(PartReader& reader) {
    const std::vector<std::size_t> ends = reader.ends(key::between);
    return {ends[0], ends[1]};
  }
  /// From the second to the first.
  [[nodiscard]] Vec2 apart(const Motion& motion) const { return motion.position(first) - motion.position(second); }
  [[nodiscard]] Vec2 parting(const Motion& motion) const { return motion.velocity(first) - motion.velocity(second); }
  [[nodiscard]] LinkState link(const Motion& motion, LinkShape shape, double tension) const {
    return {.shape = shape,
            .points = {motion.position(first), motion.position(second)},
            .length = norm(apart(motion)),
            .tension = tension};
  }
};

}  // namespace fb
