#include "elements/part_reader.h"

#include <algorithm>
#include <cctype>

#include "formula/text.h"
#include "model/bounds.h"

namespace fb {
namespace {

bool is_color(std::string_view text) {
  return text.size() == 7 && text[0] == '#' &&
         std::ranges::all_of(text.substr(1), [](unsigned char digit) { return std::isxdigit(digit) != 0; });
}

}  // namespace

PartReader::PartReader(System& system, PartRef ref) : system_(&system), ref_(ref), part_(&system.world.part(ref)) {
  for (const Field& field : part_->kind().fields) {
    if (field.need == Need::Required || part_->given(field.key) != nullptr) {
      at_place(std::string(field.key), [&] { check(field); });
    }
  }
}

void PartReader::check(const Field& field) const {
  const Value* value = part_->given(field.key);
  if (value == nullptr)
    throw InputError("It is missing." + (field.help.empty() ? "" : " What it means: " + std::string(field.help)));
  switch (field.type) {
    case FieldType::Number:
      if (field.unit == dimension::mass) refuse_grams(std::get<Scalar>(*value));
      check_bounds(system_->parameters.evaluate(std::get<Scalar>(*value)), field.bounds);
      break;
    case FieldType::Color:
      if (!is_color(std::get<std::string>(*value))) throw InputError("A colour is written like \"#1a80c4\".");
      break;
    case FieldType::Choice:
      if (std::ranges::find(field.choices, std::get<std::string>(*value)) == field.choices.end()) {
        std::string choices;
        for (const std::string_view choice : field.choices) choices.append(choices.empty() ? "" : ", ").append(choice);
        throw InputError("\"" + std::get<std::string>(*value) + "\" is not one of " + choices + ".");
      }
      break;
    case FieldType::Pair:
      if (std::get<Ends>(*value).size() != 2) throw InputError("It needs exactly two ends.");
      if (std::get<Ends>(*value)[0] == std::get<Ends>(*value)[1]) throw InputError("Its two ends are the same.");
      break;
    case FieldType::Route:
      if (std::get<Ends>(*value).size() < 2) throw InputError("It needs at least two ends.");
      break;
    case FieldType::Polyline:
      if (std::get<Points>(*value).size() < 2) throw InputError("It needs at least two points.");
      break;
    default: break;
  }
}

std::optional<double> PartReader::optional_number(Key<Scalar> key) const {
  const Scalar* scalar = part_->find(key);
  return scalar == nullptr ? std::nullopt : std::optional(system_->parameters.evaluate(*scalar));
}

Vec2 PartReader::vector(Key<Point> key) const {
  return at_place(std::string(key.name), [&] { return system_->parameters.evaluate(part_->get(key)); });
}

std::size_t PartReader::choice_index(Key<std::string> key) const {
  const std::vector<std::string_view>& choices = part_->kind().field(key.name)->choices;
  return static_cast<std::size_t>(std::ranges::find(choices, part_->get(key)) - choices.begin());
}

std::size_t PartReader::body_named(const std::string& name) const {
  const auto found = system_->names.find(name);
  if (found != system_->names.end() && found->second.section == Section::Bodies) return found->second.index;
  std::vector<std::string> bodies;
  for (const Part& body : system_->world.bodies) bodies.push_back(body.name());
  throw InputError("There is no body named \"" + name + "\"." + did_you_mean(name, bodies));
}

std::size_t PartReader::body(Key<std::string> key) const {
  return at_place(std::string(key.name), [&] { return body_named(part_->get(key)); });
}

std::vector<std::size_t> PartReader::ends(Key<Ends> key) {
  return at_place(std::string(key.name), [&] {
    std::vector<std::size_t> nodes;
    for (const End& end : part_->get(key)) {
      if (const std::string* name = std::get_if<std::string>(&end)) {
        nodes.push_back(body_named(*name));
        continue;
      }
      nodes.push_back(system_->nodes.size());
      system_->nodes.emplace_back();
      system_->inverse_mass.push_back(0);
      system_->start.phase.push_back(system_->parameters.evaluate(std::get<Point>(end)));
      system_->start.phase.emplace_back();
    }
    system_->routes.push_back(nodes);
    return nodes;
  });
}

std::vector<Anchor> PartReader::anchors(Key<Ends> key) {
  std::vector<Anchor> anchors;
  for (const std::size_t node : ends(key)) anchors.push_back({node, {}, system_->nodes[node].angle});
  return anchors;
}

Expression PartReader::formula(Key<std::string> key, const std::vector<std::string_view>& locals,
                               const Scope& more) const {
  const std::string* text = part_->find(key);
  if (text == nullptr) return fb::number(0);
  const Scope scope = [&](const std::string& name) -> std::optional<Expression> {
    if (const auto local = std::ranges::find(locals, name); local != locals.end()) {
      return variable(static_cast<std::size_t>(local - locals.begin()));
    }
    if (std::optional<Expression> meaning = more ? more(name) : std::nullopt) return meaning;
    if (name == "t") throw InputError("A track stands still, so its formula cannot use t.");
    return system_->parameters.scope()(name);
  };
  return at_place(std::string(key.name), [&] { return bind_names(parse_formula(*text), *text, scope); });
}

}  // namespace fb
