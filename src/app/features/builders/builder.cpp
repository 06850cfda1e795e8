#include "app/features/builders/builder.h"

#include <QCoreApplication>
#include <algorithm>

#include "app/forms/wording.h"
#include "model/edits.h"

namespace fb {

std::size_t BuilderInputs::count(Key<Scalar> key, std::size_t most) const {
  if (number(key) <= static_cast<double>(most)) return static_cast<std::size_t>(number(key));
  const QString label = translated(form_.kind().field(key.name)->label);
  throw InputError(QCoreApplication::translate("Builder", "%1 can be %2 at most.").arg(label).arg(most).toStdString());
}

void add_walls(World& world, Vec2 corner, Vec2 opposite, const Scalar& restitution) {
  if (corner.x == opposite.x || corner.y == opposite.y) {
    throw InputError(QCoreApplication::translate("Builder", "The corners must differ in both x and y.").toStdString());
  }
  Box box;
  box.include(corner);
  box.include(opposite);
  const Points anticlockwise{
      to_point(box.low), {box.high.x, box.low.y}, to_point(box.high), {box.low.x, box.high.y}, to_point(box.low)};
  add_part(world, named_if_free(world, Part(track_kind()), "walls")
                      .set(track_key::points, anticlockwise)
                      .set(key::restitution, restitution));
}

Texts add_bodies(World& world, const std::vector<Part>& bodies) {
  const std::size_t first = world.bodies.size();
  world.bodies.insert(world.bodies.end(), bodies.begin(), bodies.end());
  name_unnamed_parts(world);
  Texts names;
  for (std::size_t index = first; index < world.bodies.size(); ++index) names.push_back(world.bodies[index].name());
  return names;
}

Part named_if_free(const World& world, Part part, const std::string& wanted) {
  if (!world.find(wanted)) part.set(key::name, wanted);
  return part;
}

}  // namespace fb
