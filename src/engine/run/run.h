#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "engine/run/simulation.h"

namespace fb {

enum class RunStatus { Halted, Finished, Failed, Cancelled };

struct RunEnd {
  RunStatus status = RunStatus::Finished;
  std::optional<Failure> failure;
};

/// Steps in free flight grow without limit, and would overflow long before their count runs out.
inline constexpr double end_of_time = 1e60;

/// How many steps a run with no end time may take before it fails with NeverHalts.
std::size_t step_limit(const System& system);

/// A sentence on a run that was given up before any halt.
std::string why_no_halt(const Simulation& simulation);

/// Runs to the first halt or to `until`. Another thread, or a signal, may set `cancel`.
RunEnd run_to_end(Simulation& simulation, std::optional<double> until, const std::atomic<bool>* cancel = nullptr);

}  // namespace fb
