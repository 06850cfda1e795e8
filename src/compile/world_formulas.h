#pragma once

#include <string>
#include <vector>

#include "formula/expression.h"
#include "model/world.h"

namespace fb {

/// One number or formula that a world holds. It refers to that world.
struct WorldFormula {
  const Scalar* scalar = nullptr;        ///< null for a field that holds only formulas
  const std::string* text = nullptr;     ///< null for a plain number
  const Parameter* parameter = nullptr;  ///< whose value it is; then there is no field
  const Field* field = nullptr;
  PartRef part;

  /// Its tree, with the names not yet looked up.
  [[nodiscard]] Expression parsed() const;
  /// "parameter v0", "force pull, angle".
  [[nodiscard]] std::string place(const World& world) const;
  /// Whether `name` is one of the formula's own variables, such as v in an applied force.
  [[nodiscard]] bool has_local(const World& world, const std::string& name) const;
  /// Whether it reads the parameter of that name.
  [[nodiscard]] bool reads(const World& world, const std::string& name) const;
};

/// The values of the parameters, and each given field of each part that is not switched off.
std::vector<WorldFormula> formulas_in(const World& world);

}  // namespace fb
