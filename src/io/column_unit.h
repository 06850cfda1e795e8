#pragma once

#include <optional>
#include <string>

#include "model/units.h"

namespace fb {

struct ColumnUnit {
  double in_si = 1;
  Dimension dimension;  ///< angles count as pure numbers

  /// What a value in this unit is multiplied by in a world with these units.
  [[nodiscard]] double factor(UnitSystem units) const;
};

/// "cm", "m/s²", "N·m", "°". `wanted` tells a gram from the g of an accelerometer. Nothing for a unit not known.
std::optional<ColumnUnit> read_unit(const std::string& text, std::optional<Dimension> wanted = std::nullopt);

struct NameAndUnit {
  std::string name;
  std::string unit;
};

/// Takes apart "x (cm)", "x [cm]", "x / cm", "x in cm", "x, cm" and "x_cm".
NameAndUnit split_header(const std::string& header);

}  // namespace fb
