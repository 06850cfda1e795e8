#include "engine/observe/quantity.h"

#include <algorithm>
#include <map>

#include "engine/observe/observation.h"
#include "engine/observe/registry.h"
#include "formula/evaluator.h"

namespace fb {
namespace {

std::optional<Gauge> live_parameter(const System& system, const std::string& name) {
  if (!system.live_parameters.contains(name)) return std::nullopt;
  return Gauge{[name](Observation& seen) { return seen.parameters().find(name).value_or(0); },
               system.parameters.declared(name).dimension};
}

std::string unit_of(const System& system, const Expression& parsed, Wanted& dimension) {
  if (parsed->operation == Operation::Divide && parsed->arguments.back()->name.starts_with("in[")) {
    dimension.reset();
    return symbol_in_brackets(parsed->arguments.back()->name);
  }
  const auto lone = std::ranges::find(system.world.parameters, parsed->name, &Parameter::name);
  if (lone == system.world.parameters.end()) return dimension ? unit_text(*dimension, system.world.units()) : "";
  std::string unit = unit_of_value(system.parameters, *lone, system.world.units());
  if (unit == "rad") dimension = dimension::angle;
  return unit;
}

}  // namespace

struct Quantity::Compiled {
  std::string formula;
  std::vector<Gauge> gauges;
  Evaluator evaluator{number(0)};
  Expression detailed;  ///< its tree, if that has detail
  std::optional<Dimension> dimension;
  std::string unit;
  Tallies tallies;
  std::vector<PartRef> parts;
  bool reads_the_world = false;
  mutable std::vector<double> values;
};

// Binding reports a name that is wrong, and marks it.
std::optional<Wanted> dimension_if_quantity(const System& system, const std::string& name) {
  try {
    const std::optional<Gauge> gauge = find_gauge(system, name);
    return gauge ? std::make_optional(gauge->dimension) : std::nullopt;
  } catch (const InputError&) {
    return Wanted();
  }
}

CheckedFormula parse_quantities(const System& system, std::string_view text, Wanted wanted,
                                ParameterValues::Parser parser) {
  return system.parameters.parse(
      std::string(text), wanted, [&](const std::string& name) { return dimension_if_quantity(system, name); }, parser);
}

Quantity::Quantity(const System& system, std::string_view formula, Wanted wanted)
    : Quantity(system, formula, parse_quantities(system, formula, wanted, parse_formula)) {}

Quantity::Quantity(const System& system, std::string_view formula, const Expression& parsed)
    : Quantity(system, formula, CheckedFormula{std::string(formula), parsed}) {}

Quantity::Quantity(const System& system, std::string_view typed, const CheckedFormula& formula) {
  const auto compiled = std::make_shared<Compiled>();
  compiled->formula = typed;
  std::map<std::string, Wanted> dimensions;
  const Scope scope = [&](const std::string& name) -> std::optional<Expression> {
    std::optional<Gauge> gauge = find_gauge(system, name);
    if (!gauge && system.names.contains(name) && !system.parameters.find(name)) {
      const std::vector<std::string> own = quantity_names(system, system.names.at(name));
      throw InputError(name + " is not a number." +
                       (own.empty() ? "" : " Name one of its quantities, such as " + own.front() + "."));
    }
    if (!gauge) gauge = live_parameter(system, name);
    if (!gauge) return system.parameters.scope()(name);
    dimensions[name] = gauge->dimension;
    compiled->reads_the_world = compiled->reads_the_world || name.find("world.") != std::string::npos;
    compiled->tallies |= gauge->tallies;
    for (const PartRef part : gauge->parts) {
      if (std::ranges::count(compiled->parts, part) == 0) compiled->parts.push_back(part);
    }
    compiled->gauges.push_back(std::move(*gauge));
    return variable(compiled->gauges.size() - 1);
  };
  const Expression bound = bind_names(formula.tree, formula.text, scope);
  compiled->evaluator = Evaluator(bound);
  if (fb::has_detail(bound)) compiled->detailed = bound;
  compiled->dimension = dimension_of(formula.tree, [&](const std::string& name) {
    return dimensions.contains(name) ? NameDimension{dimensions[name]} : system.parameters.declared(name);
  });
  compiled->unit = unit_of(system, formula.tree, compiled->dimension);
  compiled_ = compiled;
}

const std::string& Quantity::formula() const { return compiled_->formula; }
std::optional<Dimension> Quantity::dimension() const { return compiled_->dimension; }
const std::string& Quantity::unit() const { return compiled_->unit; }
const Tallies& Quantity::tallies() const { return compiled_->tallies; }
const std::vector<PartRef>& Quantity::parts() const { return compiled_->parts; }
bool Quantity::reads_the_world() const { return compiled_->reads_the_world; }
bool Quantity::reads(PartRef part) const { return compiled_->reads_the_world || std::ranges::count(parts(), part) > 0; }

double Quantity::value(Observation& observation) const {
  compiled_->values.clear();
  for (const Gauge& gauge : compiled_->gauges) compiled_->values.push_back(gauge.read(observation));
  return compiled_->evaluator(compiled_->values);
}

std::string Quantity::why_undefined(Observation& observation) const {
  for (const Gauge& gauge : compiled_->gauges) {
    if (gauge.why_undefined && std::isnan(gauge.read(observation))) return gauge.why_undefined(observation);
  }
  return "";
}

bool Quantity::misses_impacts() const { return std::ranges::any_of(compiled_->gauges, &Gauge::misses_impacts); }

bool Quantity::has_detail() const { return compiled_->detailed != nullptr; }

Undersampling Quantity::undersampling(const std::function<Observation(std::size_t)>& sample) const {
  std::vector<Samples> readings(compiled_->gauges.size());
  for (std::size_t i = 0; i < Samples{}.size(); ++i) {
    Observation seen = sample(i);
    for (std::size_t slot = 0; slot < readings.size(); ++slot) readings[slot][i] = compiled_->gauges[slot].read(seen);
  }
  return undersampling_of(compiled_->detailed, readings);
}

}  // namespace fb
