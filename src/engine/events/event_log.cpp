#include "engine/events/event_log.h"

#include <algorithm>
#include <map>

namespace fb {
namespace {

// A body's contact with one part, whichever pieces of it are touched; or a cable.
struct Standing {
  ContactShape shape = ContactShape::Constraint;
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

Parties parties_of(const System& system, const Contact& contact) {
  const PartRef part = touched_part(system, contact);
  return {contact.shape == ContactShape::Constraint ? part : body_ref(contact.body), part};
}

void note_standing(const Contact& contact, Standing& standing) {
  standing.shape = contact.shape;
  standing.touching = true;
  standing.lasting = standing.lasting || contact.closed;
  standing.stuck =
      standing.stuck ||
      (contact.closed && (contact.friction == FrictionMode::Stuck || contact.friction == FrictionMode::AtLimit));
}

EventKind arrival_kind(ContactShape shape) {
  if (shape == ContactShape::Constraint) return EventKind::Taut;
  return shape == ContactShape::Track ? EventKind::Land : EventKind::Collide;
}

}  // namespace

std::string_view event_key(EventKind kind) {
  constexpr std::array keys{"land", "leave", "stick", "slip", "collide", "slack", "taut", "halt"};
  return keys.at(static_cast<std::size_t>(kind));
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
    if (impact.contact.shape == ContactShape::WireEnd) continue;
    relations[parties_of(system, impact.contact)].struck = true;
    log(arrival_kind(impact.contact.shape), parties_of(system, impact.contact), impact.rebound);
  }
  for (const auto& [contacts, standing] : {std::pair(before, &Relation::before), std::pair(after, &Relation::after)}) {
    for (const Contact& contact : contacts) {
      if (contact.shape != ContactShape::WireEnd)
        note_standing(contact, relations[parties_of(system, contact)].*standing);
    }
  }
  for (const auto& [parties, relation] : relations) {
    const auto& [was, is, struck] = relation;
    const bool is_cable = parties.first == parties.second;
    if (is.lasting && !struck && (is_cable ? !was.lasting : !was.touching)) log(arrival_kind(is.shape), parties);
    if (was.lasting && !is.lasting) log(is_cable ? EventKind::Slack : EventKind::Leave, parties);
    if (is.stuck && !was.stuck) log(EventKind::Stick, parties);
    if (was.stuck && is.lasting && !is.stuck) log(EventKind::Slip, parties);
  }
  return count;
}

}  // namespace fb
