#include "engine/events/alteration.h"
#include "engine/collision/contact_tolerance.h"
#include "formula/text.h"

namespace fb {
namespace {

bool is_newly_joined(const System& old, const System& system, PartRef part) {
  return !old.acts(part) && system.acts(part);
}

// A formula may have more switches or fewer with other parameters. Those that remember something are a force's own, and
// stay as many.
std::vector<double> switches_in(const System& old, const System& system, const std::vector<double>& held) {
  std::vector<double> switches(system.switch_count, std::numeric_limits<double>::quiet_NaN());
  for (std::size_t force = 0; force < system.world.forces.size(); ++force) {
    const SwitchRange was = old.forces[force].switches;
    const SwitchRange is = system.forces[force].switches;
    if (was.count == is.count && !is_newly_joined(old, system, {Section::Forces, force}))
      std::ranges::copy(was.of(held), is.of(switches).begin());
  }
  return switches;
}

std::vector<Contact> contacts_in(const System& system, const std::vector<Contact>& held) {
  std::vector<Contact> contacts = constraint_contacts(system);
  for (Contact& row : contacts) {
    const Contact* was = find_contact(held, row);
    if (was != nullptr) row = {row, row.law, was->mode, was->load, was->grace};
  }
  for (Contact contact : held) {
    const std::optional<ContactLaw> law =
        contact.kind != ContactKind::Constraint ? present_law(system, contact) : std::nullopt;
    if (!law) continue;
    contact.law = *law;
    if (!law->is_rough()) contact.mode.friction = FrictionMode::Smooth;
    contacts.push_back(contact);
  }
  return contacts;
}

// Nothing is moved to make it fit.
void check_fit(const System& system, const RunState& state, const Contact& row) {
  const ContactRows rows = measured(system, row, state.motion);
  const double breach = row.law.two_sided ? std::abs(rows.gap) : -rows.gap;
  if (breach <= ContactTolerance(state.scales, state.motion, rows).gap_of(tolerance::jump)) return;
  throw InputError(system.name_of(touched_part(system, row)) + " does not fit where its ends are now: it is out by " +
                   rounded_text(breach) + " " + unit_text(dimension::length, system.world.units()) +
                   ". A weld, or a rod or cable with no length, takes them as they are.");
}

}  // namespace

std::vector<Trigger> alter_system(const System& old, Alterations alterations, RunState& state) {
  Motion& motion = state.motion;
  alterations.time = motion.time;
  for (const std::size_t body : old.burning) {
    for (const Burn& burn : old.nodes[body].burns) alterations.burnt[burn.source] = burn.spent_at(motion.time);
  }
  const std::shared_ptr<const System> altered = old.altered(std::move(alterations));
  const System& system = *altered;
  for (std::size_t node = system.body_count(); node < motion.size(); ++node) {
    const PartRef owner = system.nodes[node].owner;
    if (owner.section == Section::Forces ||
        (owner.section == Section::Constraints && is_newly_joined(old, system, owner)))
      motion.position(node) = system.start.position(node);
  }
  state.modes.switches = switches_in(old, system, state.modes.switches);
  state.modes.contacts = contacts_in(system, state.modes.contacts);
  state.memory.coarseness.clear();
  choose_switches(system, motion, state.modes.switches);
  place_prescribed(system, state.modes, motion);
  std::vector<Trigger> caught;
  for (const Contact& row : std::span(state.modes.contacts).first(system.constraint_row_count())) {
    if (!is_newly_joined(old, system, touched_part(system, row))) continue;
    check_fit(system, state, row);
    const ContactRows rows = measured(system, row, motion);
    if (!row.law.two_sided && rows.gap <= ContactTolerance(state.scales, motion, rows).touching)
      caught.push_back({Limit::Gap, row, true});
  }
  state.system = altered;
  return caught;
}

}  // namespace fb
