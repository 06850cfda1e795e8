#include "engine/events/grace.h"

#include "engine/collision/shape_pairs.h"

namespace fb {
namespace {

// A bounce also leaves a contact as it found it, but is no disagreement.
bool is_overruled(const System& system, const StepEnd& end, const RunState& before, const Contact& contact) {
  const Trigger* trigger = trigger_of(end.triggers, contact);
  const Contact* was = trigger != nullptr ? find_contact(before.modes.contacts, contact) : nullptr;
  if (was == nullptr || trigger->limit == Limit::Start || trigger->limit == Limit::Finish) return false;
  if (end.elapsed == was->grace) return true;
  const ContactRows rows = measured(system, *was, before.motion);
  const ContactTolerance tolerance(before.scales, before.motion, rows);
  return was->mode == contact.mode && std::abs(rows.parting) <= tolerance.resting && rows.gap <= tolerance.touching;
}

}  // namespace

void update_graces(const System& system, const StepEnd& end, const RunState& before, RunState& after) {
  const double least = tolerance::stalled_step * before.memory.first_length;
  bool has_grown = false;
  for (Contact& contact : after.modes.contacts) {
    if (!is_overruled(system, end, before, contact)) continue;
    contact.grace = std::max(2 * contact.grace, least);
    has_grown = true;
  }
  for (Contact& contact : after.modes.contacts) {
    if (!has_grown && contact.grace > 0 &&
        (end.elapsed > contact.grace || trigger_of(end.triggers, contact) != nullptr))
      contact.grace = contact.grace > least ? contact.grace / 4 : 0;
  }
}

}  // namespace fb
