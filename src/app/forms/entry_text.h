#pragma once

#include <QString>
#include <string>

#include "model/world.h"

// Between what is typed in a field and what the world holds.
namespace fb {

/// The unit that a field shows. An angle is held in radians and shown in degrees.
struct EntryUnit {
  std::string symbol;
  bool is_angle = false;
  Wanted dimension;
  double size = 1;  ///< in the world's units, for an entry that holds a number in those
};

EntryUnit entry_unit(Dimension dimension, UnitSystem units);
/// An angle if its unit is "rad" or its value is written in degrees.
EntryUnit entry_unit(const Parameter& parameter);

/// The same for an entry that holds a value of the parameter in the world's units.
EntryUnit unit_of_entries(const World& world, const Parameter& parameter);

/// A number, with a decimal point or comma and perhaps the field's unit after it; or else, as typed, an amount in
/// another unit or a formula. A bare number in an angle field is in degrees. A parameter's name is never taken for the
/// unit.
Scalar parse_entry(const QString& typed, const EntryUnit& unit, const World& world);

/// The same, in the world's units. Throws InputError.
double value_of_entry(const QString& typed, const EntryUnit& unit, const World& world);
/// What a field shows for a value.
QString entry_text(const Scalar& value, const EntryUnit& unit);

/// Whether a value shows as a number, rather than as a formula.
bool is_plain_number(const Scalar& value, const EntryUnit& unit);

/// A value in the field's own unit as the world holds it, and back.
Scalar from_shown(double shown, const EntryUnit& unit);
double to_shown(double value, const EntryUnit& unit);

/// A value as it is written in a formula.
std::string formula_text(const Scalar& value);

}  // namespace fb
