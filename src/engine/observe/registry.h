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
  Gauge(std::function<double(Observation&)> reader, Wanted kind, Tallies needed = {}, std::vector<PartRef> of = {})
      : read(std::move(reader)), dimension(kind), tallies(std::move(needed)), parts(std::move(of)) {}

  std::function<double(Observation&)> read;
  Wanted dimension;
  Tallies tallies;
  std::vector<PartRef> parts;
  std::function<std::string(Observation&)> why_undefined;
  bool misses_impacts = false;  ///< a force or an acceleration that has no finite value during one
};

/// Whether "A." and this word is a quantity of every body.
bool is_body_quantity(const std::string& name);

/// The quantity called "t", "A.x", "A.rope.work", "world.energy", "distance(A,B)" or "highest(A.y)". Nothing for any
/// other plain name; throws InputError for any other dotted one.
std::optional<Gauge> find_gauge(const System& system, const std::string& name);

}  // namespace fb
