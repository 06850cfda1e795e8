#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include "compile/slips.h"
#include "formula/operations.h"
#include "formula/text.h"
#include "model/written_unit.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

bool is_about(double a, double b) { return std::abs(a / b - 1) < tolerance::typed_conversion; }

bool is_product(const Expression& tree) {
  return tree->operation == Operation::Multiply || tree->operation == Operation::Divide ||
         tree->operation == Operation::Negate;
}

// Of parameters with a unit, only one that is named after a unit is a conversion factor, as day is.
std::optional<double> named_factor(const System& system, const std::string& name) {
  if (name == "deg") return one_degree;
  if (name == "pi") return std::numbers::pi;
  const std::vector<Parameter>& parameters = system.world.parameters;
  const auto named = std::ranges::find(parameters, name, &Parameter::name);
  const bool counts = named == parameters.end() || named->unit.empty() || (name.size() > 1 && parse_unit(name));
  return counts ? system.parameters.find(name) : std::nullopt;
}

// The numbers that a product multiplies by, each raised to `power`.
void collect_factors(const System& system, const Expression& tree, double power, std::vector<double>& factors) {
  std::optional<double> value;
  if (is_product(tree)) {
    for (std::size_t index = 0; index < tree->arguments.size(); ++index) {
      const bool divides = index == 1 && tree->operation == Operation::Divide;
      collect_factors(system, tree->arguments[index], divides ? -power : power, factors);
    }
  } else if (tree->operation == Operation::Name) {
    value = named_factor(system, tree->name);
  } else if (names_in(tree).empty()) {
    value = bind_names(tree, "", {})->number;
  }
  constexpr std::size_t most_factors = 8;
  if (value && factors.size() < most_factors) factors.push_back(std::pow(std::abs(*value), power));
}

/// A label's unit beside the world's own for the same kind of quantity.
struct Label {
  double conversion = 1;
  std::string own;

  /// Whether some of these multiply to the conversion: 1000 r, v/3.6, θ pi/180.
  [[nodiscard]] bool is_made_of(const std::vector<double>& factors) const {
    std::vector<double> products{1};
    for (const double factor : factors) {
      for (std::size_t index = products.size(); index-- > 0;) products.push_back(products[index] * factor);
    }
    // d/200 is the radius for a diameter in cm, and rpm/60 is a frequency.
    const bool may_be_halved = std::max(conversion, 1 / conversion) > 10;
    return std::any_of(products.begin() + 1, products.end(), [&](double product) {
      return is_about(product, conversion) || (may_be_halved && is_about(2 * product, conversion)) ||
             (own == "rad/s" && is_about(2 * std::numbers::pi * product, conversion));
    });
  }
};

// The factors that act on one argument of a tree, given those that act on the tree.
std::vector<double> factors_on(const System& system, const Expression& tree, std::size_t argument,
                               std::vector<double> factors) {
  using enum Operation;
  const Operation operation = tree->operation;
  const Expression& other = argument == 0 ? tree->arguments.back() : tree->arguments.front();
  const auto raise = [&](double power) {
    for (double& factor : factors) factor = std::pow(factor, power);
  };
  if (operation == Divide && argument == 1) raise(-1);
  if (operation == Sqrt) raise(2);
  if (operation == Power && other->operation == Number) raise(1 / other->number);
  if (operation >= Less && operation <= Atanh && operation != Choose) factors.clear();
  if (operation == Multiply) collect_factors(system, other, 1, factors);
  if (operation == Divide || (operation >= Less && operation <= NotEqual)) collect_factors(system, other, -1, factors);
  return factors;
}

bool converts_each(const System& system, const Expression& tree, const std::string& name, const Label& label,
                   const std::vector<double>& factors = {}) {
  if (tree->name == name) return label.is_made_of(factors);
  for (std::size_t index = 0; index < tree->arguments.size(); ++index) {
    const std::vector<double> inner = factors_on(system, tree, index, factors);
    if (!converts_each(system, tree->arguments[index], name, label, inner)) return false;
  }
  return true;
}

// As 30°, 30 deg and 100/3.6 are.
bool is_typed_converted(const System& system, const Parameter& parameter, const Label& label) {
  const std::string* text = std::get_if<std::string>(&parameter.value);
  if (text == nullptr) return false;
  if (is_about(label.conversion, one_degree) && text->find("°") != std::string::npos) return true;
  std::vector<double> factors;
  collect_factors(system, parse_formula(*text), 1, factors);
  return factors.size() > 1 && label.is_made_of(factors);
}

// Whether some use converts it, perhaps through other parameters, and nothing but a graph or a report takes it as it
// is.
bool is_converted_by_uses(const System& system, std::span<const WorldFormula> formulas, const Parameter& parameter,
                          const Label& label) {
  bool converted = false;
  std::set<std::string> carriers{parameter.name};
  for (std::vector<std::string> waiting{parameter.name}; !waiting.empty();) {
    const std::string name = waiting.back();
    waiting.pop_back();
    for (const WorldFormula& formula : formulas) {
      if (!formula.reads(system.world, name)) continue;
      if (converts_each(system, formula.parsed(), name, label)) {
        converted = true;
      } else if (formula.parameter != nullptr) {
        if (carriers.insert(formula.parameter->name).second) waiting.push_back(formula.parameter->name);
      } else if (formula.part.section != Section::Graphs && formula.part.section != Section::Questions &&
                 formula.field->type != FieldType::Quantities) {
        return false;
      }
    }
  }
  return converted;
}

std::optional<Label> label_of(const Parameter& parameter, UnitSystem units) {
  constexpr auto prefixes = std::to_array<std::pair<std::string_view, double>>(
      {{"p", 1e-12}, {"n", 1e-9}, {"u", 1e-6}, {"µ", 1e-6}, {"μ", 1e-6}, {"m", 1e-3}, {"k", 1e3}, {"M", 1e6}});
  const std::string& text = parameter.unit;
  if (text.empty()) return std::nullopt;
  for (const auto& [prefix, size] : prefixes) {
    if (!text.starts_with(prefix)) continue;
    const std::string rest = text.substr(prefix.size());
    if (std::ranges::count(std::array{"C", "T", "V", "A", "V/m", "N/C"}, rest) > 0) return Label{size, rest};
  }
  std::optional<WrittenUnit> unit = parse_unit(text == "t" ? "tonne" : text);
  // Such as a_max = 3 g.
  if (text == "g" && parameter.name.starts_with('a')) unit = one_gravity;
  if (!unit) return std::nullopt;
  std::string own = unit_text(unit->dimension, units);
  if (own == "Hz" && !text.ends_with("Hz")) own = "rad/s";
  return Label{unit->factor(units), own};
}

std::string unit_warning(const Parameter& parameter, double value, const Label& label) {
  const std::string typed = rounded_text(value, 10);
  const std::string start = "The unit " + parameter.unit + " of " + parameter.name + " converts nothing, so " +
                            parameter.name + " is " + typed;
  const std::string& own = label.own;
  if (label.conversion == one_degree && own.empty()) {
    return start + " radians. For degrees, write " + typed + "° or " + typed + " deg.";
  }
  return start + (own.empty() ? "" : " " + own) + ". For " + typed + " " + parameter.unit + ", write " +
         rounded_text(value * label.conversion) +
         (own.empty() ? " and leave the unit out." : " and make the unit " + own + ".");
}

}  // namespace

std::vector<std::string> unit_slips(const System& system, std::span<const WorldFormula> formulas) {
  // Each costs a walk through the world.
  constexpr int most_checked = 100;
  int checked = 0;
  std::vector<std::string> warnings;
  for (const Parameter& parameter : system.world.parameters) {
    const std::optional<Label> label = label_of(parameter, system.world.units());
    if (!label) continue;
    const double factor = label->conversion;
    const double value = system.parameters.find(parameter.name).value_or(0);
    if (value == 0 || is_about(factor, 1)) continue;
    if (system.parameters.declared(parameter.name).is_declared) {
      if (++checked <= most_checked && is_converted_by_uses(system, formulas, parameter, *label))
        warnings.push_back("Formulas get " + parameter.name + " already converted from " + parameter.unit + ", as " +
                           rounded_text(value) + ", but convert it again. Take that factor out of them.");
      continue;
    }
    // As a search or a slider leaves an angle: in radians, with many digits.
    const bool is_found_angle = factor == one_degree && std::abs(value) < 2 * std::numbers::pi &&
                                std::abs(std::remainder(value, 0.01)) > tolerance::typed_digits;
    if (is_found_angle || ++checked > most_checked || is_typed_converted(system, parameter, *label) ||
        is_converted_by_uses(system, formulas, parameter, *label))
      continue;
    const bool could_convert = system.world.version > 1 && parse_unit(parameter.unit);
    warnings.push_back(unit_warning(parameter, value, *label) +
                       (could_convert ? R"( Or make it the "unit", not the "label".)" : ""));
  }
  return warnings;
}

}  // namespace fb
