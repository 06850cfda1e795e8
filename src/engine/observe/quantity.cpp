#include "engine/observe/quantity.h"

#include <algorithm>
#include <map>

#include "engine/observe/observation.h"
#include "engine/observe/registry.h"
#include "formula/evaluator.h"

namespace fb {
namespace {

using Dimensions = std::map<std::string, Dimension>;

std::optional<Dimension> raised_to(Dimension base, double power) {
  Dimension result;
  for (int Dimension::*part : {&Dimension::length, &Dimension::mass, &Dimension::time, &Dimension::angle}) {
    const double exponent = base.*part * power;
    if (exponent != std::round(exponent) || std::abs(exponent) > 99) return std::nullopt;
    result.*part = static_cast<int>(exponent);
  }
  return result;
}

// A number is pure as a factor, but as a term it takes the dimension of the other term.
std::optional<Dimension> dimension_of(const Expression& formula, const Dimensions& known) {
  const std::vector<Expression>& arguments = formula->arguments;
  if (formula->operation == Operation::Number) return dimension::none;
  if (formula->operation == Operation::Name) {
    const auto found = known.find(formula->name);
    return found == known.end() ? std::nullopt : std::optional(found->second);
  }
  const std::optional<Dimension> last = dimension_of(arguments.back(), known);
  const std::optional<Dimension> first =
      arguments.size() > 1 ? dimension_of(arguments[arguments.size() - 2], known) : last;
  switch (formula->operation) {
    case Operation::Negate:
    case Operation::Abs: return first;
    case Operation::Add:
    case Operation::Subtract:
    case Operation::Min:
    case Operation::Max:
    case Operation::Hypot:
    case Operation::Mod:
    case Operation::Choose:
      if (first.value_or(dimension::none) == dimension::none) return last;
      return last.value_or(dimension::none) == dimension::none || first == last ? first : std::nullopt;
    case Operation::Multiply: return first && last ? std::optional(*first * *last) : std::nullopt;
    case Operation::Divide: return first && last ? std::optional(*first / *last) : std::nullopt;
    case Operation::Power:
      return first && arguments[1]->operation == Operation::Number ? raised_to(*first, arguments[1]->number)
                                                                   : std::nullopt;
    case Operation::Sqrt: return first ? raised_to(*first, 0.5) : std::nullopt;
    case Operation::Asin:
    case Operation::Acos:
    case Operation::Atan:
    case Operation::Atan2: return dimension::angle;
    default: return dimension::none;
  }
}

}  // namespace

struct Quantity::Compiled {
  std::string formula;
  std::vector<Gauge> readings;
  Evaluator evaluator{number(0)};
  Expression detailed;  ///< its tree, if that has detail
  std::optional<Dimension> dimension;
  std::string unit;
  Tallies tallies;
  std::vector<PartRef> parts;
  bool reads_the_world = false;
  mutable std::vector<double> values;
};

Quantity::Quantity(const System& system, std::string_view formula)
    : Quantity(system, formula, parse_formula(formula)) {}

Quantity::Quantity(const System& system, std::string_view formula, const Expression& parsed) {
  const auto compiled = std::make_shared<Compiled>();
  compiled->formula = formula;
  Dimensions dimensions{{"g", dimension::acceleration}, {"pi", dimension::none}, {"deg", dimension::angle}};
  const Scope scope = [&](const std::string& name) -> std::optional<Expression> {
    std::optional<Gauge> reading = find_reading(system, name);
    if (!reading && system.names.contains(name) && !system.parameters.find(name)) {
      const std::vector<std::string> own = quantity_names(system, system.names.at(name));
      throw InputError(name + " is not a number." +
                       (own.empty() ? "" : " Name one of its quantities, such as " + own.front() + "."));
    }
    if (!reading) return system.parameters.scope()(name);
    dimensions[name] = reading->dimension;
    compiled->reads_the_world = compiled->reads_the_world || name.starts_with("world.");
    compiled->tallies |= reading->tallies;
    for (const PartRef part : reading->parts) {
      if (std::ranges::count(compiled->parts, part) == 0) compiled->parts.push_back(part);
    }
    compiled->readings.push_back(std::move(*reading));
    return variable(compiled->readings.size() - 1);
  };
  const Expression bound = bind_names(parsed, formula, scope);
  compiled->evaluator = Evaluator(bound);
  if (fb::has_detail(bound)) compiled->detailed = bound;
  compiled->dimension = dimension_of(parsed, dimensions);
  if (compiled->dimension) compiled->unit = unit_text(*compiled->dimension, system.world.units());
  for (const Parameter& parameter : system.world.parameters) {
    // A parameter in degrees is still read in radians.
    const bool is_angle = parameter.unit == "°" || parameter.unit == "deg";
    if (parsed->name == parameter.name) compiled->unit = is_angle ? "rad" : parameter.unit;
    if (parsed->name == parameter.name && is_angle) compiled->dimension = dimension::angle;
  }
  compiled_ = compiled;
}

const std::string& Quantity::formula() const { return compiled_->formula; }
std::optional<Dimension> Quantity::dimension() const { return compiled_->dimension; }
const std::string& Quantity::unit() const { return compiled_->unit; }
Tallies Quantity::tallies() const { return compiled_->tallies; }
const std::vector<PartRef>& Quantity::parts() const { return compiled_->parts; }
bool Quantity::reads(PartRef part) const { return compiled_->reads_the_world || std::ranges::count(parts(), part) > 0; }

double Quantity::value(Observation& observation) const {
  compiled_->values.clear();
  for (const Gauge& reading : compiled_->readings) compiled_->values.push_back(reading.read(observation));
  return compiled_->evaluator(compiled_->values);
}

bool Quantity::has_detail() const { return compiled_->detailed != nullptr; }

Undersampling Quantity::undersampling(const std::function<Observation(std::size_t)>& sample) const {
  std::vector<Samples> readings(compiled_->readings.size());
  for (std::size_t i = 0; i < Samples{}.size(); ++i) {
    Observation seen = sample(i);
    for (std::size_t slot = 0; slot < readings.size(); ++slot) readings[slot][i] = compiled_->readings[slot].read(seen);
  }
  return undersampling_of(compiled_->detailed, readings);
}

}  // namespace fb
