#pragma once

#include <string>
#include <vector>
#include "formula/expression.h"
#include "model/spelling_out.h"
#include "model/world.h"

namespace fb {

/// The dimension that a field of a part needs.
Wanted wanted_by(const Part& part, const Field& field);
/// The names that a field's formulas have besides the parameters, which they hide. It refers to its arguments.
Vocabulary locals_of(const World& world, const Part& part, const Field& field);
/// By its last word, such as the x of "A.x" or the v of a force's formula.
Wanted usual_dimension(const std::string& name);

/// One number or formula that a world holds. It refers to that world.
struct WorldFormula {
  const Scalar* scalar = nullptr;        ///< null for a field that holds only formulas
  const std::string* text = nullptr;     ///< null for a plain number
  const Parameter* parameter = nullptr;  ///< whose value it is; then there is no field
  const Field* field = nullptr;
  PartRef part;
  const std::string* target = nullptr;  ///< that an action gives it to

  /// Its tree, with the names not yet looked up.
  [[nodiscard]] Expression parsed() const;
  /// "parameter v0", "force pull, angle".
  [[nodiscard]] std::string place(const World& world) const;
  /// Whether `name` is one of the formula's own variables, such as v in an applied force.
  [[nodiscard]] bool has_local(const World& world, const std::string& name) const;
  /// Whether it reads the parameter of that name.
  [[nodiscard]] bool reads(const World& world, const std::string& name) const;
  /// These two are for one in a field.
  [[nodiscard]] Vocabulary locals(const World& world) const { return locals_of(world, world.part(part), *field); }
  [[nodiscard]] Wanted wanted(const World& world) const;
};

/// The values of the parameters, and each given field of each part that ever acts.
std::vector<WorldFormula> formulas_in(const World& world);

}  // namespace fb
