#include <algorithm>
#include <cmath>

#include "analysis/error_estimate.h"
#include "cli/commands.h"
#include "cli/progress_line.h"
#include "cli/reported_run.h"
#include "cli/slip_warnings.h"
#include "compile/compile.h"
#include "formula/text.h"
#include "io/files.h"
#include "io/measurements.h"

namespace fb {
namespace {

Matching matching_of(const World& world, const MeasuredTable& table, const FitOptions& options) {
  Matching matching{.time_column = at_place("--time", [&] { return table.find(options.time_column); }),
                    .clock = options.clock,
                    .until = flag_value(world, "--until", options.run.until, dimension::time),
                    .clock_advice = "add --from-first-row"};
  at_place("--match", [&] {
    const std::shared_ptr<const System> system = compile(world);
    for (const std::string& match : options.matches) {
      const auto [formula, column] = split_assignment(match, "FORMULA=COLUMN");
      matching.matches.push_back({Quantity(*system, formula).formula(), table.find(column)});
    }
  });
  return matching;
}

FitResult fitted(const World& world, const Measurements& data, const std::vector<VariedRange>& varied,
                 unsigned threads) {
  ProgressLine progress("Fitting", threads);
  return fit(world, data.series, varied, progress);
}

// The run of the fitted world that is reported ends with the measurements.
RunOptions up_to_the_last_row(RunOptions options, const Measurements& data) {
  double last = -infinity;
  for (const MeasuredSeries& series : data.series) last = std::max(last, std::ranges::max(series.times));
  if (!options.until) options.until = exact_text(last);
  return options;
}

FitReport report_of(const std::vector<VariedRange>& varied, const FitResult& result) {
  FitReport report{.rms = {"rms", result.rms, result.unit}};
  for (const std::vector<double>& residuals : result.residuals) report.points += residuals.size();
  for (std::size_t index = 0; index < varied.size(); ++index) {
    report.varied.push_back({varied[index].what.name, result.values[index], varied[index].what.unit});
  }
  report.standard_errors = result.standard_errors;
  return report;
}

}  // namespace

Outcome fit_command(const FitOptions& options) {
  const World world = configured_world(options.run.world);
  std::vector<VariedRange> varied;
  varied.reserve(options.vary.size());
  for (const std::string& text : options.vary) varied.push_back(varied_range(world, text));
  if (options.run.csv) check_output_spares("--csv", *options.run.csv, options.data_path);

  const std::string bytes = read_file(options.data_path);
  const MeasuredTable table = at_place(options.data_path, [&] { return parse_measured_table(bytes); });
  const Matching matching = matching_of(world, table, options);
  const Measurements data = at_place(options.data_path, [&] { return measurements_of(table, matching, world); });
  RunOptions run = up_to_the_last_row(options.run, data);
  checked_world(run);

  const FitResult result = fitted(world, data, varied, run.threads);
  if (!result.error.empty()) {
    Outcome failed{.verdict = Verdict::Failed, .detail = result.error, .warnings = data.notes, .columns = data.columns};
    warn_of_search(failed, world, varied);
    return failed;
  }
  // The fit plays on through halts, and so does the run that is reported.
  World best = adjusted(world, varied, result.values);
  best.halts.clear();
  if (run.reports.empty()) run.reports = {"t"};
  Outcome outcome = reported_run(best, run);
  outcome.columns = data.columns;
  warn_of_search(outcome, world, varied);
  FitReport& report = outcome.fit.emplace(report_of(varied, result));
  if (run.errors && outcome.succeeded()) {
    const World finer = at_tolerance(best, reference_tolerance);
    const FitResult again = fitted(finer, data, varied, run.threads);
    for (std::size_t index = 0; index < varied.size(); ++index) {
      report.varied[index].error =
          again.error.empty() ? 2 * std::abs(again.values[index] - result.values[index]) : no_value;
    }
    if (again.error.empty()) {
      add_search_errors(outcome, adjusted(finer, varied, again.values), run);
    } else {
      outcome.warnings.emplace_back("Freebody cannot vouch for the fit: at tighter settings there is none.");
      outcome.vouched = false;
    }
  }
  if (options.run.reports.empty()) outcome.readings.clear();
  outcome.warnings.insert(outcome.warnings.begin(), data.notes.begin(), data.notes.end());
  outcome.warnings.insert(outcome.warnings.end(), result.notes.begin(), result.notes.end());
  return outcome;
}

}  // namespace fb
