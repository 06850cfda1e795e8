#include "compile/shapes.h"

#include <algorithm>
#include <array>

#include "engine/observe/registry.h"
#include "formula/algebra.h"
#include "formula/text.h"
#include "geometry/polygon.h"

namespace fb {
namespace {

/// About its own middle.
struct Figure {
  std::vector<Vec2> corners;  ///< clockwise; none if it is round
  double inertia_per_mass = 0;
  Vec2 middle;  ///< of a polygon, among the points as they were typed
};

void check_keys_of_shape(const Part& part, std::optional<Shape> shape) {
  const auto check = [&](std::string_view key, Shape owner, const std::string& name) {
    const bool is_given = part.given(key) != nullptr;
    if (is_given == (shape == owner)) return;
    throw InputError(is_given ? "Only a body whose shape is \"" + name + "\" has it." : "A " + name + " needs it.")
        .within(std::string(key));
  };
  check(body_key::size.name, Shape::Box, "box");
  check(key::length.name, Shape::Beam, "beam");
  check(body_key::points.name, Shape::Polygon, "polygon");
}

Figure polygon_figure(const PartReader& reader) {
  std::vector<Vec2> typed;
  for (const Point& point : reader.part().get(body_key::points))
    typed.push_back(reader.system().parameters.evaluate(point, dimension::length));
  const Plate plate = uniform_plate(typed);
  return {plate.corners, plate.inertia_per_mass, plate.centroid};
}

Figure figure_of(const PartReader& reader, Shape shape, double radius) {
  const bool is_round = shape <= Shape::Shell;
  if (is_round ? radius == 0 : radius > 0 && shape != Shape::Beam)
    throw InputError(is_round ? "A round shape needs it." : "A box or a polygon has none.").within("radius");
  constexpr std::array round_shares{0.5, 1.0, 0.4, 2.0 / 3};
  if (is_round) return {{}, round_shares.at(static_cast<std::size_t>(shape)) * radius * radius};
  if (shape == Shape::Polygon) return at_place("points", [&] { return polygon_figure(reader); });
  if (shape == Shape::Beam) {
    const double length = reader.number(key::length);
    return {{{-length / 2, 0}, {length / 2, 0}}, length * length / 12};
  }
  const auto [x, y] = reader.vector(body_key::size) / 2;
  if (x <= 0 || y <= 0) throw InputError("The width and the height must be positive.").within("size");
  return {{{-x, -y}, {-x, y}, {x, y}, {x, -y}}, (x * x + y * y) / 3};
}

// A hollow corner can touch nothing first.
std::vector<ContactProbe> corner_probes(const std::vector<Vec2>& corners) {
  std::vector<ContactProbe> probes;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 back = direction(corners[(i + corners.size() - 1) % corners.size()] - corners[i]);
    const Vec2 on = direction(corners[(i + 1) % corners.size()] - corners[i]);
    if (corners.size() == 2 || cross(back, on) > 0) probes.push_back({corners[i], {back, on}});
  }
  return probes;
}

void give_outline(System& system, std::size_t index, std::vector<Vec2> corners) {
  Particle& body = system.nodes[index];
  body.probes = corner_probes(corners);
  body.outline = system.outlines.size();
  corners.push_back(corners.front());
  system.outlines.push_back(
      {.track = Track::polyline(corners, 0, Facing::Natural), .frame = BodyFrame{system.centre_of(index)}});
}

std::vector<Vec2> read_marks(const PartReader& reader) {
  const System& system = reader.system();
  std::vector<Vec2> offsets;
  const Marks marks = reader.part().get(body_key::marks);
  for (const Mark& mark : marks) {
    if (!is_valid_name(mark.name))
      throw InputError("A name is made of letters, digits and _, and starts with a letter.");
    if (system.names.contains(mark.name) || is_body_quantity(mark.name) ||
        std::ranges::count(marks, mark.name, &Mark::name) > 1)
      throw InputError("A part, a quantity or another mark is already called " + in_quotes(mark.name) +
                       ". Choose another name.");
    offsets.push_back(at_place(mark.name, [&] { return system.parameters.evaluate(mark.offset, dimension::length); }));
  }
  return offsets;
}

void give_angle(PartReader& reader, System& system, double radius) {
  using namespace body_key;
  const Part& part = reader.part();
  const std::size_t index = reader.ref().index;
  const double inertia = system.nodes[index].inertia;
  const double spin = part.get(fixed) ? 0 : reader.number(omega);
  if (spin != 0 && !part.get(path) && (inertia == 0 || !part.get(turns)))
    throw InputError(inertia == 0 ? "A point mass cannot turn. Give it a shape or an inertia."
                                  : "The body has \"turns\" off.")
        .within("omega");
  const std::size_t node = reader.new_node({radius * reader.number(angle), 0});
  system.start.velocity(node).x = radius * spin;
  system.nodes[node].is_angle = true;
  system.nodes[node].reach = radius;
  system.nodes[node].mass = inertia / (radius * radius);
  if (inertia > 0 && part.get(turns) && !part.get(fixed) && !part.get(path))
    system.inverse_mass[node] = radius * radius / inertia;
  system.nodes[index].turning = Turning{node, radius};
}

}  // namespace

void read_shape(PartReader& reader, System& system) {
  using namespace body_key;
  const Part& part = reader.part();
  const std::size_t index = reader.ref().index;
  const std::optional<Shape> given = part.has(shape) ? std::optional(reader.choice<Shape>(shape)) : std::nullopt;
  check_keys_of_shape(part, given);
  if (!given && !part.has(inertia) && !part.has(marks) && !part.has(angle) && !part.has(omega) && !part.has(offset) &&
      !part.has(path_angle))
    return;

  const double body_mass = system.nodes[index].mass;
  const double thickness = system.nodes[index].radius;
  Figure figure = given ? figure_of(reader, *given, thickness) : Figure{};
  const Vec2 middle = reader.vector(offset);
  if (given == Shape::Polygon && !part.has(position)) system.start.position(index) = figure.middle - middle;
  double reach = norm(middle);
  for (Vec2& corner : figure.corners) reach = std::max(reach, norm(corner += middle));
  const std::vector<Vec2> offsets = at_place("marks", [&] { return read_marks(reader); });
  reach += thickness;
  double lever = reach;
  for (const Vec2 each : offsets) lever = std::max(lever, norm(each));

  Particle& body = system.nodes[index];
  body.inertia = reader.optional_number(inertia).value_or(body_mass * figure.inertia_per_mass);
  body.reach = reach;
  body.probes = {{middle}};
  body.shows_its_angle = !figure.corners.empty() || !offsets.empty() || middle != Vec2{};
  if (lever == 0) lever = body.inertia > 0 ? std::sqrt(body.inertia / body_mass) : 1;
  give_angle(reader, system, lever);
  if (!figure.corners.empty()) give_outline(system, index, figure.corners);
  const Marks named = part.get(marks);
  for (std::size_t i = 0; i < named.size(); ++i)
    system.marks[part.name() + "." + named[i].name] = {index, offsets[i], system.nodes[index].turning};
}

// A prescribed body with no formula for its angle keeps its angular velocity.
void read_path(PartReader& reader, System& system) {
  using namespace body_key;
  const Part& part = reader.part();
  if (!part.get(path)) return;
  if (part.get(fixed)) throw InputError("A fixed body cannot follow a path.").within("path");
  constexpr std::array<std::array<Key<std::string>, 2>, 3> keys{
      {{path_x, path_y}, {path_vx, path_vy}, {path_ax, path_ay}}};
  const auto is_given = [&](const auto& pair) { return part.has(pair[0]) || part.has(pair[1]); };
  if (std::ranges::count_if(keys, is_given) > 1)
    throw InputError("Give x and y, or vx and vy, or ax and ay, but do not mix them.").within("path");
  auto order = static_cast<std::size_t>(std::ranges::find_if(keys, is_given) - keys.begin());
  if (order == keys.size()) order = part.has(path_angle) ? 1 : 0;
  const Expression x = reader.formula(keys.at(order)[0], {"t"});
  const Expression y = reader.formula(keys.at(order)[1], {"t"});
  const Expression turn = reader.formula(path_angle, {"t"});
  at_place("path", [&] {
    reader.drive(reader.ref().index, x, y, static_cast<PathOrder>(order));
    const std::optional<Turning> turning = system.nodes[reader.ref().index].turning;
    if (!turning) return;
    reader.drive(turning->node, number(turning->radius) * turn, number(0),
                 part.has(path_angle) ? PathOrder::Position : PathOrder::Acceleration);
  });
}

}  // namespace fb
