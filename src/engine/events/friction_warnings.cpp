#include "engine/events/friction_warnings.h"

#include <algorithm>

#include "engine/collision/contact_tolerance.h"
#include "engine/collision/shape_pairs.h"

namespace fb {
namespace {

bool is_only_static(const ContactLaw& law) {
  return law.friction.lacks_kinetic && law.friction.kinetic == 0 && law.is_rough();
}

std::string only_static_warning(const System& system, const Contact& contact) {
  return "Only static friction is given " +
         (contact.is_with_a_track() ? "on " + system.name_of(touched_part(system, contact)) : "between bodies") +
         ", so what slips there has no friction at all. Give a kinetic coefficient too, or 0 if that is meant.";
}

// Whether the world says what friction there is to be between the two, if only none.
bool has_friction_given(const System& system, const Contact& contact) {
  const PairException* exception = system.exception_for(body_ref(contact.body), touched_part(system, contact));
  return contact.law.is_rough() || system.world.settings.has(settings_key::collision_friction) ||
         (exception != nullptr && exception->friction);
}

}  // namespace

void warn_of_idle_friction(const System& system, std::span<const Contact> contacts,
                           std::vector<std::string>& warnings) {
  std::vector<bool> may_meet_a_track(system.nodes.size());
  for (const Surface& surface : system.surfaces) {
    for (const std::size_t body : surface.bodies) may_meet_a_track[body] = true;
  }
  std::vector<bool> is_on_a_track(system.nodes.size());
  std::vector<bool> is_on_a_smooth_body(system.nodes.size());
  for (const Contact& contact : contacts) {
    if (contact.is_with_a_track()) is_on_a_track[contact.body] = true;
    if (!contact.joins_bodies() || has_friction_given(system, contact)) continue;
    is_on_a_smooth_body[contact.body] = true;
    if (contact.kind != ContactKind::Segment) is_on_a_smooth_body[contact.other] = true;
  }
  std::vector<PartRef> idle;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (system.nodes[body].friction.value_or(Friction{}).at_rest > 0 && !is_on_a_track[body] &&
        (!may_meet_a_track[body] || is_on_a_smooth_body[body]))
      idle.push_back(body_ref(body));
  }
  if (idle.empty()) return;
  warnings.push_back("The friction of " + list_names(system, idle) +
                     " acts only on tracks. For friction between bodies, give it to the world's collisions.");
}

void warn_of_free_slides(const System& system, const RunState& state, std::vector<std::string>& warnings) {
  for (const Contact& contact : state.modes.contacts) {
    if (is_only_static(contact.law) && contact.mode.closed && contact.mode.friction == FrictionMode::Sliding)
      warnings.push_back(only_static_warning(system, contact));
  }
}

void warn_of_free_slips(const System& system, std::span<const Impact> impacts, const RunState& state,
                        std::vector<std::string>& warnings) {
  if (std::ranges::none_of(state.modes.contacts, is_only_static, &Contact::law)) return;
  for (const Impact& impact : impacts) {
    const Contact* contact = find_contact(state.modes.contacts, impact.feature);
    if (contact == nullptr || !is_only_static(contact->law)) continue;
    const ContactRows rows = measured(system, *contact, state.motion);
    if (std::abs(rows.slip) > ContactTolerance(state.scales, state.motion, rows).resting)
      warnings.push_back(only_static_warning(system, *contact));
  }
}

}  // namespace fb
