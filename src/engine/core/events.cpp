#include "engine/core/events.h"

#include <array>

namespace fb {

std::string_view event_key(EventKind kind) {
  constexpr std::array keys{"land", "leave", "stick",    "slip", "collide", "slack",
                            "taut", "tip",   "lift_off", "halt", "action"};
  return keys.at(static_cast<std::size_t>(kind));
}

}  // namespace fb
