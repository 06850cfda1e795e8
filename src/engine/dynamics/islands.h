#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/collision/shape_pairs.h"
#include "engine/solver/island.h"

// Between a list of contacts and the solver's islands, whose points hold their places in that list.
namespace fb {

ContactPoint point_of(const System& system, std::span<const Contact> contacts, std::size_t index, const Motion& motion);

Buffer<Island> closed_islands(const System& system, std::span<const Contact> contacts, const Motion& motion);

/// The same as making them afresh, for islands that were made from this list of contacts in other modes or another
/// motion, or are none. It is quicker if the same contacts are still closed.
void renew_closed_islands(const System& system, std::span<const Contact> contacts, const Motion& motion,
                          Buffer<Island>& islands);

void measure(std::span<const Contact> contacts, const Motion& motion, Island& island);

/// The links, tracks and bodies that an island touches, each once.
std::vector<PartRef> parts_in(std::span<const Contact> contacts, const Island& island);

/// Whether, in its last solve, a point that friction locks was being driven by a prescribed body, or by links that
/// swing through dead centre.
bool is_wedged(const Island& island);
/// Throws the RunFailure for an island whose rigid contacts leave no motion possible.
[[noreturn]] void fail_as_crushed(std::span<const Contact> contacts, const Island& island);

}  // namespace fb
