#pragma once

#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "engine/solver/contact_point.h"

namespace fb {

/// What touches what.
enum class ContactKind {
  Constraint,  ///< row `piece.index` of constraint number `other`
  Track,       ///< probe `probe` of `body` on a piece of track number `other`
  WireEnd,     ///< a bead in a corner of wire number `other`: `side` is 1 at the piece's start, −1 at its end
  Pair,        ///< a round `body` against the node `other`: see touched_point
  Segment,     ///< a probe of `body` against solid link number `other`
  Face,        ///< a probe of `body` on a piece of the outline of the body `other`
  Edge,        ///< piece `probe` of the outline of `body` on a corner or a bump of track number `other`
  Tip,         ///< the same on the node `other`, where a solid link ends
  Bond,        ///< row `piece.index` of what holds `body` to the body `other`, to which it has stuck
  TrackBond,   ///< the same for track number `other`
};

/// The geometry of a contact, which names it for as long as it lasts.
struct Feature {
  ContactKind kind = ContactKind::Constraint;
  std::size_t body = 0;
  std::size_t other = 0;
  PieceId piece;
  double side = 1;   ///< 1 if the body is on the left of the piece or segment, −1 on the right
  double reach = 0;  ///< the distance at which they touch
  std::size_t probe = 0;

  /// Its kind and its two parts make one number, which settles nearly every comparison.
  [[nodiscard]] BOOST_FORCEINLINE auto identity() const {
    const std::uint64_t parties = (static_cast<std::uint64_t>(kind) << 30 | body) << 30 | other;
    return std::tuple(parties, probe, piece);
  }
  [[nodiscard]] bool joins_bodies() const {
    return kind == ContactKind::Pair || kind == ContactKind::Segment || kind == ContactKind::Face ||
           kind == ContactKind::Tip;
  }
  /// Whether it can pass from one piece of a track or an outline to the next.
  [[nodiscard]] bool is_on_pieces() const { return kind == ContactKind::Track || kind == ContactKind::Face; }
  [[nodiscard]] bool is_with_a_track() const {
    return kind == ContactKind::Track || kind == ContactKind::WireEnd || kind == ContactKind::Edge ||
           kind == ContactKind::TrackBond;
  }
};

/// Geometry, a law and a mode. Each has a gap that must stay at zero or, if it is one-sided, not go below.
struct Contact : Feature {
  ContactLaw law;
  ContactMode mode;
  double load = 0;   ///< its normal force when its mode was last chosen
  double grace = 0;  ///< how long into a step its mode holds, whatever its margins; see update_graces
  std::shared_ptr<const Constraint> bond;
};

/// One for each row of each constraint, in order.
std::vector<Contact> constraint_contacts(const System& system);
Contact track_contact(const System& system, std::size_t body, std::size_t track, PieceId piece, std::size_t probe = 0);
/// The same contact on another piece, and not yet in any mode.
Contact on_piece(const Contact& contact, PieceId piece);
/// Between two bodies. Nothing if they do not collide.
std::optional<ContactLaw> law_between(const System& system, std::size_t first, std::size_t second);

/// That of a contact which was made in an earlier system of the run. Nothing if the two no longer touch each other.
std::optional<ContactLaw> present_law(const System& system, const Contact& contact);
/// The first row of the bond that a contact between things that stick makes.
Feature bond_feature(const Feature& feature);

/// What a Pair or a Tip has for its `piece` if it touches an end of a solid link that is not the middle of a round
/// body.
PieceId end_of_link(std::size_t solid, Toward end);
/// The point of `other` that a Pair or a Tip touches: such an end, or else its middle.
Anchor touched_point(const System& system, const Feature& feature);

/// The track or the outline that a contact's `piece` belongs to.
const Surface& surface_of(const System& system, const Feature& feature);
/// That of a body which is not round.
const Surface& outline_of(const System& system, std::size_t body);

/// Lists of contacts are kept in the order of their identities, which puts the constraints first.
void sort_contacts(std::span<Contact> contacts);
/// Null if the list has none.
const Contact* find_contact(std::span<const Contact> sorted, const Feature& feature);

/// The part that a contact's forces on its body are named after.
PartRef touched_part(const System& system, const Feature& feature);

}  // namespace fb
