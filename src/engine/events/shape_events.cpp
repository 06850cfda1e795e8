#include "engine/events/shape_events.h"

#include <algorithm>
#include <map>

#include "engine/collision/contact_tolerance.h"
#include "engine/core/coupling.h"

namespace fb {
namespace {

std::vector<Contact> bond_for(const System& system, const Feature& first_row, const Motion& motion) {
  std::optional<Anchor> other;
  if (first_row.kind == ContactKind::Bond) other = system.centre_of(first_row.other);
  if (first_row.kind == ContactKind::TrackBond && system.surfaces[first_row.other].frame)
    other = system.surfaces[first_row.other].frame.value_or(BodyFrame{}).centre;
  const auto bond =
      std::make_shared<const Coupling>(weld_between(system, system.centre_of(first_row.body), other, motion));
  std::vector<Contact> rows(bond->rows().size(), {first_row, {{}, true}, {.closed = true}, 0, 0, bond});
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row].piece.index = static_cast<int>(row);
  return rows;
}

/// Where something holds up a body.
struct Support {
  Vec2 normal;
  Vec2 arm;
  PartRef by;
};

std::map<std::size_t, std::vector<Support>> supports_in(const System& system, std::span<const Contact> contacts,
                                                        const Motion& motion) {
  std::map<std::size_t, std::vector<Support>> by_body;
  ContactRows rows;
  for (const Contact& contact : contacts) {
    if (!contact.mode.closed || contact.law.two_sided || contact.kind == ContactKind::Constraint) continue;
    measure(system, contact, motion, rows);
    for (const Term& term : rows.terms) {
      if (!system.nodes[term.node].outline || !system.is_free(term.node)) continue;
      by_body[term.node].push_back(
          {term.normal, term.arm, term.node == contact.body ? touched_part(system, contact) : body_ref(contact.body)});
    }
  }
  return by_body;
}

// Null if no two of them face the same way from different places.
const Support* flat_among(const std::vector<Support>& supports, double size) {
  const auto found = std::ranges::find_if(supports, [&](const Support& one) {
    return std::ranges::any_of(supports, [&](const Support& other) {
      return norm(one.normal - other.normal) < tolerance::flush_edge &&
             norm(one.arm - other.arm) > tolerance::flush_edge * size;
    });
  });
  return found != supports.end() ? &*found : nullptr;
}

// Push at every point, and let the rows push back. What they do not cancel point by point is a stress that moves
// nothing. These are the parts that it passes a net force between.
std::vector<PartRef> parts_under_hidden_stress(const System& system, std::span<const Contact> contacts, Island& island,
                                               std::vector<Vec2>& u) {
  std::ranges::fill(u, Vec2{});
  std::vector<ContactForce> tried;
  for (ContactPoint& point : island.points) {
    const auto scatter = static_cast<double>(tried.size() + 1);
    point.rows.normal_bias = point.rows.tangent_bias = 0;
    tried.push_back(
        {point.normal_row ? std::sin(scatter * scatter) : 0, point.stick_row ? std::cos(scatter * scatter) : 0});
    point.push(system, tried.back(), u);
  }
  island.solve(u, Pushes::GeometryOnly);
  std::map<std::pair<PartRef, PartRef>, Vec2> net;
  for (std::size_t i = 0; i < tried.size(); ++i) {
    const ContactPoint& point = island.points[i];
    const Contact& contact = contacts[point.index];
    if (contact.kind == ContactKind::Constraint) continue;
    const Term& own = point.rows.terms.front();
    const Vec2 stress = (tried[i].normal + point.force.normal) * own.normal +
                        (point.stick_row ? tried[i].friction + point.force.friction : 0) * own.tangent;
    const PartRef other = touched_part(system, contact);
    net[std::minmax({body_ref(contact.body), other})] += body_ref(contact.body) < other ? stress : -stress;
  }
  std::vector<PartRef> parts;
  for (const auto& [parties, force] : net) {
    for (const PartRef part : {parties.first, parties.second}) {
      if (norm(force) > tolerance::culprit_share && std::ranges::count(parts, part) == 0) parts.push_back(part);
    }
  }
  return parts;
}

}  // namespace

void bond_what_sticks(const System& system, RunState& state) {
  std::vector<Contact>& contacts = state.modes.contacts;
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    if (!contacts[index].law.sticks) continue;
    const ContactRows rows = measured(system, contacts[index], state.motion);
    if (rows.parting > ContactTolerance(state.scales, state.motion, rows).resting) continue;
    const Feature bond = bond_feature(contacts[index]);
    std::erase_if(contacts, [&](const Contact& contact) {
      return contact.law.sticks && bond_feature(contact).identity() == bond.identity();
    });
    std::ranges::copy(bond_for(system, bond, state.motion), std::back_inserter(contacts));
    sort_contacts(contacts);
    return bond_what_sticks(system, state);
  }
}

void round_corners(const System& system, std::span<const Contact> before, RunState& state) {
  for (const Contact& met : state.modes.contacts) {
    if (met.kind != ContactKind::Track || met.law.two_sided || met.law.is_soft()) continue;
    const std::optional<Turning>& turning = system.nodes[met.body].turning;
    if ((turning && system.is_free(turning->node)) || system.surfaces[met.other].frame) continue;
    const ContactRows rows = measured(system, met, state.motion);
    if (rows.parting >= -ContactTolerance(state.scales, state.motion, rows).resting) continue;
    const bool rides_into_it = std::ranges::any_of(before, [&](const Contact& ridden) {
      return ridden.kind == ContactKind::Track && ridden.body == met.body && ridden.mode.closed &&
             ridden.identity() != met.identity() &&
             dot(measured(system, ridden, state.motion).terms.front().normal, rows.terms.front().normal) >
                 tolerance::flush_edge;
    });
    Vec2& velocity = state.motion.velocity(met.body);
    if (rides_into_it) velocity = std::copysign(norm(velocity), rows.slip) * rows.terms.front().tangent;
  }
}

void log_tipping(const System& system, std::span<const Contact> before, const RunState& after,
                 std::vector<Event>& events) {
  const auto now = supports_in(system, after.modes.contacts, after.motion);
  for (const auto& [body, supports] : supports_in(system, before, after.motion)) {
    const double size = system.nodes[body].reach;
    const Support* flat = flat_among(supports, size);
    const auto left = now.find(body);
    if (flat == nullptr || left == now.end() || flat_among(left->second, size) != nullptr) continue;
    const auto still = std::ranges::find_if(
        left->second, [&](const Support& each) { return norm(each.normal - flat->normal) < tolerance::flush_edge; });
    if (still != left->second.end() && system.is_free(system.nodes[body].turning.value_or(Turning{}).node))
      events.push_back({EventKind::Tip, after.motion.time, body_ref(body),
                        still->by.section == Section::Bodies ? std::nullopt : std::optional(still->by)});
  }
}

void warn_if_indeterminate(const System& system, RunState& state, std::vector<std::string>& warnings) {
  if (state.is_known_indeterminate) return;
  std::vector<Vec2> u(state.motion.size());
  for (Island& island : closed_islands(system, state.modes.contacts, state.motion)) {
    if (std::ranges::none_of(island.free_nodes(),
                             [&](std::size_t node) { return system.nodes[node].outline.has_value(); }))
      continue;
    for (ContactPoint& point : island.points) {
      if (point.mode.is_at_rest()) point.mode.friction = FrictionMode::Stuck;
    }
    island.judge_rank();
    if (!island.rows().has_dependent_rows()) continue;
    const std::vector<PartRef> parts = parts_under_hidden_stress(system, state.modes.contacts, island, u);
    if (parts.empty()) continue;
    state.is_known_indeterminate = true;
    warnings.push_back("The forces between " + list_names(system, parts) +
                       " are not unique for rigid bodies: the set with the least squared forces is shown.");
    return;
  }
}

}  // namespace fb
