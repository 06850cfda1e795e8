#include "compile/actions.h"
#include <algorithm>
#include "compile/triggers.h"
#include "engine/observe/quantity.h"
#include "formula/text.h"
#include "model/world_formulas.h"

namespace fb {
namespace {

/// What becomes of a field when an action changes a parameter that it reads.
enum class Response { Follows, OnlyAtTheStart, CannotFollow };

Response response_of(const Part& part, const Field& field) {
  const std::string_view key = owner_of(field.key).empty() ? field.key : owner_of(field.key);
  const auto is_any_of = [key](std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) > 0;
  };
  if (is_any_of({"friction", "restitution", "contact"})) return Response::Follows;
  switch (part.kind().section) {
    case Section::Bodies:
      if (is_any_of({"position", "velocity", "angle", "omega"})) return Response::OnlyAtTheStart;
      return is_any_of({"path", "steerable"}) ? Response::Follows : Response::CannotFollow;
    case Section::Forces:
      // A spring with no length would take a new one from where its end has gone.
      return field.type == FieldType::Pair && part.kind().field(key::length.name) != nullptr && !part.has(key::length)
                 ? Response::CannotFollow
                 : Response::Follows;
    case Section::Constraints:
    case Section::Tracks: return Response::CannotFollow;
    default: return key == settings_key::time.name ? Response::OnlyAtTheStart : Response::Follows;
  }
}

std::vector<std::string> parameters_read_by(const System& system, const WorldFormula& formula) {
  std::vector<std::string> names;
  if (formula.text == nullptr || formula.field == nullptr) return names;
  const Vocabulary locals = formula.locals(system.world);
  for (const Expression& node : names_in(parse_condition(
           spelt_out(*formula.text, formula.wanted(system.world), system.parameters.vocabulary(locals))))) {
    if (!locals(node->name)) names.push_back(node->name);
  }
  return names;
}

std::vector<PartRef> read_elements(const PartReader& reader, Key<Texts> key) {
  std::vector<PartRef> parts;
  for (const std::string& name : reader.part().get(key)) {
    parts.push_back(at_place(std::string(key.name), [&] {
      return reader.part_named(name, {Section::Forces, Section::Constraints}, "force or constraint");
    }));
  }
  return parts;
}

void check_joins(const PartReader& reader, const Action& action) {
  const World& world = reader.system().world;
  for (const PartRef ref : action.join) {
    const Part& part = world.part(ref);
    const auto cuts_it = [&](const Part& other) {
      return std::ranges::count(other.get(action_key::cut), part.name()) > 0;
    };
    if (!part.get(key::enabled) || std::ranges::any_of(world.actions, cuts_it)) continue;
    throw InputError(part.name() +
                     R"( acts from the start, and nothing cuts it. Switch it off first, with "enabled": false.)")
        .within("join");
  }
}

// As on the command line, a bare number is in the parameter's unit.
ParameterSetting read_parameter_setting(const System& system, const Assignment& assignment) {
  const auto& [name, formula] = assignment;
  const ParameterValues& values = system.parameters;
  if (!values.find(name)) {
    throw InputError("The world has no such parameter." + did_you_mean(name, values.names()) +
                     " An action sets parameters, or a body's vx, vy or omega, as in A.vx.");
  }
  const Vocabulary clock = [](const std::string& word) {
    return word == "t" ? std::make_optional(Wanted(dimension::time)) : std::nullopt;
  };
  const std::string spelt = is_bare(formula)     ? exact_text(values.evaluate_as(name, formula))
                            : amount_in(formula) ? spelt_out(formula, values.vocabulary()(name).value_or(std::nullopt),
                                                             values.vocabulary(clock))
                                                 : formula;
  return {name, std::make_shared<Quantity>(system, spelt, values.declared(name).dimension)};
}

VelocitySetting read_velocity_setting(const PartReader& reader, const Assignment& assignment) {
  const System& system = reader.system();
  const std::size_t body = reader.body_named(body_in(assignment.target));
  const std::string member = assignment.target.substr(assignment.target.find('.') + 1);
  if (member != "vx" && member != "vy" && member != "omega")
    throw InputError("Of a body, an action can set only vx, vy and omega.");
  const std::optional<Turning>& turning = system.nodes[body].turning;
  if (!system.is_free(body)) throw InputError("A body that is fixed, or follows a path, cannot be given a velocity.");
  if (member == "omega" && !(turning && system.is_free(turning->node)))
    throw InputError("The body does not turn. Give it a shape or an inertia.");
  const auto value = std::make_shared<Quantity>(system, assignment.formula, usual_dimension(assignment.target));
  if (member == "omega" && turning) return {turning->node, &Vec2::x, turning->radius, value};
  return {body, member == "vx" ? &Vec2::x : &Vec2::y, 1, value};
}

Kick read_kick(const PartReader& reader) {
  using namespace action_key;
  if (!reader.part().has(kick_body) || !reader.part().has(kick_impulse))
    throw InputError("It needs a body and an impulse.").within("kick");
  const Kick kick{reader.anchor(kick_body), reader.vector(kick_impulse)};
  if (!reader.system().is_free(kick.point.node))
    throw InputError("A body that is fixed, or follows a path, does not feel a kick.").within("kick.body");
  return kick;
}

Burst read_burst(const PartReader& reader) {
  using namespace action_key;
  const Part& part = reader.part();
  if (!part.has(burst_between)) throw InputError(R"(It needs "between", with two bodies.)").within("burst");
  if (part.has(burst_energy) == part.has(burst_speed))
    throw InputError(R"(It has either "energy" or "speed".)").within("burst");
  const auto ends = at_place("burst.between", [&] {
    std::vector<Anchor> anchors;
    for (const End& end : part.get(burst_between)) {
      if (!std::holds_alternative<std::string>(end))
        throw InputError("Its ends are bodies or marks. To push off the ground, use a fixed body or a kick.");
      anchors.push_back(reader.anchor_named(std::get<std::string>(end)));
    }
    if (anchors[0].node == anchors[1].node) throw InputError("Both ends are on one body.");
    if (!reader.system().is_free(anchors[0].node) && !reader.system().is_free(anchors[1].node))
      throw InputError("Neither body is free to move.");
    return anchors;
  });
  const bool has_energy = part.has(burst_energy);
  return {ends[0], ends[1], turned({1, 0}, reader.number(burst_angle)),
          has_energy ? Burst::Goal::Energy : Burst::Goal::Speed,
          reader.number(has_energy ? burst_energy : burst_speed)};
}

}  // namespace

std::set<std::string> live_parameters_of(const System& system) {
  std::set<std::string> names;
  for (const Part& action : system.world.actions) {
    for (const Assignment& each : action.get(action_key::set)) {
      if (system.parameters.find(each.target)) names.insert(each.target);
    }
  }
  return names.empty() ? names : system.parameters.with_dependents(std::move(names));
}

std::vector<std::string> check_live_parameters(const System& system) {
  std::vector<std::string> warnings;
  if (system.live_parameters.empty()) return warnings;
  std::map<std::string, std::string> read_at_the_start;
  std::set<std::string> followed{"g", "G"};
  for (const WorldFormula& formula : formulas_in(system.world)) {
    for (const std::string& name : parameters_read_by(system, formula)) {
      if (!system.live_parameters.contains(name)) continue;
      const Response response = response_of(system.world.part(formula.part), *formula.field);
      if (response == Response::CannotFollow) {
        throw InputError(
            "It reads " + name + ", which an action changes. Only forces, paths and friction can follow such a change" +
            (formula.part.section == Section::Forces ? ", and a spring only if it is given its length." : "."))
            .within(formula.place(system.world));
      }
      if (response == Response::Follows) followed.insert(name);
      if (response == Response::OnlyAtTheStart) read_at_the_start.emplace(name, formula.place(system.world));
    }
  }
  for (const auto& [name, place] : read_at_the_start) {
    if (std::ranges::any_of(system.parameters.with_dependents({name}),
                            [&](const std::string& each) { return followed.contains(each); }))
      continue;
    warnings.push_back(std::string("An action changes ")
                           .append(name)
                           .append(", but it is read only at the start, in ")
                           .append(place)
                           .append(". To change a velocity, set vx, vy or omega."));
  }
  return warnings;
}

Action read_action(const PartReader& reader) {
  Action action{read_trigger(reader), read_elements(reader, action_key::cut), read_elements(reader, action_key::join)};
  check_joins(reader, action);
  for (const Assignment& each : reader.part().get(action_key::set)) {
    at_place("set, " + each.target, [&] {
      if (each.target == body_in(each.target)) {
        action.parameters.push_back(read_parameter_setting(reader.system(), each));
      } else {
        action.velocities.push_back(read_velocity_setting(reader, each));
      }
    });
  }
  if (reader.part().has_members_of("kick")) action.kick = read_kick(reader);
  if (reader.part().has_members_of("burst")) action.burst = read_burst(reader);
  return action;
}

}  // namespace fb
