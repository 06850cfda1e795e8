#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/solve.h"
#include "cli/outcome.h"
#include "cli/world_options.h"
#include "io/measurements.h"

// Each command throws InputError for a bad file, formula or flag.
namespace fb {

struct RunOptions {
  WorldOptions world;
  std::optional<std::string> until;
  std::vector<std::string> reports;
  std::optional<std::string> csv;  ///< a path, or "-" for standard output
  std::vector<std::string> columns;
  std::optional<std::string> every;
  DecimalMark mark = DecimalMark::Point;
  bool errors = false;
  unsigned threads = 0;  ///< 0 for one on each core
};

struct SolveOptions {
  const RunOptions& run;
  std::vector<std::string> vary;
  std::vector<Goal> goals;  ///< one for each of those
  std::string goal_flag;
};

struct SweepOptions {
  const RunOptions& run;
  std::vector<std::string> vary;
};

struct FitOptions {
  const RunOptions& run;
  std::string data_path;
  std::string time_column;
  std::vector<std::string> matches;
  std::vector<std::string> vary;
  TableClock clock = TableClock::World;
};

struct WorksheetOptions {
  const RunOptions& run;
  std::size_t count = 30;
  std::uint64_t seed = 1;
  std::optional<std::string> moodle;
};

Outcome run_command(const RunOptions& options);
Outcome solve_command(const SolveOptions& options);
Outcome sweep_command(const SweepOptions& options);
Outcome fit_command(const FitOptions& options);
Outcome worksheet_command(const WorksheetOptions& options);

/// Whether a world is valid and its start can be solved.
Outcome check_command(const std::string& path);

/// Writes a KDE Step file as a world, with a warning for each thing that is left out.
Outcome import_command(const std::string& step_path, const std::string& world_path);

}  // namespace fb
