#include "engine/dynamics/islands.h"

#include <algorithm>

#include "engine/core/run_failure.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

void measure_point(const System& system, const Contact& contact, const Motion& motion, ContactPoint& point) {
  measure(system, contact, motion, point.rows);
  point.time = motion.time;
  if (point.law.varying != nullptr) point.law.take_values_at(place_of_contact(system, contact, point.rows, motion));
}

}  // namespace

ContactPoint point_of(const System& system, std::span<const Contact> contacts, std::size_t index,
                      const Motion& motion) {
  ContactPoint point{contacts[index].law, contacts[index].mode, index};
  measure_point(system, contacts[index], motion, point);
  return point;
}

Buffer<Island> closed_islands(const System& system, std::span<const Contact> contacts, const Motion& motion) {
  Buffer<ContactPoint> points;
  points.reserve(contacts.size());
  for (std::size_t index = 0; index < contacts.size(); ++index) {
    if (contacts[index].mode.closed) points.push_back(point_of(system, contacts, index, motion));
  }
  return split_into_islands(system, std::move(points));
}

void renew_closed_islands(const System& system, std::span<const Contact> contacts, const Motion& motion,
                          Buffer<Island>& islands) {
  const auto is_closed = [](const Contact& contact) { return contact.mode.closed; };
  std::ptrdiff_t unseated = std::ranges::count_if(contacts, is_closed);
  bool has_opened = false;
  for (const Island& island : islands) {
    unseated -= std::ssize(island.points);
    for (const ContactPoint& point : island.points) has_opened |= !is_closed(contacts[point.index]);
  }
  if (has_opened || unseated != 0) {
    islands = closed_islands(system, contacts, motion);
    return;
  }
  for (Island& island : islands) {
    island.remeasure([&](ContactPoint& point) {
      point.mode = contacts[point.index].mode;
      point.force = {};
      measure_point(system, contacts[point.index], motion, point);
    });
  }
}

void measure(std::span<const Contact> contacts, const Motion& motion, Island& island) {
  island.remeasure([&](ContactPoint& point) { measure_point(island.system(), contacts[point.index], motion, point); });
}

std::vector<PartRef> parts_in(std::span<const Contact> contacts, const Island& island) {
  std::vector<PartRef> parts;
  for (const ContactPoint& point : island.points) parts.push_back(touched_part(island.system(), contacts[point.index]));
  std::ranges::sort(parts);
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return parts;
}

bool is_wedged(const Island& island) {
  const auto is_unmet = [&](std::optional<std::size_t> row) {
    return row && island.rows().contradiction(*row) > tolerance::unmet_row * island.motion_scale();
  };
  const auto& points = island.points;
  const bool is_toggled =
      std::ranges::any_of(points, [&](const ContactPoint& point) { return is_unmet(point.stick_row); }) &&
      std::ranges::any_of(points, [&](const ContactPoint& point) {
        return point.index < island.system().constraint_row_count() && is_unmet(point.normal_row);
      });
  return is_toggled || std::ranges::any_of(points, [&](const ContactPoint& point) {
           return island.is_dragged(point, tolerance::dragged_slip);
         });
}

void fail_as_crushed(std::span<const Contact> contacts, const Island& island) {
  const std::vector<PartRef> culprits = parts_in(contacts, island);
  const std::string driver = island.is_driven() ? "a path drives on" : "links drive on through dead centre";
  const std::string reason = is_wedged(island)
                                 ? "friction wedges a body that " + driver + ", so the force would be infinite."
                                 : "a body is being crushed or torn.";
  throw RunFailure({FailureKind::ContradictoryConstraints,
                    list_names(island.system(), culprits) + " cannot all hold: " + reason, culprits});
}

}  // namespace fb
