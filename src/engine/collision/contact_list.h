#pragma once

#include <span>
#include <vector>

#include "engine/collision/trigger.h"
#include "engine/core/scales.h"

namespace fb {

/// Keeps the list of touching contacts true at an event: passes bodies from piece to piece, adds what they have come to
/// touch, and drops what they have left.
class ContactList {
 public:
  ContactList(const System& system, const Scales& scales, Motion& motion, std::vector<Contact>& contacts,
              std::span<const Trigger> triggers)
      : system_(system), scales_(scales), motion_(motion), contacts_(contacts), triggers_(triggers) {}

  /// Before impacts. A bead that turns a corner keeps its speed.
  void update(std::span<const Contact> candidates);
  /// Adds a contact, unless it is better that the one on the other face of a thin beam stays.
  void add_on_one_face(const Contact& contact);
  /// After impacts: drops the contacts whose bodies are running off their ends.
  void drop_departing();
  /// Drops open contacts that are no longer touching.
  void drop_parted();
  /// Keeps every bead that is in a corner from running past it.
  void add_stops_in_corners();
  /// Moves a bead in a corner to the other piece.
  void cross_corner(const Contact& stop);

 private:
  [[nodiscard]] std::optional<Toward> departure(const Contact& contact) const;
  /// The piece that stands in a point's way at the end of the one that it touches, if it is in such a corner.
  [[nodiscard]] std::optional<PieceId> wall_at(const Contact& contact) const;
  [[nodiscard]] bool joins_in(const Contact& candidate) const;
  void pass_along_links(const Contact& contact, std::vector<Contact>& added) const;
  /// False if the bead has run off its wire.
  bool pass_along_wire(Contact& contact, std::vector<Contact>& added);
  /// The end of its piece, if a bead is in a sharp corner there.
  [[nodiscard]] std::optional<Toward> corner_at(const Contact& bead) const;
  [[nodiscard]] bool is_at_rest(const Contact& bead) const;
  void pass_along_surface(Contact& contact, std::vector<Contact>& added) const;
  void merge_twins();

  const System& system_;
  const Scales& scales_;
  Motion& motion_;
  std::vector<Contact>& contacts_;
  std::span<const Trigger> triggers_;
};

}  // namespace fb
