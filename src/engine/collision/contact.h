#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "engine/core/scales.h"
#include "engine/core/system.h"

namespace fb {

enum class ContactShape {
  Constraint,  ///< row `piece.index` of constraint number `other`
  Track,       ///< `body` on a piece of track number `other`
  WireEnd,     ///< a bead in a corner of wire number `other`: `side` is 1 at the piece's start, −1 at its end
  Pair,        ///< `body` against node `other`
  Segment,     ///< `body` against solid link number `other`
};

enum class FrictionMode {
  Smooth,   ///< no friction
  Stuck,    ///< friction is whatever keeps it from slipping
  AtLimit,  ///< friction is μs·N, and other constraints keep it from slipping
  Sliding,  ///< friction is μk·N
};

/// A constraint and its mode. Each has a gap that must stay at zero or, if it is one-sided, not go below.
struct Contact {
  ContactShape shape = ContactShape::Constraint;
  std::size_t body = 0;
  std::size_t other = 0;
  PieceId piece;
  double side = 1;   ///< 1 if the body is on the left of the piece or segment, −1 on the right
  double reach = 0;  ///< the distance at which they point
  Material material;
  bool two_sided = false;

  bool closed = false;
  bool loaded = false;  ///< whether it bore a force when its mode was chosen
  FrictionMode friction = FrictionMode::Smooth;
  double slip_sign = 1;       ///< along the tangent, when AtLimit or Sliding
  double press_sign = 1;      ///< of the normal force, which on a wire may be either
  double friction_share = 1;  ///< below 1 only where Coulomb's law has no solution

  [[nodiscard]] auto identity() const { return std::tuple(shape, body, other, piece); }
  [[nodiscard]] bool is_soft() const { return material.stiffness > 0; }
  [[nodiscard]] bool is_rough() const { return material.friction.at_rest > 0; }
  [[nodiscard]] bool is_saturated() const {
    return friction == FrictionMode::AtLimit || friction == FrictionMode::Sliding;
  }
};

/// A contact's geometry at one instant:
///   gap′ = Σ normal·v    gap″ = Σ normal·a + normal_bias
///   slip = Σ tangent·v   slip′ = Σ tangent·a + tangent_bias
/// A normal force N and a friction force f push each node with N·normal + f·tangent. The first term is the body's.
struct ContactRows : Row {
  double parting = 0;  ///< gap′
  double slip = 0;
  double tangent_bias = 0;
  std::array<double, 2> room{};  ///< how far the body is from running off the start and off the end
  std::array<double, 2> room_rate{};

  [[nodiscard]] double least_room() const { return std::min(room[0], room[1]); }
};

void measure(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows);

/// The lesser of k·overlap and k·overlap + damping·overlap′. A soft contact bears while it is positive.
double soft_pressure(const Contact& contact, const ContactRows& rows);

/// What counts as zero for one contact.
struct ContactTolerance {
  ContactTolerance(const Scales& scales, const Motion& motion, const ContactRows& rows);

  double gap_noise = 0;    ///< rounding error in a gap
  double touching = 0;     ///< a gap below this is closed
  double speed_noise = 0;  ///< rounding error in a speed
  double resting = 0;      ///< a bounce slower than this ends in lasting contact
};

/// One for each row of each constraint, in order.
std::vector<Contact> constraint_contacts(const System& system);
Contact track_contact(const System& system, std::size_t body, std::size_t track, PieceId piece);

/// The part that a contact's forces on its body are named after.
PartRef touched_part(const System& system, const Contact& contact);

}  // namespace fb
