#pragma once

#include "engine/collision/contact_tolerance.h"
#include "engine/collision/trigger.h"
#include "engine/dynamics/islands.h"

namespace fb {

/// How far a limit is, and the rounding error in that.
struct Margin {
  double value = infinity;
  double noise = 0;
};

/// For a closed point of an island that has been solved for accelerations, in the order of `closed_limits`.
std::array<Margin, closed_limits.size()> margins_of(std::span<const Contact> contacts, const Island& island,
                                                    const ContactPoint& point, const ContactTolerance& tolerance);
/// Appends those of every point of every island, in order.
void add_all_margins(std::span<const Contact> contacts, std::span<const Island> islands, const Scales& scales,
                     const Motion& motion, Buffer<Margin>& margins);
inline bool has_limits(const Contact& contact) {
  return contact.mode.closed && (contact.kind != ContactKind::Constraint || !contact.law.two_sided);
}
/// Nothing if it takes the forces to know. A sliding contact, say, stops when its own slip does.
std::optional<double> margin_of_motion(Limit limit, const Contact& contact, const ContactRows& rows);

Trigger trigger_at(Limit limit, std::span<const Contact> contacts, const Island& island, const ContactPoint& point);

}  // namespace fb
