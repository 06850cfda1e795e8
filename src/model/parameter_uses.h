#pragma once

#include <map>
#include <string>
#include <vector>
#include "model/dimensions.h"
#include "model/world.h"

namespace fb {

/// What the places that use each parameter show about its dimension.
class ParameterUses {
 public:
  /// Knows nothing.
  ParameterUses() = default;
  explicit ParameterUses(const World& world);

  /// All that some use needs it to be.
  [[nodiscard]] std::vector<Dimension> demanded_of(const std::string& name) const;
  /// That on which the surest uses agree.
  [[nodiscard]] Wanted likely_dimension(const std::string& name) const;
  /// Whether some use leaves no doubt.
  [[nodiscard]] bool is_sure_of(const std::string& name) const;

 private:
  void search(const World& world, const ParameterUses& earlier);

  std::map<std::string, std::vector<Demand>> demands_;
};

}  // namespace fb
