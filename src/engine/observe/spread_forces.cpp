#include "engine/observe/spread_forces.h"

#include <algorithm>
#include <span>
#include <utility>

#include "numerics/tolerances.h"

namespace fb {
namespace {

// One for each place, leaving out those that are only rounding.
std::vector<ForceOnBody> by_place(std::span<const ForceOnBody> pushes) {
  std::vector<ForceOnBody> places;
  double largest = 0;
  for (const ForceOnBody& push : pushes) {
    largest = std::max(largest, norm(push.force));
    const auto same = std::ranges::find_if(places, [&](const ForceOnBody& place) {
      return norm(place.arm - push.arm) <= tolerance::flush_edge * norm(push.arm);
    });
    if (same == places.end()) {
      places.push_back(push);
    } else {
      same->force += push.force;
    }
  }
  std::erase_if(places,
                [&](const ForceOnBody& place) { return !(norm(place.force) > tolerance::flush_edge * largest); });
  for (ForceOnBody& place : places) place.torque = cross(place.arm, place.force);
  return places;
}

// The two corners of a flat face share one normal force, and one friction.
bool are_one_force(std::span<const ForceOnBody> places) {
  return places.size() < 2 || std::ranges::all_of(places, [&](const ForceOnBody& place) {
           return place.label.kind != ForceKind::Tension &&
                  norm(direction(place.force) - direction(places.front().force)) < tolerance::flush_edge;
         });
}

}  // namespace

std::vector<ForceOnBody> spread_among(std::vector<ForceOnBody> pushes) {
  std::ranges::stable_sort(pushes, {}, &ForceOnBody::origin);
  std::vector<ForceOnBody> spread;
  for (auto first = pushes.begin(); first != pushes.end();) {
    const auto last = std::ranges::upper_bound(first, pushes.end(), first->origin(), {}, &ForceOnBody::origin);
    const std::vector<ForceOnBody> places = by_place({std::exchange(first, last), last});
    if (!are_one_force(places)) spread.insert(spread.end(), places.begin(), places.end());
  }
  return spread;
}

}  // namespace fb
