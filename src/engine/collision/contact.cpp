#include "engine/collision/contact.h"

#include <algorithm>

namespace fb {
namespace {

void make_exception(const PairException* exception, ContactLaw& law) {
  if (exception == nullptr) return;
  law.friction = exception->friction.value_or(law.friction);
  law.restitution = exception->restitution.value_or(law.restitution);
  law.friction_varies = law.friction_varies && !exception->friction;
  law.restitution_varies = law.restitution_varies && !exception->restitution;
  law.sticks = exception->sticks;
  if (law.sticks) law.stiffness = 0;
}

// The inverse of end_of_link.
const Solid& link_ending_at(const System& system, PieceId end) {
  return system.solids[static_cast<std::size_t>((end.index - 1) / 2)];
}

}  // namespace

std::vector<Contact> constraint_contacts(const System& system) {
  std::vector<Contact> contacts;
  contacts.reserve(system.constraint_row_count());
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

Contact track_contact(const System& system, std::size_t body, std::size_t track, PieceId piece, std::size_t probe) {
  const Surface& surface = system.surfaces[track];
  const double reach = surface.is_wire ? 0 : system.nodes[body].radius;
  Contact contact{{ContactKind::Track, body, track, piece, surface.track.front(), reach, probe},
                  {surface.material, surface.is_wire},
                  {.closed = surface.is_wire}};
  contact.law.friction = system.nodes[body].friction.value_or(surface.material.friction);
  if (const VaryingMaterial* varying = surface.varying.get()) {
    contact.law.varying = varying;
    contact.law.friction_varies = !system.nodes[body].friction && (varying->at_rest || varying->kinetic);
    contact.law.restitution_varies = varying->restitution.has_value();
  }
  make_exception(system.exception_for(body_ref(body), {Section::Tracks, track}), contact.law);
  return contact;
}

Contact on_piece(const Contact& contact, PieceId piece) {
  Contact next{contact, contact.law, {.closed = contact.law.two_sided}};
  next.piece = piece;
  return next;
}

std::optional<ContactLaw> law_between(const System& system, std::size_t first, std::size_t second) {
  const PairException* exception = system.exception_for(body_ref(first), body_ref(second));
  if (!system.body_contact || (exception != nullptr && !exception->collides)) return std::nullopt;
  ContactLaw law{*system.body_contact};
  make_exception(exception, law);
  return law;
}

std::optional<ContactLaw> present_law(const System& system, const Contact& contact) {
  const auto law_of = [](const Solid& solid) {
    return solid.is_there ? std::optional(ContactLaw{solid.material}) : std::nullopt;
  };
  if (contact.kind == ContactKind::Track || contact.kind == ContactKind::Edge)
    return track_contact(system, contact.body, contact.other, contact.piece).law;
  if (contact.kind == ContactKind::Segment) return law_of(system.solids[contact.other]);
  if (!contact.joins_bodies()) return contact.law;
  if (contact.kind == ContactKind::Face) return law_between(system, contact.body, contact.other);
  if (contact.piece.index > 0) return law_of(link_ending_at(system, contact.piece));
  const Particle& other = system.nodes[contact.other];
  if (!other.solids.empty() && (other.radius == 0 || !system.body_contact))
    return law_of(system.solids[other.solids.front()]);
  return contact.other < system.body_count() ? law_between(system, contact.body, contact.other) : std::nullopt;
}

Feature bond_feature(const Feature& feature) {
  if (feature.is_with_a_track()) return {ContactKind::TrackBond, feature.body, feature.other};
  return {ContactKind::Bond, std::min(feature.body, feature.other), std::max(feature.body, feature.other)};
}

PieceId end_of_link(std::size_t solid, Toward end) {
  return {0, 2 * static_cast<int>(solid) + (end == Toward::Start ? 1 : 2)};
}

Anchor touched_point(const System& system, const Feature& feature) {
  if (feature.piece.index == 0) return system.probe_of(feature.other, 0);
  const Solid& solid = link_ending_at(system, feature.piece);
  return feature.piece.index % 2 == 1 ? solid.from : solid.to;
}

const Surface& outline_of(const System& system, std::size_t body) {
  return system.outlines[system.nodes[body].outline.value_or(0)];
}

const Surface& surface_of(const System& system, const Feature& feature) {
  return feature.kind == ContactKind::Face ? outline_of(system, feature.other) : system.surfaces[feature.other];
}

void sort_contacts(std::span<Contact> contacts) {
  if (!std::ranges::is_sorted(contacts, {}, &Contact::identity)) std::ranges::sort(contacts, {}, &Contact::identity);
}

const Contact* find_contact(std::span<const Contact> sorted, const Feature& feature) {
  const auto found = std::ranges::partition_point(
      sorted, [wanted = feature.identity()](const Contact& contact) { return contact.identity() < wanted; });
  return found != sorted.end() && found->identity() == feature.identity() ? &*found : nullptr;
}

PartRef touched_part(const System& system, const Feature& feature) {
  switch (feature.kind) {
    case ContactKind::Constraint: return system.constraints[feature.other].part;
    case ContactKind::Track:
    case ContactKind::Edge:
    case ContactKind::TrackBond:
    case ContactKind::WireEnd: return {Section::Tracks, feature.other};
    case ContactKind::Segment: return system.solids[feature.other].part;
    case ContactKind::Face:
    case ContactKind::Bond: return body_ref(feature.other);
    case ContactKind::Tip:
    case ContactKind::Pair: break;
  }
  if (feature.piece.index > 0) return link_ending_at(system, feature.piece).part;
  if (system.body_contact && feature.other < system.body_count()) return body_ref(feature.other);
  return system.solids[system.nodes[feature.other].solids.front()].part;
}

}  // namespace fb
