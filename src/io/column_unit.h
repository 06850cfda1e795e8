#pragma once

#include <optional>
#include <string>

#include "model/written_unit.h"

namespace fb {

/// "cm", "m/s²", "N·m", "°". `wanted` tells a gram from the g of an accelerometer. Nothing for a unit not known.
std::optional<WrittenUnit> read_unit(const std::string& text, std::optional<Dimension> wanted = std::nullopt);

/// A known unit, or one of a sensor that cannot be converted, such as "px" or "V".
bool is_unit_word(const std::string& text);

struct HeaderParts {
  std::string name;
  std::string unit;  ///< as written, known or not
  std::string run;   ///< what tells it from others of its name: "Run #1", ".1"
};

/// Takes apart "x (cm)", "x [cm] ± 0.1", "x / cm", "x in cm", "x, cm", "x_cm" and "Position (cm) Run #1".
HeaderParts split_header(const std::string& header);

}  // namespace fb
