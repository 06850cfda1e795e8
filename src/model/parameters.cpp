#include "model/parameters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formula/text.h"

namespace fb {
namespace {

// A named number that waits for the ones its formula mentions.
struct Definition {
  std::string name;
  std::string place;
  Scalar value;
  std::vector<std::size_t> needs;
};

void check_parameter_name(const std::string& name) {
  if (!is_valid_name(name)) throw InputError("A name is made of letters, digits and _, and starts with a letter.");
  if (is_reserved_name(name)) throw InputError("Formulas already use the name \"" + name + "\". Choose another.");
}

// The parameters, then g, then the constant of gravitation, which is G unless a parameter hides it.
std::vector<Definition> definitions_in(const World& world) {
  std::vector<Definition> all;
  std::unordered_map<std::string, std::size_t> index;
  for (const Parameter& parameter : world.parameters) {
    all.push_back({parameter.name, "parameter " + parameter.name, parameter.value});
    at_place(all.back().place, [&] {
      check_parameter_name(parameter.name);
      if (parameter.unit == "kg") refuse_grams(parameter.value);
      if (!index.emplace(parameter.name, all.size() - 1).second) throw InputError("It is defined twice.");
    });
  }
  const bool si = world.units() == UnitSystem::Si;
  const auto add_setting = [&](const std::string& name, Key<Scalar> key, double fallback) {
    const Scalar* given = world.settings.find(key);
    const bool visible = index.emplace(name, all.size()).second;
    all.push_back({visible ? name : "", std::string(key.name), given != nullptr ? *given : Scalar(fallback)});
  };
  add_setting("g", settings_key::gravity, si ? 9.81 : 0);
  add_setting("G", settings_key::gravitational_constant, si ? 6.67430e-11 : 4 * std::numbers::pi * std::numbers::pi);

  for (Definition& definition : all) {
    const std::string* text = std::get_if<std::string>(&definition.value);
    if (text == nullptr) continue;
    for (const Expression& name : names_in(at_place(definition.place, [&] { return parse_formula(*text); }))) {
      if (const auto found = index.find(name->name); found != index.end()) definition.needs.push_back(found->second);
    }
  }
  return all;
}

// Each definition after those it needs. The walk keeps its own stack, as chains of parameters can be long.
std::vector<std::size_t> evaluation_order(const std::vector<Definition>& all) {
  enum class Mark { New, Open, Done };
  std::vector<Mark> marks(all.size(), Mark::New);
  std::vector<std::size_t> order;
  for (std::size_t root = 0; root < all.size(); ++root) {
    if (marks[root] == Mark::Done) continue;
    std::vector<std::size_t> trail{root};
    while (!trail.empty()) {
      const Definition& current = all[trail.back()];
      marks[trail.back()] = Mark::Open;
      const auto next =
          std::ranges::find_if(current.needs, [&](std::size_t need) { return marks[need] != Mark::Done; });
      if (next == current.needs.end()) {
        marks[trail.back()] = Mark::Done;
        order.push_back(trail.back());
        trail.pop_back();
      } else if (marks[*next] == Mark::New) {
        trail.push_back(*next);
      } else {
        std::string cycle;
        for (auto link = std::ranges::find(trail, *next); link != trail.end(); ++link) cycle += all[*link].name + " → ";
        throw InputError("It depends on itself: " + cycle + all[*next].name + ".").within(all[*next].place);
      }
    }
  }
  return order;
}

}  // namespace

ParameterValues::ParameterValues(const World& world) {
  const std::vector<Definition> all = definitions_in(world);
  for (const std::size_t index : evaluation_order(all)) {
    const double value = at_place(all[index].place, [&] { return evaluate(all[index].value); });
    if (!all[index].name.empty()) values_[all[index].name] = value;
    if (index == all.size() - 1) gravitational_constant_ = value;
  }
  gravity_ = values_.at("g");
}

std::optional<double> ParameterValues::find(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> ParameterValues::names() const {
  std::vector<std::string> all;
  all.reserve(values_.size());
  for (const auto& entry : values_) all.push_back(entry.first);
  std::ranges::sort(all);
  return all;
}

Scope ParameterValues::scope() const {
  return [this](const std::string& name) -> std::optional<Expression> {
    if (const std::optional<double> value = find(name)) return number(*value);
    if (name == "pi" || name == "e" || name == "deg") return std::nullopt;
    if (name == "t") throw InputError("This is one number for the whole run, so it cannot depend on t.");
    const std::string suggestion = did_you_mean(name, names());
    if (suggestion.empty()) return std::nullopt;
    throw InputError("Unknown name \"" + name + "\"." + suggestion);
  };
}

double ParameterValues::evaluate(const Scalar& scalar) const {
  const std::string* text = std::get_if<std::string>(&scalar);
  if (text == nullptr) {
    if (!std::isfinite(std::get<double>(scalar))) throw InputError("The number is not finite.");
    return std::get<double>(scalar);
  }
  const Expression folded = bind_names(parse_formula(*text), *text, scope());
  if (folded->operation != Operation::Number || !std::isfinite(folded->number)) {
    throw InputError("The formula has no finite value.", *text, {0, text->size()});
  }
  return folded->number;
}

Vec2 ParameterValues::evaluate(const Point& point) const { return {evaluate(point.x), evaluate(point.y)}; }

void refuse_grams(const Scalar& mass) {
  const std::string* text = std::get_if<std::string>(&mass);
  if (text == nullptr) return;
  const Expression product = parse_formula(*text);
  if (product->operation != Operation::Multiply) return;
  const Expression& count = product->arguments[0];
  const Expression& unit = product->arguments[1];
  if (count->operation != Operation::Number || unit->name != "g") return;
  throw InputError("In a formula g is gravity, not grams. Write " + rounded_text(count->number / 1000, 15) +
                       " for this mass in kilograms.",
                   *text, unit->spot);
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
