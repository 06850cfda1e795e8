#include "cli/reported_run.h"

#include <cmath>
#include <filesystem>
#include <iostream>

#include "analysis/clock_halts.h"
#include "analysis/error_estimate.h"
#include "cli/interruption.h"
#include "cli/progress_line.h"
#include "cli/slip_warnings.h"
#include "compile/compile.h"
#include "formula/input_error.h"
#include "io/files.h"
#include "io/report.h"
#include "io/run_table.h"

namespace fb {
namespace {

std::string halt_text(const Part& halt) {
  if (halt.has(halt_key::when)) return halt.get(halt_key::when);
  return (halt.has(halt_key::of) ? halt.get(halt_key::of) + ": " : "") + halt.get(halt_key::on);
}

ReportedValue reading_of(const Simulation& simulation, const Quantity& quantity) {
  return {quantity.formula(), simulation.value(quantity), quantity.unit()};
}

Outcome outcome_of(const World& world, const Simulation& simulation, const RunEnd& end,
                   const std::vector<Quantity>& reports) {
  Outcome outcome{.time = reading_of(simulation, Quantity(simulation.system(), "t")),
                  .warnings = simulation.warnings()};
  if (end.failure) {
    outcome.verdict = Verdict::Failed;
    outcome.detail = end.failure->message;
  } else if (const std::optional<std::size_t> halt = simulation.halt()) {
    outcome.verdict = Verdict::Halted;
    outcome.detail = halt_text(world.halts.at(*halt));
  }
  for (const Quantity& report : reports) {
    const ReportedValue& reading = outcome.readings.emplace_back(reading_of(simulation, report));
    if (std::isfinite(reading.value)) continue;
    const std::string cause = simulation.why_undefined(report);
    outcome.warnings.push_back(reading.formula + " has no value at the end." + (cause.empty() ? "" : " " + cause));
  }
  return outcome;
}

// A run with its reports and its table, ready to go.
struct PreparedRun {
  PreparedRun(const World& world, const RunOptions& options)
      : system(at_place(options.world.path, [&] { return compile(world); })),
        until(flag_value(world, "--until", options.until, dimension::time)) {
    at_place("--until", [&] { check_run_can_end(world, until); });
    for (const std::string& formula : reports_of(world, options)) {
      at_place("--report", [&] { tallies |= reports.emplace_back(*system, formula).tallies(); });
    }
    if (!options.csv) return;
    check_output_spares("--csv", *options.csv, options.world.path);
    const TableRequest request{until, options.columns, flag_value(world, "--every", options.every, dimension::time)};
    tallies |= sampler.emplace(world, system, request).tallies();
  }

  std::shared_ptr<const System> system;
  std::optional<double> until;
  Tallies tallies;
  std::vector<Quantity> reports;
  std::optional<RunSampler> sampler;
};

// Pauses never change a run, so it is taken in parts to tell how far it has got.
RunEnd run_showing_progress(Simulation& simulation, std::optional<double> until, const std::atomic<bool>& interrupted) {
  ProgressLine progress("Running");
  const double start = simulation.time();
  for (int percent = 1; until && percent < 100; ++percent) {
    RunEnd end = run_to_end(simulation, std::lerp(start, *until, percent / 100.0), &interrupted);
    if (end.status != RunStatus::Finished) return end;
    progress.report(percent / 100.0);
  }
  return run_patiently(simulation, until, &interrupted);
}

// The time comes last.
std::vector<ReportedValue*> all_values(Outcome& outcome) {
  std::vector<ReportedValue*> values;
  values.reserve(outcome.readings.size() + 1);
  for (ReportedValue& reading : outcome.readings) values.push_back(&reading);
  if (outcome.time) values.push_back(&*outcome.time);
  return values;
}

std::vector<std::string> formulas_of(const std::vector<ReportedValue*>& values) {
  std::vector<std::string> formulas(values.size());
  std::ranges::transform(values, formulas.begin(), &ReportedValue::formula);
  return formulas;
}

void add_errors(Outcome& outcome, const World& world, const RunOptions& options) {
  const std::vector<ReportedValue*> values = all_values(outcome);
  ProgressLine progress("Estimating errors", options.threads);
  const ErrorEstimate estimate = estimate_errors(world, plan_of(options), formulas_of(values), progress);
  for (std::size_t index = 0; index < values.size(); ++index) values[index]->error = estimate.errors[index];
  for (const std::string& remark : remarks_on(estimate)) outcome.warnings.push_back(remark);
  outcome.vouched = estimate.vouches();
}

}  // namespace

World checked_world(const RunOptions& options) {
  World world = configured_world(options.world);
  const PreparedRun checked(world, options);
  return world;
}

RunPlan plan_of(const RunOptions& options) { return {options.until}; }

std::vector<std::string> reports_of(const World& world, const RunOptions& options) {
  return options.reports.empty() ? default_report(world, *compile(world)) : options.reports;
}

void add_search_errors(Outcome& outcome, const World& finer, const RunOptions& options) {
  const std::vector<ReportedValue*> values = all_values(outcome);
  const ProgressLine progress("Estimating errors");
  const RunResult again =
      run_once(finer, measures_of(formulas_of(values)), plan_of(options), 3 * step_limit(*compile(finer)), progress);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index]->error = values[index]->error.value_or(0) + 2 * std::abs(again.values[index] - values[index]->value);
  }
}

void check_output_spares(const std::string& flag, const std::string& output, const std::string& input) {
  std::error_code missing;
  if (std::filesystem::equivalent(output, input, missing)) {
    throw InputError((flag == "--csv" ? "The table" : "It") + (" would overwrite " + input + ".")).within(flag);
  }
}

void write_csv(const std::string& target, const std::string& text) {
  if (target == "-") {
    std::cout << text;
  } else {
    write_file(target, text);
  }
}

Outcome run_command(const RunOptions& options) { return reported_run(configured_world(options.world), options); }

Outcome reported_run(const World& world, const RunOptions& options) {
  const auto [system, until, tallies, reports, sampler] = PreparedRun(world, options);
  Simulation simulation(system, tallies);
  const std::atomic<bool>& interrupted = catch_interruption();
  const RunEnd end = run_showing_progress(simulation, until, interrupted);
  Outcome outcome = outcome_of(world, simulation, end, reports);
  for (ReportedValue& reading : outcome.readings) {
    if (const auto label = world.report_labels.find(reading.formula); label != world.report_labels.end())
      reading.label = label->second;
  }
  warn_of_flag(outcome, *system, "--report", options.reports);
  warn_of_flag(outcome, *system, "--until", {options.until.value_or("")}, dimension::time);
  warn_of_flag(outcome, *system, "--column", options.columns);
  const std::string integrator = world.settings.get(settings_key::integrator);
  if (options.world.dt && (integrator == "auto" || integrator == "radau"))
    outcome.warnings.push_back("--dt has no effect on the " + integrator +
                               " integrator. Choose another with --integrator.");
  if (sampler && options.csv && !interrupted) {
    const Table table = sampler->table(simulation, &interrupted);
    if (!interrupted) write_csv(*options.csv, csv_text(table, options.mark));
  }
  if (interrupted) {
    outcome.verdict = Verdict::Interrupted;
    outcome.detail = "The run was interrupted.";
  }
  if (options.errors && outcome.succeeded()) add_errors(outcome, world, options);
  return outcome;
}

}  // namespace fb
