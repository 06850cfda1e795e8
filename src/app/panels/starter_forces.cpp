#include "app/panels/starter_forces.h"

#include "app/style/numbers.h"
#include "elements/catalog.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

/// The nearest body that stands apart from this one, else `otherwise`.
End nearest_partner(const World& world, const Snapshot& start, std::size_t body, const End& otherwise) {
  End partner = otherwise;
  double nearest = infinity;
  for (std::size_t other = 0; other < start.bodies.size(); ++other) {
    const double distance = norm(start.bodies[other].position - start.bodies[body].position);
    if (distance == 0 || distance >= nearest) continue;
    nearest = distance;
    partner = world.bodies[other].name();
  }
  return partner;
}

}  // namespace

std::vector<Part> starter_forces(const World& world, const Snapshot& start, std::size_t body) {
  const std::string& name = world.bodies.at(body).name();
  const double mass = round_step(ParameterValues(world).evaluate(world.bodies[body].get(body_key::mass)));
  const End above = to_point(start.bodies.at(body).position + Vec2{0, 1});
  const Ends pair{name, nearest_partner(world, start, body, above)};

  std::vector<Part> forces;
  const auto offer = [&forces](std::string_view key, std::initializer_list<std::pair<std::string_view, Value>> fields) {
    const Descriptor* kind = find_kind(Section::Forces, key);
    if (kind == nullptr) return;
    Part& force = forces.emplace_back(*kind);
    for (const auto& [field, value] : fields) force.set_value(field, value);
  };
  offer("custom", {{"body", name}, {"x", rounded_text(5 * mass)}, {"y", std::string("0")}});
  offer("drag", {{"body", name}, {"linear", Scalar(mass / 2)}});
  offer("spring", {{"between", Ends{above, name}}, {"stiffness", Scalar(20 * mass)}});
  offer("periodic", {{"body", name}, {"amplitude", Point{5 * mass, 0.0}}, {"frequency", Scalar(1.0)}});
  offer("inverse_square", {{"between", pair}, {"k", Scalar(5 * mass)}});
  offer("central", {{"between", pair}, {"magnitude", rounded_text(-5 * mass) + " r"}});
  return forces;
}

}  // namespace fb
