#pragma once

#include <functional>
#include <string>
#include "formula/expression.h"
#include "model/units.h"

namespace fb {

// The dimensions of formulas whose names are not yet bound.

/// What is known of the dimension of a name.
struct NameDimension {
  Wanted dimension;
  bool is_declared = false;  ///< by a unit that the user wrote. Only formulas that have one are checked
  bool has_hertz = false;
};
using NameDimensions = std::function<NameDimension(const std::string& name)>;

/// A number is pure as a factor, but as a term it takes the dimension of the other. Nothing if the formula does not
/// settle it.
Wanted dimension_of(const Expression& formula, const NameDimensions& names);

/// Throws InputError, giving both dimensions, if a unit in the formula is at odds with the rest of it or with `wanted`.
/// A plain number beside a name, like the 3 of a force -3 x, may stand for a constant of any dimension.
/// Returns what the formula declares.
NameDimension check_dimensions(const Expression& formula, Wanted wanted, const NameDimensions& names, UnitSystem units);

/// The dimension that one use of a name needs it to have.
struct Demand {
  Dimension dimension;
  bool is_sure = true;  ///< no plain number was taken for a pure one on the way
  friend bool operator==(const Demand&, const Demand&) = default;
};
using DemandSink = std::function<void(const std::string& name, Demand demand)>;

/// Tells `sink` what each name must be if the formula is to be as `wanted`, where the other names settle that.
void find_demands(const Expression& formula, std::optional<Demand> wanted, const NameDimensions& names,
                  const DemandSink& sink);

}  // namespace fb
