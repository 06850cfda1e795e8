#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/outcome.h"
#include "cli/world_options.h"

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
};

Outcome run_command(const RunOptions& options);

/// Whether a world is valid and its start can be solved.
Outcome check_command(const std::string& path);

/// Writes a KDE Step file as a world, with a warning for each thing that is left out.
Outcome import_command(const std::string& step_path, const std::string& world_path);

}  // namespace fb
