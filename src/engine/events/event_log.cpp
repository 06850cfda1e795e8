#include "engine/events/event_log.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

namespace fb {
namespace {

// A body's contact with one part, whichever pieces of it are touched; or a cable.
struct Standing {
  ContactKind kind = ContactKind::Constraint;
  bool touching = false;
  bool lasting = false;
  bool stuck = false;
};

struct Relation {
  Standing before;
  Standing after;
  bool struck = false;
};

using Parties = std::pair<PartRef, PartRef>;

Parties parties_of(const System& system, const Feature& contact) {
  const PartRef part = touched_part(system, contact);
  if (contact.kind == ContactKind::Face) return std::minmax({body_ref(contact.body), part});
  return {contact.kind == ContactKind::Constraint ? part : body_ref(contact.body), part};
}

bool has_faces(const System& system, const Parties& parties) {
  return std::ranges::any_of(std::array{parties.first, parties.second}, [&](PartRef part) {
    return part.section == Section::Bodies && system.nodes[part.index].outline;
  });
}

void note_standing(const Contact& contact, Standing& standing) {
  standing.kind = contact.kind;
  standing.touching = true;
  standing.lasting = standing.lasting || contact.mode.closed;
  standing.stuck = standing.stuck || (contact.mode.closed && contact.mode.is_at_rest());
}

std::set<std::size_t> supported_bodies(const System& system, std::span<const Contact> contacts) {
  std::set<std::size_t> bodies;
  for (const Contact& contact : contacts) {
    if (!contact.mode.closed || contact.kind == ContactKind::Constraint) continue;
    bodies.insert(contact.body);
    const PartRef other = touched_part(system, contact);
    if (other.section == Section::Bodies) bodies.insert(other.index);
  }
  return bodies;
}

EventKind arrival_kind(ContactKind kind) {
  if (kind == ContactKind::Constraint) return EventKind::Taut;
  return Feature{kind}.is_with_a_track() ? EventKind::Land : EventKind::Collide;
}

}  // namespace

void log_lift_offs(const System& system, double time, std::span<const Contact> before, std::span<const Contact> after,
                   std::vector<Event>& events) {
  const auto waits = [](const Halt& halt) { return halt.event == EventKind::LiftOff; };
  if (std::ranges::none_of(system.halts, waits) && std::ranges::none_of(system.actions, waits, &Action::trigger))
    return;
  const std::set<std::size_t> still = supported_bodies(system, after);
  for (const std::size_t body : supported_bodies(system, before)) {
    if (!still.contains(body) && system.is_free(body)) events.push_back({EventKind::LiftOff, time, body_ref(body)});
  }
}

std::size_t log_events(const System& system, double time, std::span<const Contact> before,
                       std::span<const Impact> impacts, std::span<const Contact> after, std::vector<Event>& events) {
  std::size_t count = 0;
  const auto log = [&](EventKind kind, const Parties& parties, std::optional<Rebound> rebound = std::nullopt) {
    const bool is_cable = parties.first == parties.second;
    events.push_back({kind, time, parties.first, is_cable ? std::nullopt : std::optional(parties.second),
                      is_cable ? std::nullopt : rebound});
    if (kind == EventKind::Land || kind == EventKind::Collide) ++count;
  };
  std::map<Parties, Relation> relations;
  for (const Impact& impact : impacts) {
    if (impact.feature.kind == ContactKind::WireEnd) continue;
    // A flat face that lands is struck at two points, but lands once.
    const Parties parties = parties_of(system, impact.feature);
    if (std::exchange(relations[parties].struck, true) && has_faces(system, parties)) continue;
    const bool is_swapped = impact.feature.kind == ContactKind::Face && parties.first.index != impact.feature.body;
    log(arrival_kind(impact.feature.kind), is_swapped ? Parties{parties.second, parties.first} : parties,
        impact.rebound);
  }
  const auto note_if_changed = [&](const Contact& contact, std::span<const Contact> others) {
    const Contact* other = find_contact(others, contact);
    if (contact.kind != ContactKind::WireEnd && (other == nullptr || other->mode != contact.mode))
      relations.try_emplace(parties_of(system, contact));
  };
  for (const Contact& contact : before) note_if_changed(contact, after);
  for (const Contact& contact : after) note_if_changed(contact, before);
  for (const auto& [contacts, standing] : {std::pair(before, &Relation::before), std::pair(after, &Relation::after)}) {
    for (const Contact& contact : contacts) {
      const auto relation = relations.find(parties_of(system, contact));
      if (contact.kind != ContactKind::WireEnd && relation != relations.end())
        note_standing(contact, relation->second.*standing);
    }
  }
  for (const auto& [parties, relation] : relations) {
    const auto& [was, is, struck] = relation;
    const bool is_cable = parties.first == parties.second;
    // A shape that slides onto the next track has had no impact.
    const bool is_bonded = is.kind == ContactKind::Bond || is.kind == ContactKind::TrackBond;
    if (is.lasting && !struck && (is_cable ? !was.lasting : !was.touching) &&
        (is_bonded || !has_faces(system, parties)))
      log(arrival_kind(is.kind), parties);
    if (was.lasting && !is.lasting) log(is_cable ? EventKind::Slack : EventKind::Leave, parties);
    if (is.stuck && !was.stuck) log(EventKind::Stick, parties);
    if (was.stuck && is.lasting && !is.stuck) log(EventKind::Slip, parties);
  }
  return count;
}

}  // namespace fb
