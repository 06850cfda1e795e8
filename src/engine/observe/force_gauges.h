#pragma once

#include "engine/observe/registry.h"

// The quantities of one force on one body: "rope", "gravity.work", "normal.ramp.x".
namespace fb {

std::optional<Gauge> force_gauge(const System& system, std::size_t body, const std::string& member);
std::vector<std::string> force_gauge_names(const System& system, std::size_t body);

}  // namespace fb
