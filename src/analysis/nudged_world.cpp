#include "analysis/nudged_world.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>

#include "model/lesson_kinds.h"
#include "model/parameter_edits.h"
#include "model/parameters.h"
#include "model/world_formulas.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

// From 0 to 1, by the finaliser of SplitMix64.
double scatter_of(double number, unsigned pattern) {
  std::uint64_t bits = std::bit_cast<std::uint64_t>(std::abs(number)) + 0x9e3779b97f4a7c15U * (pattern + 1);
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return std::ldexp(static_cast<double>((bits ^ (bits >> 31U)) >> 11U), -53);
}

double shifted(double number, unsigned pattern) {
  return number + number * tolerance::input_nudge * (2 * scatter_of(number, pattern) - 1);
}

// An action may set them, and then the field must follow.
bool reads_parameters(const Value& value) {
  bool reads = false;
  for_each_scalar(value, [&](const Scalar& scalar) { reads = reads || !is_bare(scalar); });
  return reads;
}

void change_fields(World& world, const std::function<void(const Field&, Wanted, Value&)>& change) {
  const auto change_part = [&](Part& part) {
    for (const Field& field : part.kind().fields) {
      const Value* before =
          field.since > 1 || part.has(body_key::points) ? part.given(field.key) : part.value(field.key);
      if (before == nullptr) continue;
      if (const auto* number = std::get_if<Scalar>(before); number != nullptr && varies(world, field, *number))
        continue;
      if (!world.actions.empty() && reads_parameters(*before)) continue;
      Value after = *before;
      change(field, wanted_by(part, field), after);
      if (after != *before) part.set_value(field.key, std::move(after));
    }
  };
  for (const Section section : named_sections) {
    for (Part& part : world.list(section)) change_part(part);
  }
  if (world.settings.get(settings_key::collisions)) change_part(world.settings);
}

void for_each_point(Value& value, const std::function<void(Point&)>& change) {
  if (auto* point = std::get_if<Point>(&value)) change(*point);
  if (auto* points = std::get_if<Points>(&value)) {
    for (Point& point : *points) change(point);
  }
  if (auto* ends = std::get_if<Ends>(&value)) {
    for (End& end : *ends) {
      if (auto* point = std::get_if<Point>(&end)) change(*point);
    }
  }
}

}  // namespace

double nudged(double number, unsigned pattern) {
  const bool is_exact = number == std::round(number) && std::abs(number) < 0x1p53;
  return is_exact ? number : shifted(number, pattern);
}

World nudged(World world, unsigned pattern) {
  settle_ambiguous_units(world);
  const ParameterValues typed(world);
  change_fields(world, [&](const Field& field, Wanted wanted, Value& value) {
    if (field.key.starts_with("solver.") || field.type == FieldType::Range) return;
    if (auto* number = std::get_if<Scalar>(&value)) {
      const double exact = typed.evaluate(*number, wanted);
      const double moved = nudged(exact, pattern);
      if (moved != exact && (exact > 1 || moved <= 1 || !field.key.ends_with("restitution"))) *number = moved;
    }
    for_each_point(value, [&](Point& point) {
      point = {shifted(typed.evaluate(point.x, wanted), pattern), shifted(typed.evaluate(point.y, wanted), pattern)};
    });
  });
  for (Parameter& parameter : world.parameters) {
    const double value = nudged(typed.find(parameter.name).value_or(0), pattern);
    parameter.value = value / typed.evaluate_as(parameter.name, 1.0);
    parameter.min = parameter.max = parameter.step = std::nullopt;
  }
  world.settings.reset(lesson_key::sliders.name);
  if (world.actions.empty() || is_bare(world.settings.get(settings_key::gravity)))
    world.settings.set(settings_key::gravity, nudged(typed.gravity(), pattern));
  return world;
}

World with_duller_bounces(World world, double share) {
  settle_ambiguous_units(world);
  const ParameterValues typed(world);
  change_fields(world, [&](const Field& field, Wanted wanted, Value& value) {
    auto* number = std::get_if<Scalar>(&value);
    if (number == nullptr || !field.key.ends_with("restitution")) return;
    if (const double restitution = typed.evaluate(*number, wanted); restitution > 0)
      *number = restitution * (1 - share);
  });
  return world;
}

World with_later_impacts(World world, const std::map<std::size_t, Lateness>& latenesses) {
  settle_ambiguous_units(world);
  const ParameterValues typed(world);
  for (const auto& [index, lateness] : latenesses) {
    Part& body = world.bodies.at(index);
    const double radius = typed.evaluate(body, body_key::radius);
    if (radius > 0) {
      body.set(body_key::radius, radius - std::min(lateness.overlap, radius / 2));
    } else if (body.has(body_key::position) ||
               !(body.has(body_key::points) || body.has_members_of(body_key::position.name))) {
      const Vec2 start = typed.evaluate(body, body_key::position) + lateness.overlap * lateness.normal;
      body.set(body_key::position, {start.x, start.y});
    }
  }
  return world;
}

}  // namespace fb
