#include "document/follow_parameters.h"

#include <QByteArray>
#include <QtMath>
#include <algorithm>

#include "document/fragment.h"
#include "document/round_numbers.h"
#include "formula/text.h"
#include "model/display_kinds.h"
#include "model/lesson_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

World without_parameter(World world, const std::string& name) {
  std::erase_if(world.parameters, [&](const Parameter& parameter) { return parameter.name == name; });
  return world;
}

Texts orphaned_parameters(const World& world, const Point& was) {
  World physics = world;
  physics.graphs.clear();
  physics.questions.clear();
  physics.settings.reset(lesson_key::sliders.name);
  physics.settings.reset(settings_key::report.name);
  physics.view = Part(view_kind());
  Texts names;
  for (const Scalar& component : {was.x, was.y}) {
    const auto* formula = std::get_if<std::string>(&component);
    if (formula == nullptr) continue;
    for (const Expression& node : names_in(parse_formula(*formula))) {
      if (std::ranges::count(world.parameters, node->name, &Parameter::name) > 0 &&
          std::ranges::count(names, node->name) == 0 && compiles(without_parameter(physics, node->name)))
        names.push_back(node->name);
    }
  }
  return names;
}

// Newton's method, toward a goal that moves by stages from where the point is, so that a speed keeps its sign.
// With one unknown it is the least-squares step.
std::optional<Vec2> solve_for(const World& world, const Texts& names, const Point& point, Dimension unit, Vec2 goal) {
  constexpr int stages = 24;
  World trial = world;
  const ParameterValues present(world);
  const auto at = [&](Vec2 values) {
    set_parameter(trial, names.front(), values.x / present.evaluate_as(names.front(), 1.0));
    if (names.size() > 1) set_parameter(trial, names.back(), values.y / present.evaluate_as(names.back(), 1.0));
    return ParameterValues(trial).evaluate(point, unit);
  };
  Vec2 values{present.find(names.front()).value_or(0), present.find(names.back()).value_or(0)};
  try {
    const Vec2 from = at(values);
    for (int stage = 1; stage <= stages + 8; ++stage) {
      const Vec2 now = at(values);
      const Vec2 miss = from + std::min(1.0, static_cast<double>(stage) / stages) * (goal - from) - now;
      const auto nudge = [](double value) { return value == 0 ? 1e-7 : 1e-7 * value; };
      const Vec2 by_x = (at(values + Vec2{nudge(values.x), 0}) - now) / nudge(values.x);
      const Vec2 by_y = (at(values + Vec2{0, nudge(values.y)}) - now) / nudge(values.y);
      values += names.size() == 1 ? Vec2{dot(miss, by_x) / dot(by_x, by_x), 0}
                                  : Vec2{cross(miss, by_y), cross(by_x, miss)} / cross(by_x, by_y);
    }
    if (norm(at(values) - goal) <= 1e-12 * (norm(goal) + norm(from))) return values;
  } catch (const InputError&) {
    return std::nullopt;  // The search left the values for which the formulas have any.
  }
  return std::nullopt;
}

}  // namespace

void give_value(World& world, const std::string& name, double value, int digits) {
  Parameter& parameter = *std::ranges::find(world.parameters, name, &Parameter::name);
  const auto* text = std::get_if<std::string>(&parameter.value);
  if (parameter.unit == "rad" || (text != nullptr && text->ends_with("°"))) {
    parameter.value = rounded_text(snap_to(qRadiansToDegrees(value), 1e-11), digits) + "°";
  } else {
    parameter.value = QByteArray::number(value / ParameterValues(world).evaluate_as(name, 1.0), 'g', digits).toDouble();
  }
}

Scalar as_typed(double value, Dimension unit) {
  if (unit != dimension::angle) return without_rounding_error(value);
  return rounded_text(snap_to(qRadiansToDegrees(value), 1e-11), 12) + "°";
}

std::string lone_parameter(const World& world, const Scalar& scalar) {
  const auto* text = std::get_if<std::string>(&scalar);
  if (text == nullptr) return {};
  std::string name = text->substr(text->find_last_of(" -") + 1);
  const bool is_parameter = std::ranges::count(world.parameters, name, &Parameter::name) > 0;
  const std::string before = text->substr(0, text->size() - name.size());
  const bool is_a_term = before.empty() || before == "-" || before.ends_with("+ ") || before.ends_with("- ");
  return is_parameter && is_a_term && names_in(parse_formula(*text)).size() == 1 ? name : "";
}

Scalar dragged_to(World& world, const Scalar& was, double value, Dimension unit) {
  const std::string name = lone_parameter(world, was);
  if (name.empty()) return as_typed(value, unit);
  const ParameterValues values(world);
  const auto& text = std::get<std::string>(was);
  const double sign = text.ends_with("-" + name) || text.ends_with("- " + name) ? -1 : 1;
  give_value(world, name, values.find(name).value_or(0) + sign * (value - values.evaluate(was, unit)), 12);
  return was;
}

void follow_with_parameters(World& world, std::size_t body, Key<Point> key, const Point& was) {
  const Point now = world.bodies.at(body).get(key);
  const Texts names = now == was ? Texts{} : orphaned_parameters(world, was);
  if (names.empty()) return;
  const auto formula_or = [](const Scalar& old, const Scalar& fresh) {
    return std::holds_alternative<std::string>(old) ? old : fresh;
  };
  const Point point{formula_or(was.x, now.x), formula_or(was.y, now.y)};
  const std::optional<Vec2> values = names.size() <= 2
                                         ? solve_for(world, names, point, body_kind().field(key.name)->unit,
                                                     ParameterValues(world).evaluate(world.bodies[body], key))
                                         : std::nullopt;
  if (!values) {
    for (const std::string& name : names) {
      if (World fewer = without_parameter(world, name); compiles(fewer)) world = std::move(fewer);
    }
    return;
  }
  // A free throw may as well have a round speed and angle. A position must stay on its surface.
  const bool may_round =
      key.name == body_key::velocity.name && world.constraints.empty() && world.view.get(view_key::snap);
  give_value(world, names.front(), values->x, may_round ? 3 : 14);
  if (names.size() > 1) give_value(world, names.back(), values->y, may_round ? 3 : 14);
  world.bodies[body].set(key, point);
}

}  // namespace fb
