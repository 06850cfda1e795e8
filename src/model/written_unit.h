#pragma once

#include <optional>
#include <string>

#include "model/units.h"

namespace fb {

/// What a unit such as "km/h" stands for.
struct WrittenUnit {
  double in_si = 1;
  Dimension dimension;  ///< angles count as pure numbers
  int angles = 0;       ///< their power
  bool has_hertz = false;

  [[nodiscard]] Dimension with_angles() const { return dimension * Dimension{.angle = angles}; }

  /// What a value in this unit is multiplied by in a world with these units.
  [[nodiscard]] double factor(UnitSystem units) const;
};

/// The g of an accelerometer.
inline constexpr WrittenUnit one_gravity{9.80665, dimension::acceleration};

/// In a formula a symbol is spelt exactly, and takes any SI prefix. The header of a table may be in any letter case.
enum class UnitStyle { Formula, Header };

/// "cm", "m/s²", "N·m", "cm s-1", "°". Nothing for a unit that is not known.
std::optional<WrittenUnit> parse_unit(std::string text, UnitStyle style = UnitStyle::Formula);

}  // namespace fb
