#include "model/start_edits.h"
#include <algorithm>
#include <cmath>
#include "formula/text.h"

namespace fb {
namespace {

Expression tree_of(const ParameterValues& values, const Scalar& scalar, Dimension wanted) {
  const auto* text = std::get_if<std::string>(&scalar);
  return text != nullptr ? values.parse(*text, wanted).tree : number(std::get<double>(scalar));
}

Scalar scalar_of(const Expression& tree) {
  return tree->operation == Operation::Number ? Scalar(tree->number) : to_text(tree);
}

void make_polar(const ParameterValues& values, Part& body) {
  const Expression x = tree_of(values, body.get(body_key::velocity).x, dimension::speed);
  const Expression y = tree_of(values, body.get(body_key::velocity).y, dimension::speed);
  const auto is_times = [](const Expression& tree, Operation wave) {
    return tree->operation == Operation::Multiply && tree->arguments[1]->operation == wave;
  };
  const auto angle_in = [](const Expression& tree) { return tree->arguments[1]->arguments[0]; };
  const bool is_polar = is_times(x, Operation::Cos) && is_times(y, Operation::Sin) &&
                        to_text(x->arguments[0]) == to_text(y->arguments[0]) &&
                        to_text(angle_in(x)) == to_text(angle_in(y));
  const Scalar speed = scalar_of(is_polar ? x->arguments[0] : combine(Operation::Hypot, {x, y}));
  body.set(placing_key::speed, speed);
  if (speed == Scalar(0.0) && body.has(placing_key::on)) return;
  body.set(placing_key::heading, scalar_of(is_polar ? angle_in(x) : combine(Operation::Atan2, {y, x})));
}

void make_components(const ParameterValues& values, Part& body) {
  const Expression speed = tree_of(values, body.get(placing_key::speed), dimension::speed);
  const Expression angle = tree_of(values, body.get(placing_key::heading), dimension::angle);
  const auto component = [&](Operation wave) {
    return scalar_of(combine(Operation::Multiply, {speed, combine(wave, {angle})}));
  };
  body.set(body_key::velocity, {component(Operation::Cos), component(Operation::Sin)});
}

}  // namespace

void rewrite_velocity_for(const ParameterValues& values, Part& body, std::string_view key) {
  const bool is_polar = body.has_members_of(body_key::velocity.name);
  if (is_polar && key == body_key::velocity.name) make_components(values, body);
  if (!is_polar && owner_of(key) == body_key::velocity.name) make_polar(values, body);
}

void make_way_for(const World& world, Part& part, std::string_view key) {
  if (key.starts_with(body_key::velocity.name)) rewrite_velocity_for(ParameterValues(world), part, key);
  if (std::ranges::count(placing_key::places_on_a_track, key, &Key<Scalar>::name) == 0) return;
  for (const Key<Scalar> other : placing_key::places_on_a_track) part.reset(other.name);
}

}  // namespace fb
