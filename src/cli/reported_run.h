#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/experiment.h"
#include "cli/commands.h"

// The run with which run, solve and fit all end.
namespace fb {

/// The world of the options, with its end time, reports and table checked before any long work. Throws InputError.
World checked_world(const RunOptions& options);

/// The end time may be a formula of a parameter that is varied.
RunPlan plan_of(const RunOptions& options);

/// The --report formulas, or the world's own.
std::vector<std::string> reports_of(const World& world, const RunOptions& options);

/// Runs a world, reads its reports, and writes its table and estimates its errors if the options say so.
Outcome reported_run(const World& world, const RunOptions& options);

/// Widens the errors of a world that was searched for by what changes in `finer`, found at tighter settings.
void add_search_errors(Outcome& outcome, const World& finer, const RunOptions& options);

/// Throws InputError if writing what `flag` names would destroy `input`.
void check_output_spares(const std::string& flag, const std::string& output, const std::string& input);
void write_csv(const std::string& target, const std::string& text);

}  // namespace fb
