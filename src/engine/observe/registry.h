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

/// Whether "A." and this word is a quantity of every body.
bool is_body_quantity(const std::string& name);

/// The quantity called "t", "A.x", "A.rope.work", "world.energy" or "distance(A,B)". Nothing for any other plain name;
/// throws InputError for any other dotted one.
std::optional<Gauge> find_reading(const System& system, const std::string& name);

}  // namespace fb
