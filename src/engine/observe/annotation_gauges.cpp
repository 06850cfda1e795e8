#include "engine/observe/annotation_gauges.h"

#include <algorithm>
#include <cmath>

#include "engine/core/system.h"
#include "engine/observe/observation.h"
#include "model/edits.h"

namespace fb {
namespace {

using Locator = std::function<Vec2(const Observation&)>;

Locator locator_of(const System& system, const End& end) {
  if (const auto* point = std::get_if<Point>(&end))
    return
        [place = system.parameters.evaluate(*point, dimension::length)](const Observation& /*seen*/) { return place; };
  return [anchor = system.anchor_named(std::get<std::string>(end))](const Observation& seen) {
    return anchor.position(seen.motion());
  };
}

}  // namespace

std::vector<std::string> annotation_gauge_names(const Part& annotation) {
  if (&annotation.kind() == &ruler_kind()) return {"length"};
  if (&annotation.kind() == &protractor_kind()) return {"angle"};
  if (&annotation.kind() == &target_kind()) return {"x", "y"};
  return {};
}

std::optional<Gauge> annotation_gauge(const System& system, PartRef annotation, const std::string& member) {
  const Part& part = system.world.part(annotation);
  if (std::ranges::count(annotation_gauge_names(part), member) == 0) return std::nullopt;
  std::vector<Locator> ends;
  for (const End& end : ends_of(part)) ends.push_back(locator_of(system, end));
  Gauge gauge{[ends, axis = member == "x" ? &Vec2::x : &Vec2::y](Observation& seen) { return ends[0](seen).*axis; },
              member == "angle" ? dimension::angle : dimension::length,
              {},
              {annotation}};
  if (member == "length") gauge.read = [ends](Observation& seen) { return norm(ends[1](seen) - ends[0](seen)); };
  if (member == "angle") {
    gauge.read = [ends](Observation& seen) {
      const Vec2 first = ends[0](seen) - ends[1](seen);
      const Vec2 second = ends[2](seen) - ends[1](seen);
      return std::atan2(std::abs(cross(first, second)), dot(first, second));
    };
  }
  return gauge;
}

}  // namespace fb
