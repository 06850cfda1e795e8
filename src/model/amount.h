#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "model/value.h"
#include "model/written_unit.h"

namespace fb {

/// A text that is only a number and a unit, such as "72 km/h" or "3×10^8 m/s". It may be a formula too.
struct Amount {
  std::string number;
  std::string symbol;
  WrittenUnit unit;

  /// "72 [km/h]", which is a formula with one meaning.
  [[nodiscard]] std::string bracketed() const {
    return (number.find('/') == std::string::npos ? number : "(" + number + ")") + " [" + symbol + "]";
  }
};

/// Nothing for "30°" and "30 deg", which mean the same as formulas.
std::optional<Amount> amount_in(std::string_view text);

/// Whether it is a number, or arithmetic on numbers, with no name, unit or degree sign.
bool is_bare(const Scalar& scalar);

/// The unit that a formula's name "[cm]" or "in[cm]" stands for. Nothing for any other name; throws InputError for a
/// unit that is not known.
std::optional<WrittenUnit> bracketed_unit(const std::string& name);
/// "cm" for those names.
std::string symbol_in_brackets(const std::string& name);

}  // namespace fb
