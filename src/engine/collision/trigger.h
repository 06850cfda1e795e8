#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/collision/contact.h"

namespace fb {

/// The ways in which a contact's mode can come to an end.
enum class Limit {
  Pressure,  ///< the normal force reaches zero
  Friction,  ///< sticking gives way or sliding stops; for a WireEnd, the bead is drawn round the corner
  Start,     ///< the body runs off the start
  Finish,    ///< or off the end
  Gap,       ///< an open contact closes
};
inline constexpr std::array closed_limits{Limit::Pressure, Limit::Friction, Limit::Start, Limit::Finish};

/// A limit that has been reached. The contact is in the mode that lies beyond it.
struct Trigger {
  Limit limit = Limit::Gap;
  Contact contact;
  bool is_dead = false;  ///< it does not bounce: it was joined, or its hop was too low to tell from rounding error
};

/// Null if the contact has none.
inline const Trigger* trigger_of(std::span<const Trigger> triggers, const Feature& feature) {
  const auto found = std::ranges::find(triggers, feature.identity(),
                                       [](const Trigger& trigger) { return trigger.contact.identity(); });
  return found == triggers.end() ? nullptr : &*found;
}

}  // namespace fb
