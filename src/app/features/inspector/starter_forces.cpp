#include "app/features/inspector/starter_forces.h"

#include <QCoreApplication>

#include "app/style/numbers.h"
#include "elements/catalog.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

struct Starters {
  Q_DECLARE_TR_FUNCTIONS(Starters)
};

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

std::vector<StarterForce> starter_forces(const World& world, const Snapshot& start, std::size_t body) {
  const std::string& name = world.bodies.at(body).name();
  const double mass = round_step(ParameterValues(world).evaluate(world.bodies[body], body_key::mass));
  const End above = to_point(start.bodies.at(body).position + Vec2{0, 1});
  const Ends pair{name, nearest_partner(world, start, body, above)};

  std::vector<StarterForce> forces;
  const auto offer = [&forces](const QString& title, std::string_view key,
                               std::initializer_list<std::pair<std::string_view, Value>> fields) {
    const Descriptor* kind = find_kind(Section::Forces, key);
    Part force(kind != nullptr ? *kind : *find_kind(Section::Constraints, key));
    for (const auto& [field, value] : fields) force.set_value(field, value);
    forces.push_back({title, force});
  };
  const Vec2 underside =
      start.bodies[body].position - Vec2{0, ParameterValues(world).evaluate(world.bodies[body], body_key::radius)};
  offer(Starters::tr("Applied force"), "custom",
        {{"body", name}, {"x", rounded_text(5 * mass)}, {"y", std::string("0")}});
  offer(Starters::tr("Linear drag"), "drag", {{"body", name}, {"linear", Scalar(mass / 2)}});
  offer(Starters::tr("Quadratic drag"), "drag", {{"body", name}, {"quadratic", Scalar(mass / 20)}});
  offer(Starters::tr("Spring from above"), "spring",
        {{"between", Ends{above, name}}, {"stiffness", Scalar(20 * mass)}});
  offer(Starters::tr("Free spring beneath"), "free_spring",
        {{"anchor", to_point(underside - Vec2{0, 1})},
         {"tip", to_point(underside)},
         {"stiffness", Scalar(50 * mass)},
         {"capture", Scalar(0.25)}});
  offer(Starters::tr("Periodic force"), "periodic",
        {{"body", name}, {"amplitude", Point{5 * mass, 0.0}}, {"frequency", Scalar(1.0)}});
  offer(Starters::tr("Inverse-square force"), "inverse_square", {{"between", pair}, {"k", Scalar(5 * mass)}});
  offer(Starters::tr("Central force"), "central", {{"between", pair}, {"magnitude", rounded_text(-5 * mass) + " r"}});
  offer(Starters::tr("Rocket"), "rocket",
        {{"body", name},
         {"rate", Scalar(mass / 10)},
         {"exhaust", Scalar(150.0)},
         {"fuel", Scalar(mass / 4)},
         {"angle", std::string("90°")}});
  const Part& own = world.bodies[body];
  if (!own.has(body_key::shape) && !own.has(body_key::inertia)) return forces;
  offer(Starters::tr("Torque"), "torque", {{"body", name}, {"torque", rounded_text(mass / 10)}});
  offer(Starters::tr("Torsion spring"), "torsion_spring", {{"body", name}, {"stiffness", Scalar(mass)}});
  offer(Starters::tr("Motor"), "motor",
        {{"body", name}, {"angle", rounded_text(start.bodies[body].angle, 17) + " + t"}});
  const auto offer_pin = [&](const std::string& end, Vec2 offset) {
    const Vec2 place = start.bodies[body].position + turned(offset, start.bodies[body].angle);
    offer(Starters::tr("Pin at %1").arg(QString::fromStdString(end)), "pin", {{"between", Ends{end, to_point(place)}}});
  };
  offer_pin(name, {});
  for (const Mark& mark : own.get(body_key::marks))
    offer_pin(name + "." + mark.name, ParameterValues(world).evaluate(mark.offset, dimension::length));
  offer(Starters::tr("Weld"), "weld", {{"between", pair}});
  return forces;
}

}  // namespace fb
