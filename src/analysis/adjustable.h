#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/world.h"

namespace fb {

/// A number of a world that can be varied: a parameter, or one number in a field of a part.
struct Adjustable {
  /// "theta", "g", "A.mass", "A.velocity.x", "ramp.friction.kinetic", or for the second end "S.between.2.x".
  std::string name;
  std::string unit;              ///< of its value; angles are in "rad"
  std::optional<double> value;   ///< nothing for an empty field
  std::optional<PartRef> part;   ///< nothing for a parameter
  const Field* field = nullptr;  ///< null for a parameter
  std::size_t item = 0;          ///< in a list of ends or points
  Scalar Point::*axis = nullptr;

  double unit_size = 1;  ///< of a parameter's own unit, in which its bare numbers are

  /// A plain number is in the world's units.
  void set(World& world, const Scalar& number) const;
  /// What the number would be if this were typed for it. Throws InputError, also for a unit of the wrong kind.
  [[nodiscard]] double value_of(const World& world, const Scalar& typed) const;
};

/// The parameters, then the fields of each part, then the world's own.
std::vector<Adjustable> adjustables(const World& world);

/// Throws InputError if there is none of that name.
Adjustable find_adjustable(const World& world, const std::string& name);

/// Gives a new value, as typed, to a parameter or to anything else that can be varied. Throws InputError.
void set_adjustable(World& world, const std::string& name, const Scalar& value);

/// A number and the range in which it is varied.
struct VariedRange {
  Adjustable what;
  double low = 0;
  double high = 1;
};

/// Throws InputError if a range is empty or a number is varied twice.
void check_ranges(const std::vector<VariedRange>& ranges);

/// A copy of the world with each of `varied` at its value.
World adjusted(World world, const std::vector<VariedRange>& varied, const std::vector<double>& values);

}  // namespace fb
