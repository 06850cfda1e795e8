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

/// A constraint's own fields, between its name and whether it holds from the start.
inline std::vector<Field> constraint_fields(const std::vector<Field>& own) {
  return field::join(
      {{field::name()},
       own,
       field::since_version_2({field::flag(key::enabled, "On", "If off, an action can join it.", true)})});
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

inline Field base_field() {
  return field::of_type(FieldType::Body, key::base, "Base", "The body that takes the reaction. If empty, the ground.");
}

/// The line between two anchors.
struct Span {
  Anchor first;
  Anchor second;

  static Span read(PartReader& reader) {
    const std::vector<Anchor> ends = reader.anchors(key::between);
    return {ends[0], ends[1]};
  }
  /// From the second to the first.
  [[nodiscard]] Vec2 apart(const Motion& motion) const { return first.position(motion) - second.position(motion); }
  [[nodiscard]] Vec2 parting(const Motion& motion) const { return first.velocity(motion) - second.velocity(motion); }
  [[nodiscard]] LinkState link(const Motion& motion, LinkShape shape, double tension) const {
    return {.shape = shape,
            .points = {first.position(motion), second.position(motion)},
            .length = norm(apart(motion)),
            .tension = tension};
  }
};

/// A body that turns on its base, or on the ground.
struct Axle {
  Anchor body;
  std::optional<Anchor> base;

  static Axle read(const PartReader& reader) {
    Axle axle{reader.turning_body(key::body)};
    if (reader.part().has(key::base)) axle.base = reader.anchor(key::base);
    if (axle.base && axle.base->node == axle.body.node) throw InputError("It is the body itself.").within("base");
    return axle;
  }
  [[nodiscard]] double angle(const Motion& motion) const {
    return body.angle(motion) - (base ? base->angle(motion) : 0);
  }
  [[nodiscard]] double spin(const Motion& motion) const { return body.spin(motion) - (base ? base->spin(motion) : 0); }
  [[nodiscard]] LinkState link(const Motion& motion, LinkShape shape) const {
    return {.shape = shape, .points = {body.position(motion), body.position(motion)}};
  }
};

}  // namespace fb
