#include "compile/world_parts.h"

#include <algorithm>

#include "compile/materials.h"
#include "engine/observe/quantity.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

std::optional<Friction> read_friction(const PartReader& reader) {
  const std::optional<double> at_rest = reader.optional_number(key::static_friction);
  const std::optional<double> kinetic = reader.optional_number(key::kinetic_friction);
  if (!at_rest && !kinetic) return std::nullopt;
  const Friction friction{at_rest.value_or(kinetic.value_or(0)), kinetic.value_or(0)};
  if (friction.at_rest < friction.kinetic) {
    throw InputError("Static friction cannot be less than kinetic friction.").within("friction.static");
  }
  return friction;
}

bool depends_on_variables(const Expression& expression) { return expression->operation != Operation::Number; }

// Where each free body starts, and about how far it goes at first.
std::vector<Neighbourhood> starting_places(const System& system) {
  const double gravity = std::abs(system.parameters.gravity());
  std::vector<Neighbourhood> places;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (!system.is_free(body)) continue;
    const double speed = norm(system.start.velocity(body));
    const double in_a_second = gravity > 0 ? gravity : speed;
    const double from_origin = norm(system.start.position(body)) + system.nodes[body].size;
    double reach = from_origin > 0 && in_a_second > 0 ? std::min(from_origin, in_a_second) : from_origin + in_a_second;
    if (from_origin == 0 && speed > 0 && gravity > 0) reach = std::min(reach, speed * speed / gravity);
    places.push_back({system.start.position(body).x, reach > 0 ? reach : 1});
  }
  if (places.empty()) places.push_back({0, 1});
  return places;
}

Track read_track_shape(const PartReader& reader, const System& system) {
  using namespace track_key;
  const Part& part = reader.part();
  const Facing facing = part.get(flip) ? Facing::Flipped : Facing::Natural;
  if (part.has(points)) {
    if (part.has(x) || part.has(y) || part.has(range)) {
      throw InputError("A track made of points cannot have x, y or range too.");
    }
    std::vector<Vec2> corners;
    for (const Point& point : part.get(points)) {
      corners.push_back(at_place("points", [&] { return system.parameters.evaluate(point); }));
    }
    return at_place("points", [&] { return Track::polyline(corners, reader.number(fillet), facing); });
  }
  if (!part.has(y)) throw InputError("A track needs a shape: y in x; or x, y and range in u; or points.");
  if (reader.number(fillet) > 0) throw InputError("Only a track made of points can be rounded.").within("fillet");
  const Vec2 span = part.has(range) ? reader.vector(range) : Vec2{-infinity, infinity};
  if (part.has(x)) {
    if (!part.has(range)) throw InputError("A curve in u needs a range.").within("range");
    if (span.x == span.y) throw InputError("It is empty.").within("range");
    return Track::parametric(Curve(reader.formula(x, {"u"}), reader.formula(y, {"u"})), span.x, span.y, facing);
  }
  if (span.x >= span.y) throw InputError("It must run from the lower x to the higher.").within("range");
  const Expression height = reader.formula(y, {"x"});
  Curve curve(variable(0), height);
  if (curve.switch_count() == 0 && !depends_on_variables(derivative(height, 0))) {
    return at_place("y", [&] { return Track::line(curve, span.x, span.y, facing); });
  }
  return Track::graph(height, span.x, span.y, starting_places(system), facing);
}

// How far a condition is from holding. Of two that must both hold, the further one decides.
Expression shortfall(const Expression& condition, Comparison& comparison, const std::string& text) {
  const std::vector<Expression>& sides = condition->arguments;
  switch (condition->operation) {
    case Operation::Less:
    case Operation::LessOrEqual:
      comparison = condition->operation == Operation::Less ? Comparison::Below : Comparison::AtMost;
      return combine(Operation::Subtract, {sides[0], sides[1]});
    case Operation::Greater:
    case Operation::GreaterOrEqual:
      comparison = condition->operation == Operation::Greater ? Comparison::Below : Comparison::AtMost;
      return combine(Operation::Subtract, {sides[1], sides[0]});
    case Operation::Equal: comparison = Comparison::Equal; return combine(Operation::Subtract, {sides[0], sides[1]});
    case Operation::And:
    case Operation::Or: {
      std::vector<Expression> parts;
      bool reaching_counts = false;
      for (const Expression& side : sides) {
        const Expression part = shortfall(side, comparison, text);
        parts.push_back(comparison == Comparison::Equal ? combine(Operation::Abs, {part}) : part);
        reaching_counts = reaching_counts || comparison != Comparison::Below;
      }
      comparison = reaching_counts ? Comparison::AtMost : Comparison::Below;
      return combine(condition->operation == Operation::And ? Operation::Max : Operation::Min, parts);
    }
    default:
      throw InputError("A halt compares two things with =, <, >, <= or >=, as in A.y = 0.", text, {0, text.size()});
  }
}

PartRef read_subject(const PartReader& reader, const System& system, EventKind event) {
  const std::string name = reader.part().get(halt_key::of);
  if (event != EventKind::Slack && event != EventKind::Taut) return body_ref(reader.body_named(name));
  const auto found = system.names.find(name);
  if (found == system.names.end() || found->second.section != Section::Constraints ||
      !system.constraints[found->second.index].can_go_slack()) {
    throw InputError("There is no cable named \"" + name + "\" that can go slack.");
  }
  return found->second;
}

}  // namespace

void read_settings(const PartReader& reader, System& system) {
  using namespace settings_key;
  system.start.time = reader.number(settings_key::time);
  system.has_smooth_corners = reader.part().get(corners) == "smooth";
  const std::optional<Material> material = collision_material(system);
  if (reader.part().get(bodies_collide)) system.body_contact = material;

  SolverSettings& solver = system.solver;
  solver.method = reader.choice<Method>(integrator);
  solver.corrector = reader.choice<Corrector>(corrector_mode);
  solver.dt = reader.number(dt);
  solver.projection = reader.part().get(projection);
  const std::optional<double> asked = reader.optional_number(settings_key::tolerance);
  if (solver.method == Method::Auto || (solver.method == Method::Rkf45 && asked)) {
    solver.tolerance = std::max(asked.value_or(tolerance::default_step_error), tolerance::finest_step_error);
  }
}

void read_body(const PartReader& reader, System& system) {
  using namespace body_key;
  const Part& part = reader.part();
  Particle body{.mass = reader.number(mass),
                .radius = reader.number(radius),
                .thrust = reader.number(steerable),
                .feels_gravity = part.get(gravity),
                .friction = read_friction(reader)};
  body.reach = body.radius;
  body.owner = reader.ref();
  system.inverse_mass.push_back(part.get(fixed) ? 0 : 1 / body.mass);
  system.start.phase.insert(system.start.phase.end(),
                            {reader.vector(position), part.get(fixed) ? Vec2{} : reader.vector(velocity)});
  system.nodes.push_back(std::move(body));
}

void read_track(const PartReader& reader, System& system) {
  Surface surface{read_track_shape(reader, system), reader.part().get(track_key::kind) == "wire"};
  if (!system.outlines.empty() && !surface.is_wire) surface.track.prepare_for_faces();
  if (reader.part().has(track_key::bodies)) {
    for (const std::string& name : reader.part().get(track_key::bodies)) {
      surface.bodies.push_back(at_place("bodies", [&] { return reader.body_named(name); }));
    }
    std::ranges::sort(surface.bodies);
    surface.bodies.erase(std::unique(surface.bodies.begin(), surface.bodies.end()), surface.bodies.end());
  } else if (!surface.is_wire) {
    for (std::size_t body = 0; body < system.body_count(); ++body) surface.bodies.push_back(body);
  }
  if (reader.part().has(track_key::carrier)) {
    const std::size_t carrier = reader.body(track_key::carrier);
    const Anchor centre = system.centre_of(carrier);
    surface.frame =
        BodyFrame{centre,
                  reader.part().has(track_key::carrier_position) ? reader.vector(track_key::carrier_position)
                                                                 : centre.position(system.start),
                  reader.optional_number(track_key::carrier_angle).value_or(centre.angle(system.start))};
    system.nodes[carrier].shows_its_angle = true;
    std::erase(surface.bodies, carrier);
  }
  const bool can_give = surface.frame && system.is_free(surface.frame->centre.node);
  std::erase_if(surface.bodies, [&](std::size_t body) {
    const PairException* exception = system.exception_for(body_ref(body), reader.ref());
    return (!system.is_free(body) && !(can_give && reader.part().has(track_key::bodies))) ||
           (exception != nullptr && !exception->collides);
  });
  if (!surface.is_wire) surface.material = collision_material(system).value_or(Material{});
  surface.material.friction =
      read_friction(reader).value_or(surface.material.stiffness > 0 ? surface.material.friction : Friction{});
  surface.material.restitution = reader.number(key::restitution);
  read_varying_material(reader, system, surface);
  system.surfaces.push_back(std::move(surface));
}

void read_halt(const PartReader& reader, System& system) {
  using namespace halt_key;
  const Part& part = reader.part();
  if (part.has(when) == part.has(on)) throw InputError(R"(A halt has either "when" or "on".)");
  Halt halt{.tolerance = reader.optional_number(halt_key::tolerance),
            .count = static_cast<std::size_t>(reader.number(count))};
  if (part.has(when)) {
    if (part.has(of)) throw InputError(R"(It goes with "on", not with "when".)").within("of");
    const std::string text = part.get(when);
    at_place("when", [&] {
      halt.gap = std::make_shared<Quantity>(system, text, shortfall(parse_condition(text), halt.comparison, text));
    });
  } else {
    const auto event = reader.choice<EventKind>(on);
    halt.event = event;
    if (part.has(of)) halt.subject = at_place("of", [&] { return read_subject(reader, system, event); });
  }
  system.halts.push_back(std::move(halt));
}

}  // namespace fb
