#include "model/parameters.h"
#include <algorithm>
#include <cmath>
#include <numbers>
#include "formula/text.h"
#include "model/world_formulas.h"

namespace fb {
namespace {

/// The constant of gravitation is kept under this name too, which no parameter can hide.
constexpr const char* own_g = "gravitation.G";

void check_parameter_name(const std::string& name) {
  if (!is_valid_name(name)) throw InputError("A name is made of letters, digits and _, and starts with a letter.");
  if (is_reserved_name(name)) throw InputError("Formulas already use the name \"" + name + "\". Choose another.");
}

std::string place_of_value(const std::string& name) {
  if (name == "g") return std::string(settings_key::gravity.name);
  return name == own_g ? name : "parameter " + name;
}

// Only then can an amount be a formula too.
bool may_need_uses(const Parameter& parameter) {
  const auto* text = std::get_if<std::string>(&parameter.value);
  return parameter.unit == "g" || parse_unit(parameter.name) || (text != nullptr && has_an_amount(*text));
}

}  // namespace

ParameterValues::ParameterValues(const World& world, const ParameterChanges& changes) : units_(world.units()) {
  const ParameterUses uses = has_ambiguous_units(world) ? ParameterUses(world) : ParameterUses();
  std::unordered_map<std::string, std::pair<Scalar, Wanted>> given;
  std::vector<std::string> names;
  for (const Parameter& parameter : world.parameters) {
    at_place(place_of_value(parameter.name), [&] { declare(parameter, uses); });
    given[parameter.name] = {parameter.value, entries_[parameter.name].declared.dimension};
    names.push_back(parameter.name);
  }
  const auto add_setting = [&](const std::string& name, Key<Scalar> key, double fallback) {
    const Wanted wanted = entries_[name].likely = settings_kind().field(key.name)->unit;
    given[name] = {world.settings.has(key) ? world.settings.get(key) : Scalar(fallback), wanted};
    names.push_back(name);
  };
  const bool si = units_ == UnitSystem::Si;
  add_setting("g", settings_key::gravity, si ? 9.81 : 0);
  add_setting(own_g, settings_key::gravitational_constant, si ? 6.67430e-11 : 4 * std::numbers::pi * std::numbers::pi);
  if (entries_.try_emplace("G", Entry{.likely = entries_[own_g].likely, .needs = {own_g}}).second)
    names.emplace_back("G");
  for (const Parameter& parameter : world.parameters)
    at_place(place_of_value(parameter.name), [&] { spell_out(parameter, uses); });
  for (const std::string& name : names) {
    const auto* text = given.contains(name) ? std::get_if<std::string>(&given[name].first) : nullptr;
    Entry& entry = entries_[name];
    at_place(place_of_value(name), [&] {
      if (text != nullptr && entry.formula.empty()) entry.formula = spelt_out(*text, given[name].second, vocabulary());
      if (text == nullptr && entry.formula.empty()) return;
      for (const Expression& node : names_in(parse_formula(entry.formula))) {
        if (entries_.contains(node->name)) entry.needs.push_back(node->name);
      }
    });
  }
  order_ = evaluation_order(names);
  for (const std::string& name : order_) {
    Entry& entry = entries_[name];
    if (!given.contains(name)) entry.value = entries_[own_g].value;
    if (!entry.value) at_place(place_of_value(name), [&] { work_out(entry, given[name].first, given[name].second); });
    if (changes.contains(name)) entry.value = changes.at(name);
  }
  gravity_ = find("g").value_or(0);
  gravitational_constant_ = find(own_g).value_or(0);
}

void ParameterValues::declare(const Parameter& parameter, const ParameterUses& uses) {
  check_parameter_name(parameter.name);
  const auto [place, is_new] = entries_.try_emplace(parameter.name);
  if (!is_new) throw InputError("It is defined twice.");
  Entry& entry = place->second;
  entry.likely = uses.likely_dimension(parameter.name);
  const std::optional<WrittenUnit> unit = parse_unit(parameter.unit);
  if (!unit || parameter.role == UnitRole::Label) return;
  const bool is_in_gravities = parameter.unit == "g" && entry.likely == dimension::acceleration;
  entry.likely = is_in_gravities ? dimension::acceleration : unit->with_angles();
  entry.declared = {entry.likely, true, unit->has_hertz};
  if (unit->factor(units_) != 1) entry.unit = is_in_gravities ? "*g" : " [" + parameter.unit + "]";
}

void ParameterValues::spell_out(const Parameter& parameter, const ParameterUses& uses) {
  Entry& entry = entries_[parameter.name];
  const auto* text = std::get_if<std::string>(&parameter.value);
  if (!entry.unit.empty() && is_bare(parameter.value))
    entry.formula = "(" + (text != nullptr ? *text : exact_text(std::get<double>(parameter.value))) + ")" + entry.unit;
  const std::optional<Amount> amount = text != nullptr ? amount_in(*text) : std::nullopt;
  if (!amount) return;
  const std::vector<Dimension> wanted =
      entry.declared.dimension ? std::vector{*entry.declared.dimension} : uses.demanded_of(parameter.name);
  const Vocabulary all = vocabulary();
  const AmountMeaning meaning = meaning_of(
      *amount, wanted, [&](const std::string& name) { return name == parameter.name ? std::nullopt : all(name); });
  entry.formula = meaning == AmountMeaning::Unit ? amount->bracketed() : *text;
  if (meaning == AmountMeaning::Unit) entry.likely = amount->unit.with_angles();
  // The numbers beside a name may carry units, as in M 0.1²/2, but seldom one of time.
  const bool points_to_the_unit =
      !entry.declared.dimension && !uses.is_sure_of(parameter.name) && std::ranges::all_of(wanted, [&](Dimension each) {
        return each.time == amount->unit.dimension.time && each.mass == amount->unit.dimension.mass;
      });
  if (meaning == AmountMeaning::InDoubt || (meaning == AmountMeaning::Formula && points_to_the_unit))
    in_doubt_.push_back(parameter.name);
}

// Each after those it needs. The walk keeps its own stack, as chains of parameters can be long.
std::vector<std::string> ParameterValues::evaluation_order(const std::vector<std::string>& names) const {
  enum class Visit { New, Open, Done };
  std::unordered_map<std::string, Visit> marks;
  std::vector<std::string> order;
  for (const std::string& root : names) {
    for (std::vector trail(marks[root] == Visit::Done ? 0 : 1, root); !trail.empty();) {
      const std::vector<std::string>& needs = entries_.at(trail.back()).needs;
      marks[trail.back()] = Visit::Open;
      const auto next =
          std::ranges::find_if(needs, [&](const std::string& need) { return marks[need] != Visit::Done; });
      if (next == needs.end()) {
        marks[trail.back()] = Visit::Done;
        order.push_back(trail.back());
        trail.pop_back();
      } else if (marks[*next] == Visit::New) {
        trail.push_back(*next);
      } else {
        std::string cycle;
        for (auto link = std::ranges::find(trail, *next); link != trail.end(); ++link) cycle += *link + " → ";
        throw InputError("It depends on itself: " + cycle + *next + ".").within(place_of_value(*next));
      }
    }
  }
  return order;
}

void ParameterValues::work_out(Entry& entry, const Scalar& given, Wanted wanted) {
  if (entry.formula.empty()) {
    entry.value = evaluate(given, wanted);
    return;
  }
  const CheckedFormula formula{entry.formula, parse_formula(entry.formula)};
  entry.value = value_of(formula);
  const NameDimension found = checked(formula, wanted, {});
  if (wanted || !found.is_declared) return;
  entry.declared = found;
  entry.likely = found.dimension;
}

std::optional<double> ParameterValues::find(const std::string& name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? std::nullopt : found->second.value;
}

std::vector<std::string> ParameterValues::names() const {
  std::vector<std::string> all;
  for (const auto& entry : entries_) {
    if (entry.first != own_g) all.push_back(entry.first);
  }
  std::ranges::sort(all);
  return all;
}

std::set<std::string> ParameterValues::with_dependents(std::set<std::string> names) const {
  for (const std::string& name : order_) {
    if (std::ranges::any_of(entries_.at(name).needs, [&](const std::string& need) { return names.contains(need); }))
      names.insert(name);
  }
  return names;
}

NameDimension ParameterValues::declared(const std::string& name) const {
  if (name == "g") return {dimension::acceleration};
  const auto found = entries_.find(name);
  return found != entries_.end() ? found->second.declared : NameDimension{};
}

Vocabulary ParameterValues::vocabulary(const Vocabulary& locals) const {
  return [this, locals](const std::string& name) -> std::optional<Wanted> {
    if (std::optional<Wanted> local = locals ? locals(name) : std::nullopt) return local;
    const auto found = entries_.find(name);
    return found != entries_.end() ? std::make_optional(found->second.likely) : std::nullopt;
  };
}

NameDimension ParameterValues::checked(const CheckedFormula& formula, Wanted wanted, const Vocabulary& locals) const {
  const NameDimensions known = [&](const std::string& name) {
    const std::optional<Wanted> local = locals ? locals(name) : std::nullopt;
    return local ? NameDimension{*local} : declared(name);
  };
  try {
    return check_dimensions(formula.tree, wanted, known, units_);
  } catch (const InputError& error) {
    throw InputError(error.cause(), formula.text, {0, formula.text.size()});
  }
}

CheckedFormula ParameterValues::parse(const std::string& text, Wanted wanted, const Vocabulary& locals,
                                      Parser parser) const {
  CheckedFormula formula{spelt_out(text, wanted, vocabulary(locals))};
  formula.tree = parser(formula.text);
  std::ignore = checked(formula, wanted, locals);
  return formula;
}

Scope ParameterValues::scope() const {
  return [this](const std::string& name) -> std::optional<Expression> {
    if (const std::optional<double> value = find(name)) return number(*value);
    if (const std::optional<WrittenUnit> unit = bracketed_unit(name)) return number(unit->factor(units_));
    if (name == "pi" || name == "e" || name == "deg") return std::nullopt;
    if (name == "t") throw InputError("This is one number for the whole run, so it cannot depend on t.");
    const std::string suggestion = did_you_mean(name, names());
    if (suggestion.empty()) return std::nullopt;
    throw InputError("Unknown name \"" + name + "\"." + suggestion);
  };
}

double ParameterValues::value_of(const CheckedFormula& formula) const {
  const Expression folded = bind_names(formula.tree, formula.text, scope());
  if (folded->operation != Operation::Number || !std::isfinite(folded->number)) {
    throw InputError("The formula has no finite value.", formula.text, {0, formula.text.size()});
  }
  return folded->number;
}

double ParameterValues::evaluate(const Scalar& scalar, Wanted wanted) const {
  if (const std::string* text = std::get_if<std::string>(&scalar)) return value_of(parse(*text, wanted));
  if (!std::isfinite(std::get<double>(scalar))) throw InputError("The number is not finite.");
  return std::get<double>(scalar);
}

Vec2 ParameterValues::evaluate(const Point& point, Wanted wanted) const {
  return {evaluate(point.x, wanted), evaluate(point.y, wanted)};
}

double ParameterValues::evaluate(const Part& part, Key<Scalar> key) const {
  const Field* field = part.kind().field(key.name);
  return evaluate(part.get(key), field != nullptr ? wanted_by(part, *field) : std::nullopt);
}

Vec2 ParameterValues::evaluate(const Part& part, Key<Point> key) const {
  const Field* field = part.kind().field(key.name);
  return evaluate(part.get(key), field != nullptr ? wanted_by(part, *field) : std::nullopt);
}

double ParameterValues::evaluate_as(const std::string& parameter, const Scalar& scalar) const {
  const Entry& entry = entries_.at(parameter);
  if (!entry.unit.empty() && is_bare(scalar))
    return evaluate(scalar, std::nullopt) * evaluate(Scalar("1" + entry.unit), std::nullopt);
  const auto* text = std::get_if<std::string>(&scalar);
  return evaluate(text != nullptr ? spelt_out(*text, entry.likely, vocabulary()) : scalar, entry.declared.dimension);
}

bool has_ambiguous_units(const World& world) { return std::ranges::any_of(world.parameters, may_need_uses); }

std::string unit_of_value(const ParameterValues& values, const Parameter& parameter, UnitSystem units) {
  if (parameter.unit == "°" || parameter.unit == "deg") return "rad";
  const Wanted dimension = values.declared(parameter.name).dimension;
  const bool is_own =
      parameter.role == UnitRole::Converts && !parameter.unit.empty() && values.evaluate_as(parameter.name, 1.0) == 1;
  return dimension && !is_own ? unit_text(*dimension, units) : parameter.unit;
}

void set_parameter(World& world, const std::string& name, Scalar value) {
  std::vector<std::string> names;
  for (Parameter& parameter : world.parameters) {
    if (parameter.name == name) {
      parameter.value = std::move(value);
      return;
    }
    names.push_back(parameter.name);
  }
  throw InputError("The world has no parameter \"" + name + "\"." + did_you_mean(name, names));
}

bool varies(const World& world, const Field& field, const Scalar& number) {
  const auto* text = std::get_if<std::string>(&number);
  if (text == nullptr || field.variables.empty()) return false;
  return std::ranges::any_of(names_in(parse_formula(*text)), [&](const Expression& node) {
    return std::ranges::count(field.variables, node->name) > 0 &&
           std::ranges::count(world.parameters, node->name, &Parameter::name) == 0;
  });
}

}  // namespace fb
