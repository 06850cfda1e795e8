#include <algorithm>
#include <cmath>

#include "analysis/error_estimate.h"
#include "cli/commands.h"
#include "cli/progress_line.h"
#include "cli/reported_run.h"
#include "cli/slip_warnings.h"
#include "compile/compile.h"
#include "formula/text.h"
#include "io/sweep_table.h"

namespace fb {
namespace {

std::vector<ErrorEstimate> errors_of_rows(const World& world, const std::vector<SweepAxis>& axes,
                                          const std::vector<SweepRow>& rows, const RunOptions& options) {
  const std::vector<std::string> reports = reports_of(world, options);
  std::vector<ErrorEstimate> errors(rows.size(), {.errors = std::vector(reports.size(), no_value)});
  ProgressLine progress("Estimating errors", options.threads);
  progress.for_each(rows.size(), 1, [&](std::size_t index) {
    if (!rows[index].run.has_values()) return;
    Monitor alone = progress.for_one_task();
    errors[index] = estimate_errors(world_of_row(world, axes, rows[index]), plan_of(options), reports, alone);
  });
  return errors;
}

void note_doubtful_rows(const std::vector<ErrorEstimate>& errors, Outcome& outcome) {
  const auto is_doubtful = [](const ErrorEstimate& estimate) { return !estimate.vouches(); };
  const auto count = std::ranges::count_if(errors, is_doubtful);
  outcome.vouched = count == 0;
  if (count == 0) return;
  const auto first = std::ranges::find_if(errors, is_doubtful) - errors.begin() + 1;
  outcome.warnings.push_back("Freebody cannot vouch for the errors of row " + std::to_string(first) +
                             (count > 1 ? " and " + std::to_string(count - 1) + " more" : "") +
                             ": a run at tighter settings does not meet the same events.");
}

}  // namespace

Outcome sweep_command(const SweepOptions& options) {
  const World world = checked_world(options.run);
  std::vector<SweepAxis> axes;
  axes.reserve(options.vary.size());
  for (const std::string& text : options.vary) axes.push_back(sweep_axis(world, text));
  const std::vector<std::string> reports = reports_of(world, options.run);
  const std::vector<SweepRow> rows = [&] {
    ProgressLine progress("Sweeping", options.run.threads);
    return at_place("--vary", [&] { return sweep(world, axes, reports, plan_of(options.run), progress); });
  }();

  Outcome outcome;
  for (const SweepAxis& axis : axes) warn_of_search(outcome, world, {axis.range});
  warn_of_flag(outcome, *compile(world), "--report", options.run.reports);
  SweepReport& report = outcome.sweep.emplace(SweepReport{.table = sweep_table(world, axes, reports, rows)});
  for (const SweepAxis& axis : axes) report.names.push_back(axis.range.what.name);
  report.names.insert(report.names.end(), reports.begin(), reports.end());
  for (const SweepRow& row : rows) {
    const Ending ending = row.run.ending;
    report.verdicts.push_back(ending == Ending::Halted     ? Verdict::Halted
                              : ending == Ending::Finished ? Verdict::Finished
                                                           : Verdict::Failed);
  }
  if (options.run.errors) {
    const std::vector<ErrorEstimate> errors = errors_of_rows(world, axes, rows, options.run);
    report.error_columns = reports.size();
    for (const std::string& formula : reports) report.table.headers.push_back("error of " + formula);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::ranges::copy(errors[row].errors, std::back_inserter(report.table.rows[row]));
    }
    note_doubtful_rows(errors, outcome);
  }
  if (const std::optional<std::string> note = failed_runs_note(axes, rows)) {
    if (std::ranges::none_of(rows, [](const SweepRow& row) { return row.run.has_values(); })) {
      return {.verdict = Verdict::Failed, .detail = *note, .warnings = outcome.warnings};
    }
    outcome.warnings.push_back(*note);
  }
  if (options.run.csv) write_csv(*options.run.csv, csv_text(report.table, options.run.mark));
  report.is_written = options.run.csv.has_value();
  return outcome;
}

}  // namespace fb
