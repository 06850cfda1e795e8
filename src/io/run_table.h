#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/run/live_input.h"
#include "engine/run/run.h"
#include "io/table.h"
#include "model/world.h"

namespace fb {

inline constexpr std::size_t max_table_rows = 1'000'000;
inline constexpr std::size_t max_table_cells = 20'000'000;

/// Whether a run ends at its first halt, or passes every halt on its way to `until`.
enum class AtHalt { Stop, PlayOn };

struct TableRequest {
  std::optional<double> until;
  std::vector<std::string> columns;  ///< formulas, which follow the time; if empty, default_columns
  std::optional<double> every;       ///< if absent, a round interval that gives about 100 rows
  AtHalt at_halt = AtHalt::Stop;     ///< PlayOn needs `until`
  std::vector<LiveInput> inputs;     ///< in order of time
};

struct SampledRun {
  Table table;  ///< up to the last good state if the run failed; without rows if it was cancelled
  RunEnd end;
};

/// What the world's graphs show, or with no graphs the position and velocity of each of the first ten moving bodies.
std::vector<std::string> default_columns(const World& world);

/// Throws InputError unless a run of the world can end: at a halt, or at an `until` that is not before its start.
void check_run_can_end(const World& world, std::optional<double> until);

/// Tabulates a run whose end is known, by running it again. It belongs to the thread of its system.
class RunSampler {
 public:
  /// `system` is compiled from `world`. Throws InputError.
  RunSampler(const World& world, std::shared_ptr<const System> system, const TableRequest& request);

  /// What the run must tally.
  [[nodiscard]] Tallies tallies() const;

  /// From the start to where `ended` stands. Throws InputError if there would be too many rows.
  [[nodiscard]] Table table(const Simulation& ended, const std::atomic<bool>* cancel = nullptr) const;

 private:
  [[nodiscard]] std::vector<double> row(const Simulation& simulation) const;

  std::shared_ptr<const System> system_;
  std::vector<Quantity> columns_;
  std::optional<double> every_;
  std::vector<LiveInput> inputs_;
};

/// Runs a world from its start, with a row at the start, after every interval and at the end. The first column is the
/// time, and headers read "A.vy (m/s)". Any thread may call it. Throws InputError.
SampledRun sample_run(const World& world, const TableRequest& request, const std::atomic<bool>* cancel = nullptr);

}  // namespace fb
