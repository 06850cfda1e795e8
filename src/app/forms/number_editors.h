#pragma once

#include <functional>
#include <optional>

#include "app/forms/field_binding.h"

namespace fb {

/// How an editor reads and writes a value that may be only part of its field. No value means an empty entry.
template <class T>
struct Access {
  std::function<std::optional<T>()> read;
  std::function<std::optional<InputError>(const std::optional<T>&)> write;
  std::string_view axis;  ///< "x" or "y" for half of a point
};

/// Access to a whole field.
template <class T>
Access<T> whole_field(const FieldBinding& binding) {
  return {[binding] { return binding.find<T>(); },
          [binding](const std::optional<T>& value) {
            return binding.try_set(value ? std::optional<Value>(Value(std::in_place_type<T>, *value)) : std::nullopt);
          }};
}

/// Lets an entry's keypad turn the number typed into a new parameter, whose name then goes to `access`.
void offer_parameter(Entry& entry, const FieldBinding& binding, const Access<Scalar>& access);

Entry* scalar_editor(const FieldBinding& binding, const QString& name, const Access<Scalar>& access);

/// Two entries, side by side for numbers and stacked for formulas.
QWidget* point_editor(const FieldBinding& binding, const QString& name, const Access<Point>& access);

}  // namespace fb
