#include "elements/part_reader.h"

#include <algorithm>
#include <cctype>

#include "formula/text.h"
#include "model/bounds.h"
#include "model/world_formulas.h"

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
      if (varies(system_->world, field, std::get<Scalar>(*value))) break;
      check_bounds(system_->parameters.evaluate(std::get<Scalar>(*value), wanted_by(*part_, field)), field.bounds);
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
      if (std::ranges::any_of(std::get<Ends>(*value), [](const End& end) { return std::holds_alternative<Rim>(end); }))
        throw InputError("Only a cable can go round a rim.");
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
  if (scalar == nullptr || varies(system_->world, *part_->kind().field(key.name), *scalar)) return std::nullopt;
  return system_->parameters.evaluate(*part_, key);
}

std::optional<Expression> PartReader::varying_number(Key<Scalar> key) const {
  const Scalar* scalar = part_->find(key);
  const Field& field = *part_->kind().field(key.name);
  if (scalar == nullptr || !varies(system_->world, field, *scalar)) return std::nullopt;
  const Scope scope = [&](const std::string& name) -> std::optional<Expression> {
    const auto own = std::ranges::find(field.variables, name);
    if (own == field.variables.end() || system_->parameters.find(name)) return system_->parameters.scope()(name);
    return variable(static_cast<std::size_t>(own - field.variables.begin()));
  };
  return bound(field, std::get<std::string>(*scalar), scope);
}

Expression PartReader::bound(const Field& field, const std::string& text, const Scope& scope) const {
  return at_place(std::string(field.key), [&] {
    const CheckedFormula formula =
        system_->parameters.parse(text, wanted_by(*part_, field), locals_of(system_->world, *part_, field));
    return bind_names(formula.tree, formula.text, scope);
  });
}

Vec2 PartReader::vector(Key<Point> key) const {
  return at_place(std::string(key.name), [&] { return system_->parameters.evaluate(*part_, key); });
}

std::size_t PartReader::choice_index(Key<std::string> key) const {
  const std::vector<std::string_view>& choices = part_->kind().field(key.name)->choices;
  return static_cast<std::size_t>(std::ranges::find(choices, part_->get(key)) - choices.begin());
}

std::size_t PartReader::body_named(const std::string& name) const {
  return mentioned_.emplace_back(part_named(name, {Section::Bodies}, "body").index);
}

PartRef PartReader::part_named(const std::string& name, std::initializer_list<Section> sections,
                               const std::string& what) const {
  const auto found = system_->names.find(name);
  if (found != system_->names.end() && std::ranges::count(sections, found->second.section) > 0) return found->second;
  std::vector<std::string> known;
  for (const Section section : sections) {
    for (const Part& part : system_->world.list(section)) known.push_back(part.name());
  }
  throw InputError("There is no " + what + " named \"" + name + "\"." + did_you_mean(name, known));
}

std::size_t PartReader::body(Key<std::string> key) const {
  return at_place(std::string(key.name), [&] { return body_named(part_->get(key)); });
}

Anchor PartReader::anchor_named(const std::string& name) const {
  const std::size_t body = body_named(body_in(name));
  if (name == body_in(name) || system_->marks.contains(name)) return system_->anchor_named(name);
  std::vector<std::string> known;
  for (const Mark& mark : system_->world.bodies[body].get(body_key::marks))
    known.push_back(body_in(name) + "." + mark.name);
  throw InputError(body_in(name) + " has no mark " + in_quotes(name.substr(name.find('.') + 1)) + "." +
                   did_you_mean(name, known));
}

Anchor PartReader::anchor(Key<std::string> key) const {
  return at_place(std::string(key.name), [&] { return anchor_named(part_->get(key)); });
}

Anchor PartReader::turning_body(Key<std::string> key) const {
  const Anchor found = anchor(key);
  if (system_->nodes[found.node].inertia > 0) return found;
  throw InputError(body_in(part_->get(key)) + " is a point mass, and cannot turn. Give it a shape or an inertia.")
      .within(std::string(key.name));
}

std::size_t PartReader::new_node(Vec2 position) {
  system_->nodes.push_back({.owner = ref_});
  system_->inverse_mass.push_back(0);
  system_->start.phase.insert(system_->start.phase.end(), {position, {}});
  return mentioned_.emplace_back(system_->nodes.size() - 1);
}

void PartReader::drive(std::size_t node, const Expression& x, const Expression& y, PathOrder order) {
  System& system = *system_;
  Particle& driven = system.nodes[node];
  driven.path = std::make_shared<Curve>(x, y);
  driven.path_order = order;
  system.inverse_mass[node] = 0;
  std::vector<double> switches(driven.path->switch_count());
  driven.path->choose_switches(system.start.time, switches);
  driven.follow_path(switches, node, system.start);
  if (!is_finite(system.start.position(node)) || !is_finite(system.start.velocity(node)))
    throw InputError("It has no finite position and velocity at the start.");
  if (system.is_held_still) {
    driven.path.reset();
    return;
  }
  driven.path_switches = {system.switch_count, switches.size()};
  system.switch_count += switches.size();
  system.prescribed.push_back(node);
}

std::size_t PartReader::driven_node(const Expression& x) {
  const std::size_t node = new_node({});
  drive(node, x, fb::number(0), PathOrder::Position);
  return node;
}

std::vector<Anchor> PartReader::anchors(Key<Ends> key) {
  return at_place(std::string(key.name), [&] {
    std::vector<Anchor> anchors;
    std::vector<std::size_t>& route = system_->routes.emplace_back();
    for (const End& end : part_->get(key)) {
      if (const auto* point = std::get_if<Point>(&end)) {
        anchors.push_back({new_node(system_->parameters.evaluate(*point, dimension::length))});
      } else if (const auto* rim = std::get_if<Rim>(&end)) {
        const std::size_t body = body_named(rim->body);
        anchors.push_back(system_->nodes[body].outline ? system_->centre_of(body) : system_->probe_of(body, 0));
      } else {
        anchors.push_back(anchor_named(std::get<std::string>(end)));
      }
      route.push_back(anchors.back().node);
    }
    return anchors;
  });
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
  return bound(*part_->kind().field(key.name), *text, scope);
}

}  // namespace fb
