#pragma once

#include "engine/collision/contact.h"

namespace fb {

/// Such a contact has no ends to run off, and its gap does not depend on any angle.
inline bool is_between_centred_discs(const System& system, const Feature& feature) {
  return feature.kind == ContactKind::Pair && feature.piece.index == 0 &&
         feature.reach > system.nodes[feature.body].radius && !system.nodes[feature.body].shows_its_angle &&
         !system.nodes[feature.other].shows_its_angle;
}

/// Works out a contact's rows, by the entry for its kind in the table of shape pairs.
void measure(const System& system, const Contact& contact, const Motion& motion, ContactRows& rows);
[[nodiscard]] ContactRows measured(const System& system, const Contact& contact, const Motion& motion);

/// Where the two touch.
Vec2 place_of_contact(const System& system, const Contact& contact, const ContactRows& rows, const Motion& motion);

/// The lesser of k·overlap and k·overlap + damping·overlap′. A soft contact bears while it is positive.
double soft_pressure(const ContactLaw& law, const ContactRows& rows);
/// ½ k·overlap², summed over the soft contacts.
double soft_energy(const System& system, std::span<const Contact> contacts, const Motion& motion);

}  // namespace fb
