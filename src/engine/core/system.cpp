#include "engine/core/system.h"

namespace fb {

std::string list_names(const System& system, const std::vector<PartRef>& parts) {
  constexpr std::size_t most = 8;
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i == most) return text + " and " + std::to_string(parts.size() - most) + " more";
    if (i > 0) text += i + 1 == parts.size() ? " and " : ", ";
    text += system.name_of(parts[i]);
  }
  return text;
}

}  // namespace fb
