#pragma once

#include "engine/collision/contact_list.h"
#include "engine/observe/run_state.h"

namespace fb {

/// A bead at rest in a corner of its wire can set off along either piece. This puts it on the one along which a knock
/// sends it faster or, with no knock, along which its forces accelerate it more. `list` is that of the state's
/// contacts.
void choose_ways_out_of_corners(const System& system, std::span<const Trigger> triggers, ContactList& list,
                                RunState& state);

}  // namespace fb
