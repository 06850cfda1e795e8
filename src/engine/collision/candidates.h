#pragma once

#include <span>
#include <vector>

#include "engine/collision/contact.h"

namespace fb {

/// Whether no point of one box is within this distance of the other.
inline bool are_further_apart(const Box& a, const Box& b, double distance) {
  const Vec2 apart{std::max({a.low.x - b.high.x, b.low.x - a.high.x, 0.0}),
                   std::max({a.low.y - b.high.y, b.low.y - a.high.y, 0.0})};
  return dot(apart, apart) > distance * distance;
}

/// The contacts, open, that could be made while each node's centre stays in its box, leaving out those in `known`,
/// which is sorted.
/// A segment's side is the one that the body is on in `motion`.
std::vector<Contact> find_candidates(const System& system, const Motion& motion, std::span<const Box> boxes,
                                     std::span<const Contact> known);

/// Whether the system has anything that a body could run into.
bool has_obstacles(const System& system);

}  // namespace fb
