#pragma once

#include <span>
#include <vector>

#include "engine/collision/contact.h"

namespace fb {

/// The contacts, open, that could be made while each node's centre stays in its box, leaving out those in `known`,
/// which is sorted.
/// A segment's side is the one that the body is on in `motion`.
std::vector<Contact> find_candidates(const System& system, const Motion& motion, std::span<const Box> boxes,
                                     std::span<const Contact> known);

/// Whether the system has anything that a body could run into.
bool has_obstacles(const System& system);

}  // namespace fb
