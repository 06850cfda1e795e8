#include "app/input/new_parts.h"

#include <QCoreApplication>
#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/document/round_numbers.h"
#include "app/style/label.h"
#include "elements/catalog.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

double lightest_mass(const World& world, const Ends& ends) {
  const ParameterValues parameters(world);
  double lightest = infinity;
  for (const End& end : ends) {
    const auto* name = std::get_if<std::string>(&end);
    if (const auto body = name != nullptr ? world.find(*name) : std::nullopt) {
      lightest = std::min(lightest, parameters.evaluate(world.part(*body).get(body_key::mass)));
    }
  }
  return lightest == infinity ? 1 : lightest;
}

}  // namespace

Part new_body(Vec2 position) { return Part(body_kind()).set(body_key::position, to_point(position)); }

Part new_pulley(Vec2 position) { return new_body(position).set(body_key::fixed, true).set(body_key::pulley, true); }

Part new_link(const World& world, Tool tool, const Ends& ends, double rate) {
  if (tool == Tool::Cable) return Part(*find_kind(Section::Constraints, "cable")).set(key::through, ends);
  if (tool == Tool::Rod) return Part(*find_kind(Section::Constraints, "rod")).set(key::between, ends);
  const double angular_frequency = 5 / rate;
  const double stiffness = round_down(lightest_mass(world, ends) * angular_frequency * angular_frequency);
  return Part(*find_kind(Section::Forces, "spring")).set(key::between, ends).set(key::stiffness, stiffness);
}

Part new_ramp(Vec2 from, Vec2 to) {
  if (to.x < from.x) std::swap(from, to);
  return Part(track_kind()).set(track_key::points, {to_point(from), to_point(to)});
}

Part new_floor(double height) { return Part(track_kind()).set(track_key::y, exact_text(height)); }

Part new_constant_force(const Part& body, Vec2 force) {
  constexpr Key<std::string> x{"x"};
  constexpr Key<std::string> y{"y"};
  return Part(*find_kind(Section::Forces, "custom"))
      .set(key::body, body.name())
      .set(x, exact_text(force.x))
      .set(y, exact_text(force.y));
}

std::optional<InputError> add_and_select(Document& document, const Part& part) {
  PartRef added;
  const QString label = QCoreApplication::translate("Drag", "Add %1").arg(to_qt(part.kind().label).toLower());
  std::optional<InputError> refusal = document.edit(label, [&](World& world) { added = add_part(world, part); });
  if (!refusal) document.select(added);
  return refusal;
}

}  // namespace fb
