#pragma once

#include "engine/observe/registry.h"

namespace fb {

/// The names of what a ruler, a protractor or a target measures.
std::vector<std::string> annotation_gauge_names(const Part& annotation);
std::optional<Gauge> annotation_gauge(const System& system, PartRef annotation, const std::string& member);

}  // namespace fb
