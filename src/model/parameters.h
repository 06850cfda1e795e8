#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "formula/expression.h"
#include "geometry/vec2.h"
#include "model/world.h"

namespace fb {

/// The values of a world's parameters, of g and of G: all that a Scalar may mention.
class ParameterValues {
 public:
  /// Throws InputError for a bad name, a bad formula or a cycle.
  explicit ParameterValues(const World& world);

  [[nodiscard]] std::optional<double> find(const std::string& name) const;
  [[nodiscard]] double gravity() const { return gravity_; }
  [[nodiscard]] double gravitational_constant() const { return gravitational_constant_; }
  [[nodiscard]] std::vector<std::string> names() const;

  /// Throws InputError unless the result is finite.
  [[nodiscard]] double evaluate(const Scalar& scalar) const;
  [[nodiscard]] Vec2 evaluate(const Point& point) const;

  /// A scope of these values for bind_names. It refers to this object, and suggests a name for an unknown one.
  [[nodiscard]] Scope scope() const;

 private:
  std::unordered_map<std::string, double> values_;
  double gravity_ = 0;
  double gravitational_constant_ = 0;
};

/// Throws InputError for a mass such as "500 g", which would be taken for 500 times gravity.
void refuse_grams(const Scalar& mass);

/// Gives an existing parameter a new value. Throws InputError if there is none of that name.
void set_parameter(World& world, const std::string& name, Scalar value);

/// Whether a field's number is a formula of its variables, such as a length in t, and so has no one value.
bool varies(const World& world, const Field& field, const Scalar& number);

}  // namespace fb
