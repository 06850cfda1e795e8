#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>
#include "formula/expression.h"
#include "geometry/vec2.h"
#include "model/parameter_uses.h"
#include "model/spelling_out.h"
#include "model/world.h"

namespace fb {

/// A formula with its units spelt out and checked, and its names not yet bound.
struct CheckedFormula {
  std::string text;
  Expression tree;
};

/// New values that actions have given to parameters, in the world's units.
using ParameterChanges = std::map<std::string, double>;

/// The values of a world's parameters, of g and of G: all that a Scalar may mention.
class ParameterValues {
 public:
  /// Throws InputError for a bad name, a bad formula or a cycle.
  explicit ParameterValues(const World& world, const ParameterChanges& changes = {});

  /// In the world's units.
  [[nodiscard]] std::optional<double> find(const std::string& name) const;
  [[nodiscard]] double gravity() const { return gravity_; }
  [[nodiscard]] double gravitational_constant() const { return gravitational_constant_; }
  [[nodiscard]] std::vector<std::string> names() const;
  /// Only g and G.
  [[nodiscard]] ParameterValues without_names() const { return {units_, gravity_, gravitational_constant_}; }
  /// These, and all whose formulas read them.
  [[nodiscard]] std::set<std::string> with_dependents(std::set<std::string> names) const;

  /// Each throws InputError unless the result is finite, and any unit is of the kind wanted.
  [[nodiscard]] double evaluate(const Scalar& scalar, Wanted wanted) const;
  [[nodiscard]] Vec2 evaluate(const Point& point, Wanted wanted) const;
  [[nodiscard]] double evaluate(const Part& part, Key<Scalar> key) const;
  [[nodiscard]] Vec2 evaluate(const Part& part, Key<Point> key) const;
  /// As a value of that parameter, such as its `min`: a bare number is in its unit.
  [[nodiscard]] double evaluate_as(const std::string& parameter, const Scalar& scalar) const;

  /// What a unit that the user wrote says of a parameter.
  [[nodiscard]] NameDimension declared(const std::string& name) const;
  /// The parameters and their likely dimensions, behind `locals`. It refers to this object.
  [[nodiscard]] Vocabulary vocabulary(const Vocabulary& locals = {}) const;
  /// A parameter's formula, spelt out.
  [[nodiscard]] const std::string& formula_of(const std::string& name) const { return entries_.at(name).formula; }
  /// Those whose value, such as "145 g", is taken as a formula though nothing shows that it is one.
  [[nodiscard]] const std::vector<std::string>& in_doubt() const { return in_doubt_; }

  using Parser = Expression (*)(std::string_view);
  /// Throws InputError.
  [[nodiscard]] CheckedFormula parse(const std::string& text, Wanted wanted, const Vocabulary& locals = {},
                                     Parser parser = parse_formula) const;
  /// A scope of these values and of units for bind_names. It refers to this object, and suggests a name for an unknown
  /// one.
  [[nodiscard]] Scope scope() const;

 private:
  struct Entry {
    std::optional<double> value;  ///< empty until its turn comes
    std::string formula;
    Wanted likely;
    NameDimension declared;
    std::string unit;  ///< what a bare number is multiplied by, as a formula; empty for nothing
    std::vector<std::string> needs;
  };

  ParameterValues(UnitSystem units, double gravity, double gravitational_constant)
      : units_(units), gravity_(gravity), gravitational_constant_(gravitational_constant) {}

  void declare(const Parameter& parameter, const ParameterUses& uses);
  void spell_out(const Parameter& parameter, const ParameterUses& uses);
  [[nodiscard]] std::vector<std::string> evaluation_order(const std::vector<std::string>& names) const;
  void work_out(Entry& entry, const Scalar& given, Wanted wanted);
  [[nodiscard]] double value_of(const CheckedFormula& formula) const;
  [[nodiscard]] NameDimension checked(const CheckedFormula& formula, Wanted wanted, const Vocabulary& locals) const;

  UnitSystem units_;
  std::unordered_map<std::string, Entry> entries_;
  std::vector<std::string> order_;
  std::vector<std::string> in_doubt_;
  double gravity_ = 0;
  double gravitational_constant_ = 0;
};

/// False if no amount, such as "2 m", can owe its meaning to how a parameter is used.
bool has_ambiguous_units(const World& world);

/// The unit of a parameter's value as formulas read it: the world's own, or its label. Angles are in "rad".
std::string unit_of_value(const ParameterValues& values, const Parameter& parameter, UnitSystem units);

/// Gives an existing parameter a new value. Throws InputError if there is none of that name.
void set_parameter(World& world, const std::string& name, Scalar value);

/// Whether a field's number is a formula of its variables, such as a length in t, and so has no one value.
bool varies(const World& world, const Field& field, const Scalar& number);

}  // namespace fb
