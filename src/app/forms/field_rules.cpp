#include "app/forms/field_rules.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "app/forms/entry_text.h"
#include "compile/compile.h"
#include "engine/core/system.h"
#include "model/display_kinds.h"
#include "model/edits.h"
#include "model/parameters.h"
#include "model/start_edits.h"

namespace fb {
namespace {

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool is_relevant_setting(const Part& settings, std::string_view key) {
  using namespace settings_key;
  const std::string method = settings.get(integrator);
  const bool soft = settings.get(collision_model) == "soft";
  if (key == dt.name) return !is_one_of(method, {"auto", "radau"});
  if (key == tolerance.name) return is_one_of(method, {"auto", "radau", "rkf45"});
  if (key == corrector_mode.name) return is_one_of(method, {"pc3", "pc4"});
  if (key == collision_restitution.name) return !soft;
  return soft || !is_one_of(key, {collision_stiffness.name, collision_damping.name});
}

bool is_relevant_to_placing(const Part& body, std::string_view key) {
  using namespace placing_key;
  if (key == overhang.name) return body.has(level);
  return key == on.name || (is_one_of(key, {from.name, distance.name, angle.name}) ? body.has(from) : body.has(on));
}

bool is_relevant_to_body(const Part& body, std::string_view key) {
  using namespace body_key;
  const std::string form = body.get(shape);
  const bool has_positions = body.get(path) && (body.has(path_x) || body.has(path_y));
  if (key == position.name) return !has_positions && !body.has_members_of(key);
  if (owner_of(key) == position.name) return !has_positions && is_relevant_to_placing(body, key);
  // The speed and the angle stand with the velocity.
  if (owner_of(key) == velocity.name)
    return key == placing_key::rolling.name && body.has(shape) && body.has(radius) && form != "beam" &&
           moves_freely(body);
  if (key == velocity.name) return !has_positions && !body.get(fixed);
  if (key == radius.name) return !is_one_of(form, {"box", "polygon"});
  if (key == size.name) return form == "box";
  if (key == key::length.name) return form == "beam";
  if (key == show_key::wheels.name) return form == "box";
  if (key == show_key::size.name) return form.empty();
  if (key == points.name) return form == "polygon";
  return !is_one_of(key, {angle.name, omega.name, turns.name, offset.name, marks.name, path_angle.name}) ||
         body.has(shape) || body.has(inertia) || body.given(key) != nullptr;
}

// The new shape is about as large as the old one.
void choose_shape(Part& body, double reach, const std::optional<Value>& chosen) {
  using namespace body_key;
  for (const std::string_view key : {shape.name, size.name, key::length.name, points.name, radius.name})
    body.reset(key);
  body.reset(placing_key::rolling.name);
  body.reset(show_key::wheels.name);
  if (!chosen) return body.reset(omega.name);
  const auto& form = std::get<std::string>(*chosen);
  body.set(shape, form);
  if (form == "box") {
    body.set(size, {2 * reach, reach});
  } else if (form == "beam") {
    body.set(key::length, 4 * reach);
  } else if (form == "polygon") {
    body.set(points, {{0.0, 0.0}, {3 * reach, 0.0}, {0.0, 2 * reach}});
    if (!body.has_members_of(position.name)) body.set(position, body.get(position));
  } else {
    body.set(radius, reach);
  }
}

double usual_reach(const World& world, const Part& body) {
  const ParameterValues values(world);
  const double reach = std::max({values.evaluate(body, body_key::radius), values.evaluate(body, body_key::size).y,
                                 values.evaluate(body, key::length) / 4});
  return reach > 0 ? reach : 0.25;
}

// Positions, velocities and accelerations do not mix.
void keep_one_order(Part& body, std::string_view key) {
  using namespace body_key;
  constexpr std::array<std::array<std::string_view, 2>, 3> pairs{
      {{path_x.name, path_y.name}, {path_vx.name, path_vy.name}, {path_ax.name, path_ay.name}}};
  const auto holds = [key](const auto& pair) { return std::ranges::count(pair, key) > 0; };
  for (const auto& pair : pairs) {
    if (holds(pair) || std::ranges::none_of(pairs, holds)) continue;
    for (const std::string_view other : pair) body.reset(other);
  }
}

bool is_relevant_to_track(const Part& track, std::string_view key) {
  using namespace track_key;
  if (owner_of(key) == "drawn_for") return track.given(key) != nullptr;
  if (is_one_of(key, {segments.name, origin.name, origin_after.name})) return track.has(segments);
  if (track.has(segments) && is_one_of(key, {x.name, y.name, range.name, points.name, fillet.name})) return false;
  if (owner_of(key) == "arc") return track.has(arc_radius);
  if (key == spline.name) return track.has(points);
  if (track.has(arc_radius)) return !is_one_of(key, {x.name, y.name, range.name, points.name, fillet.name});
  if (key == fillet.name && track.get(spline)) return false;
  return track.has(points) ? !is_one_of(key, {x.name, y.name, range.name})
                           : !is_one_of(key, {points.name, fillet.name}) && (key != x.name || track.has(x));
}

bool is_relevant_to_halt(const Part& halt, std::string_view key) {
  using namespace halt_key;
  if (key == action_key::kick_impulse.name) return halt.has(action_key::kick_body);
  if (owner_of(key) == "burst" && key != action_key::burst_between.name) return halt.has(action_key::burst_between);
  return halt.has(on) ? !is_one_of(key, {when.name, tolerance.name}) : !is_one_of(key, {on.name, of.name});
}

// Each effect stays whole.
void complete_action(World& world, Part& action, std::string_view key) {
  using namespace action_key;
  if (key == kick_body.name && !action.has(kick_impulse)) action.set(kick_impulse, {1.0, 0.0});
  if (key == burst_between.name && !action.has(burst_speed) && !action.has(burst_energy)) action.set(burst_energy, 1.0);
  if (key == burst_energy.name || key == burst_speed.name)
    action.reset(key == burst_energy.name ? burst_speed.name : burst_energy.name);
  if (key == halt_key::on.name) action.reset(halt_key::of.name);
  for (const std::string& name : key == join.name ? action.get(join) : Texts{}) {
    const auto cuts_it = [&](const Part& other) { return std::ranges::count(other.get(cut), name) > 0; };
    if (const std::optional<PartRef> joined = world.find(name); joined && std::ranges::none_of(world.actions, cuts_it))
      world.part(*joined).set(key::enabled, false);
  }
}

void start_path_here(const World& world, PartRef ref, Part& body) {
  const Point position = body.has_members_of(body_key::position.name)
                             ? to_point(compile(world)->start.position(ref.index))
                             : body.get(body_key::position);
  body.set(body_key::position, position);
  body.set(body_key::path_x, formula_text(position.x)).set(body_key::path_y, formula_text(position.y));
  body.reset(body_key::fixed.name);
}

void switch_off(Part& part, std::string_view key) {
  part.reset(key);
  const bool is_whole_effect = key == action_key::kick_body.name || key == action_key::burst_between.name;
  part.reset_members_of(is_whole_effect ? owner_of(key) : key);
}

bool is_relevant_to_applied_force(const Part& force, std::string_view key) {
  const std::size_t used = formula_pair_of(force);
  for (std::size_t pair = 0; pair < force_formula_pairs.size(); ++pair) {
    if (std::ranges::count(force_formula_pairs.at(pair), key) > 0) return pair == used;
  }
  return key != "turn" || force_formula_pairs.at(used).back() == "centripetal";
}

bool is_rarely_used(const Part& part, const Field& field) {
  const std::string_view owner = owner_of(field.key);
  switch (part.kind().section) {
    case Section::Questions: return false;
    case Section::Halts:
    case Section::Actions: return field.key == "tolerance";
    case Section::Bodies:
      if (owner == "position" || owner == "velocity")
        return field.key == "position.level" && part.given(field.key) == nullptr && !part.get(body_key::fixed);
      if (part.has(body_key::shape) &&
          is_one_of(field.key, {"radius", "size", "length", "points", "angle", "omega", "marks"}))
        return false;
      return !is_one_of(field.key, {"mass", "position", "velocity", "shape", "path.x", "path.y"}) &&
             (owner != "path" || part.given(field.key) == nullptr);
    case Section::Settings:
      return owner == "solver" || owner == "lesson" ||
             is_one_of(field.key, {"lesson", "topic", "report", "units", "time", "corners"});
    case Section::Tracks:
      return is_one_of(field.key, {"name", "carrier", "segments", "origin", "origin_after"}) ||
             (field.key == "bodies" && part.get(track_key::kind) != "wire");
    default:
      return owner == "contact" || is_one_of(field.key, {"name", "from", "until", "enabled", "solid", "tolerance",
                                                         "acts", "restitution", "cd", "density", "phase"});
  }
}

}  // namespace

bool is_relevant(const Part& part, const Field& field) {
  const Field* owner = part.kind().field(owner_of(field.key));
  if (owner != nullptr && owner->type == FieldType::Switch && !part.get(Key<bool>{owner->key})) return false;
  if (owner_of(field.key) == "contact") return part.get(key::solid);
  switch (part.kind().section) {
    case Section::Settings: return is_relevant_setting(part, field.key);
    case Section::Bodies: return is_relevant_to_body(part, field.key);
    case Section::Tracks: return is_relevant_to_track(part, field.key);
    case Section::Actions:
    case Section::Halts: return is_relevant_to_halt(part, field.key);
    default: return part.kind().key != "custom" || is_relevant_to_applied_force(part, field.key);
  }
}

FieldGroup group_of(const Part& part, const Field& field) {
  // A track's corners have handles, so its friction comes first.
  if (field.key == show_key::diagram.name ||
      (part.kind().section == Section::Tracks && is_one_of(field.key, {"points", "fillet", "spline"})))
    return FieldGroup::Apart;
  if (owner_of(field.key) == "show" || is_one_of(field.key, {"color", "pulley"})) return FieldGroup::Appearance;
  if (part.kind().section != Section::View) return is_rarely_used(part, field) ? FieldGroup::More : FieldGroup::Main;
  if (is_one_of(field.key, {"grid", "snap"})) return FieldGroup::Main;
  return is_one_of(field.key, {"x", "y", "lock", "rate", "duration"}) ? FieldGroup::Camera : FieldGroup::Appearance;
}

std::size_t formula_pair_of(const Part& force) {
  const auto used = std::ranges::find_if(force_formula_pairs, [&force](const auto& pair) {
    return force.given(pair.front()) != nullptr || force.given(pair.back()) != nullptr;
  });
  return used == force_formula_pairs.end() ? 0 : static_cast<std::size_t>(used - force_formula_pairs.begin());
}

Texts bodies_held(const World& world, const Part& track) {
  if (track.has(track_key::bodies) || track.get(track_key::kind) == "wire") return track.get(track_key::bodies);
  Texts all;
  for (const Part& body : world.bodies) all.push_back(body.name());
  return all;
}

Texts bodies_toggled(const World& world, const Part& track, const std::string& body) {
  Texts names = bodies_held(world, track);
  if (std::erase(names, body) == 0) names.push_back(body);
  return names;
}

void set_field(World& world, PartRef ref, const Field& field, const std::optional<Value>& value) {
  if (field.type == FieldType::Name) {
    rename_part(world, ref, value ? std::get<std::string>(*value) : std::string());
    return;
  }
  Part& part = world.part(ref);
  if (ref.section == Section::Bodies && field.key == body_key::shape.name)
    return choose_shape(part, usual_reach(world, part), value);
  if (field.type == FieldType::MarkList) return set_marks(world, ref.index, value ? std::get<Marks>(*value) : Marks());
  if (ref.section == Section::Bodies && value) keep_one_order(part, field.key);
  if (!value || (field.type == FieldType::Switch && !std::get<bool>(*value))) {
    switch_off(part, field.key);
    return;
  }
  if (ref.section == Section::Bodies && field.key == body_key::path.name) start_path_here(world, ref, part);
  if (field.key != body_key::velocity.name) make_way_for(world, part, field.key);
  part.set_value(field.key, *value);
  if (field.key == placing_key::rolling.name) part.reset(body_key::omega.name);
  if (const auto* segments = std::get_if<Segments>(&*value);
      segments != nullptr &&
      ParameterValues(world).evaluate(part, track_key::origin_after) > static_cast<double>(segments->size()))
    part.set(track_key::origin_after, static_cast<double>(segments->size()));
  if (field.key == track_key::spline.name) part.reset(track_key::fillet.name);
  if (ref.section == Section::Actions) complete_action(world, part, field.key);
  // A surface that acts on every body acts on later ones too.
  if (field.type == FieldType::Bodies && part.get(track_key::kind) != "wire" &&
      std::get<Texts>(*value).size() == world.bodies.size())
    part.reset(field.key);
  if (field.key == settings_key::collision_model.name && !part.has(settings_key::collision_stiffness)) {
    part.set(settings_key::collision_stiffness, 1e4);
  }
}

}  // namespace fb
