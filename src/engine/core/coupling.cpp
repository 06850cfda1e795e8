#include "engine/core/coupling.h"

#include <array>

#include "engine/core/system.h"

namespace fb {

void Coupling::measure(std::size_t index, const Motion& motion, Row& row) const {
  const auto& [first, second, ground, twist, size] = ends_;
  row.size = size;
  if (index < 2) {
    const Vec2 axis = index == 0 ? Vec2{1, 0} : Vec2{0, 1};
    row.gap = dot(axis, first.position(motion) - (second ? second->position(motion) : ground));
    first.add_to(row, axis, motion);
    if (second) second->add_to(row, -axis, motion);
    return;
  }
  row.gap = size * (first.angle(motion) - (second ? second->angle(motion) : 0) - twist.value_or(0));
  if (first.turning) row.terms.push_back(first.turning->term(size));
  if (second && second->turning) row.terms.push_back(second->turning->term(-size));
}

std::span<const ConstraintQuantity> Coupling::quantities() const {
  static constexpr auto all = std::to_array<ConstraintQuantity>(
      {{"force", dimension::force}, {"error", dimension::length}, {"torque", dimension::torque}});
  return std::span(all).first(ends_.twist ? 3 : 2);
}

double Coupling::read(std::size_t quantity, const Motion& /*motion*/, std::span<const RowReading> rows) const {
  if (quantity == 2) return ends_.size * rows[2].force;
  return quantity == 0 ? std::hypot(rows[0].force, rows[1].force) : std::hypot(rows[0].gap, rows[1].gap);
}

std::optional<LinkState> Coupling::link(const Motion& motion, std::span<const RowReading> rows) const {
  return LinkState{
      .shape = shape_,
      .points = {ends_.first.position(motion), ends_.second ? ends_.second->position(motion) : ends_.ground},
      .tension = read(0, motion, rows)};
}

Coupling weld_between(const System& system, const Anchor& first, const std::optional<Anchor>& second,
                      const Motion& motion) {
  const auto is_point_mass = [&](const Anchor& end) {
    return system.is_free(end.node) && system.nodes[end.node].inertia == 0;
  };
  const auto can_turn = [&](const Anchor& end) { return end.turning && system.is_free(end.turning->node); };
  Vec2 point = first.position(motion);
  if (second && is_point_mass(*second)) point = motion.position(second->node);
  if (is_point_mass(first)) point = motion.position(first.node);
  Coupling::Ends ends{first.moved_to(point, motion), std::nullopt, point};
  for (const Anchor& end : {first, second.value_or(first)})
    ends.size = std::max(ends.size, end.turning ? end.turning->radius : system.nodes[end.node].radius);
  if (second) ends.second = second->moved_to(point, motion);
  const bool carries_a_point = is_point_mass(first) || (second && is_point_mass(*second));
  if (!carries_a_point && (can_turn(first) || (second && can_turn(*second))))
    ends.twist = first.angle(motion) - (second ? second->angle(motion) : 0);
  return {ends, LinkShape::Weld};
}

}  // namespace fb
