#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "engine/solver/contact_point.h"

namespace fb {

/// What touches what.
enum class ContactKind {
  Constraint,  ///< row `piece.index` of constraint number `other`
  Track,       ///< `body` on a piece of track number `other`
  WireEnd,     ///< a bead in a corner of wire number `other`: `side` is 1 at the piece's start, −1 at its end
  Pair,        ///< `body` against node `other`
  Segment,     ///< `body` against solid link number `other`
};

/// The geometry of a contact, which names it for as long as it lasts.
struct Feature {
  ContactKind kind = ContactKind::Constraint;
  std::size_t body = 0;
  std::size_t other = 0;
  PieceId piece;
  double side = 1;   ///< 1 if the body is on the left of the piece or segment, −1 on the right
  double reach = 0;  ///< the distance at which they touch

  [[nodiscard]] auto identity() const { return std::tuple(kind, body, other, piece); }
  [[nodiscard]] bool joins_bodies() const { return kind == ContactKind::Pair || kind == ContactKind::Segment; }
};

/// Geometry, a law and a mode. Each has a gap that must stay at zero or, if it is one-sided, not go below.
struct Contact : Feature {
  ContactLaw law;
  ContactMode mode;
  double load = 0;   ///< its normal force when its mode was last chosen
  double grace = 0;  ///< how long into a step its mode holds, whatever its margins; see update_graces
};

/// One for each row of each constraint, in order.
std::vector<Contact> constraint_contacts(const System& system);
Contact track_contact(const System& system, std::size_t body, std::size_t track, PieceId piece);

/// Lists of contacts are kept in the order of their identities, which puts the constraints first.
void sort_contacts(std::span<Contact> contacts);
/// Null if the list has none.
const Contact* find_contact(std::span<const Contact> sorted, const Feature& feature);

/// The part that a contact's forces on its body are named after.
PartRef touched_part(const System& system, const Feature& feature);

}  // namespace fb
