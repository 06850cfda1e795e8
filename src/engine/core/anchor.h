#pragma once

#include <optional>

#include "engine/core/motion.h"
#include "engine/core/row.h"

namespace fb {

/// `a` turned by the angle of the unit vector `heading`, or by minus that.
inline Vec2 turned_to(Vec2 a, Vec2 heading) { return heading.x * a + heading.y * left_of(a); }
inline Vec2 turned_back(Vec2 a, Vec2 heading) { return heading.x * a - heading.y * left_of(a); }

/// Where a body's angle is kept: as the arc θ·radius, in the x of a node whose mass is I / radius². With a radius about
/// the size of the body, rows and tolerances can take it for one more length.
struct Turning {
  std::size_t node = 0;
  double radius = 1;

  [[nodiscard]] double angle(const Motion& motion) const { return motion.position(node).x / radius; }
  [[nodiscard]] double spin(const Motion& motion) const { return motion.velocity(node).x / radius; }
  /// (cos θ, sin θ). Every corner and pin of a body asks for it, so the latest are kept.
  [[nodiscard]] const Vec2& heading(const Motion& motion) const;
  /// For a gap that grows at normal·ω, and a slip of tangent·ω.
  [[nodiscard]] Term term(double normal, double tangent = 0) const {
    return {node, {normal / radius, 0}, {tangent / radius, 0}};
  }
};

/// A point that moves with a body, at x + R(θ)·offset. Torque comes from here alone.
struct Anchor {
  std::size_t node = 0;
  Vec2 offset;
  std::optional<Turning> turning;  ///< if the body has an angle

  [[nodiscard]] bool is_off_centre() const { return offset != Vec2{}; }
  [[nodiscard]] bool is_at(const Anchor& other) const { return node == other.node && offset == other.offset; }
  [[nodiscard]] double angle(const Motion& motion) const { return turning ? turning->angle(motion) : 0; }
  [[nodiscard]] double spin(const Motion& motion) const { return turning ? turning->spin(motion) : 0; }
  /// From the body's centre.
  [[nodiscard]] Vec2 arm(const Motion& motion) const {
    return turning && is_off_centre() ? turned_to(offset, turning->heading(motion)) : offset;
  }
  [[nodiscard]] Vec2 position(const Motion& motion) const { return motion.position(node) + arm(motion); }
  [[nodiscard]] Vec2 velocity(const Motion& motion) const {
    return turning ? motion.velocity(node) + spin(motion) * left_of(arm(motion)) : motion.velocity(node);
  }
  /// The point of the same body that is now at `point`.
  [[nodiscard]] Anchor moved_to(Vec2 point, const Motion& motion) const {
    return {node, turned(point - motion.position(node), -angle(motion)), turning};
  }

  /// Adds to a row whose gap grows at `gradient`·velocity.
  void add_to(Row& row, Vec2 gradient, const Motion& motion) const {
    row.add_term(node, gradient, {}, offset);
    if (turning) add_turning_to(row, motion);
  }

 private:
  // Out of line, so that the code for points stays small enough to be inlined.
  void add_turning_to(Row& row, const Motion& motion) const;
};

/// What a shape is drawn in that moves with a body. Its `origin` is the body's centre, when that is at `upright`.
struct BodyFrame {
  Anchor centre;
  Vec2 origin;
  double upright = 0;

  [[nodiscard]] double turn(const Motion& motion) const { return centre.angle(motion) - upright; }
  /// Of that turn.
  [[nodiscard]] Vec2 heading(const Motion& motion) const {
    return centre.turning && upright == 0 ? centre.turning->heading(motion) : turned({1, 0}, turn(motion));
  }
  [[nodiscard]] Anchor anchor_at(Vec2 point) const {
    return {centre.node, turned(point - origin, -upright), centre.turning};
  }
  [[nodiscard]] Vec2 local(Vec2 point, const Motion& motion) const {
    return origin + turned_back(point - centre.position(motion), heading(motion));
  }
};

}  // namespace fb
