#include "engine/core/system.h"

namespace fb {

bool System::acts(PartRef part) const {
  if (const auto changed = alterations.acting.find(part); changed != alterations.acting.end()) return changed->second;
  const bool* enabled = world.part(part).find(key::enabled);
  return enabled == nullptr || *enabled;
}

std::string list_names(const System& system, const std::vector<PartRef>& parts) {
  constexpr std::size_t most = 8;
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i == most) return text + " and " + std::to_string(parts.size() - most) + " more";
    if (i > 0) text += i + 1 == parts.size() ? " and " : ", ";
    text += system.name_of(parts[i]).empty() ? place_of(system.world, parts[i]) : system.name_of(parts[i]);
  }
  return text;
}

}  // namespace fb
