#include "engine/collision/contact.h"

#include <algorithm>

namespace fb {

std::vector<Contact> constraint_contacts(const System& system) {
  std::vector<Contact> contacts;
  for (std::size_t index = 0; index < system.constraints.size(); ++index) {
    int row = 0;
    for (const RowLaw& law : system.constraints[index].rows) {
      const bool two_sided = law.sides == Sides::Both;
      contacts.push_back({{.other = index, .piece = {0, row++}},
                          {{.restitution = law.restitution}, two_sided},
                          {.closed = two_sided}});
    }
  }
  return contacts;
}

Contact track_contact(const System& system, std::size_t body, std::size_t track, PieceId piece) {
  const Surface& surface = system.surfaces[track];
  const double reach = surface.is_wire ? 0 : system.nodes[body].radius;
  Contact contact{{ContactKind::Track, body, track, piece, surface.track.front(), reach},
                  {surface.material, surface.is_wire},
                  {.closed = surface.is_wire}};
  contact.law.friction = system.nodes[body].friction.value_or(surface.material.friction);
  return contact;
}

void sort_contacts(std::span<Contact> contacts) {
  if (!std::ranges::is_sorted(contacts, {}, &Contact::identity)) std::ranges::sort(contacts, {}, &Contact::identity);
}

const Contact* find_contact(std::span<const Contact> sorted, const Feature& feature) {
  const auto found = std::ranges::lower_bound(sorted, feature.identity(), {}, &Contact::identity);
  return found != sorted.end() && found->identity() == feature.identity() ? &*found : nullptr;
}

PartRef touched_part(const System& system, const Feature& feature) {
  switch (feature.kind) {
    case ContactKind::Constraint: return system.constraints[feature.other].part;
    case ContactKind::Track:
    case ContactKind::WireEnd: return {Section::Tracks, feature.other};
    case ContactKind::Segment: return system.solids[feature.other].part;
    case ContactKind::Pair: break;
  }
  if (system.body_contact && feature.other < system.body_count()) return body_ref(feature.other);
  return system.solids[system.nodes[feature.other].solids.front()].part;
}

}  // namespace fb
