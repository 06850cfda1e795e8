#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/observe/observation.h"
#include "engine/observe/quantity.h"

namespace fb {

/// One named quantity.
struct Gauge {
  std::function<double(Observation&)> read;
  Dimension dimension;
  Tallies tallies;
  std::vector<PartRef> parts;
};

/// The quantity called "t", "A.x", "A.rope.work", "world.energy" or "distance(A,B)". Nothing for any other plain name;
/// throws InputError for any other dotted one.
std::optional<Gauge> find_reading(const System& system, const std::string& name);

}  // namespace fb
