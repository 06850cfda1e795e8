#pragma once

#include <atomic>
#include <optional>

#include "engine/run/run.h"

// A halt such as t = 3000 is sure to come, so a run that has one needs no bound on its steps.
namespace fb {

/// A time by which such a halt will have stopped the run. Nothing if none lies ahead.
std::optional<double> time_beyond_a_clock_halt(const Simulation& simulation);

/// As run_to_end, but it does not give up on the way to such a halt.
RunEnd run_patiently(Simulation& simulation, std::optional<double> until, const std::atomic<bool>* cancel = nullptr);

}  // namespace fb
