#include <cmath>
#include <filesystem>
#include <iostream>

#include "cli/commands.h"
#include "cli/interruption.h"
#include "elements/catalog.h"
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
    if (!std::isfinite(reading.value)) outcome.warnings.push_back(reading.formula + " has no value at the end.");
  }
  return outcome;
}

void check_csv_target(const std::string& target, const std::string& world_path) {
  std::error_code missing;
  if (std::filesystem::equivalent(target, world_path, missing)) {
    throw InputError("The table would overwrite the world.").within("--csv");
  }
}

void write_csv(const std::string& target, const std::string& text) {
  if (target == "-") {
    std::cout << text;
  } else {
    write_file(target, text);
  }
}

}  // namespace

Outcome run_command(const RunOptions& options) {
  const World world = configured_world(options.world);
  const std::shared_ptr<const System> system = at_place(options.world.path, [&] { return compile(world); });
  const std::optional<double> until = flag_value(world, "--until", options.until);
  at_place("--until", [&] { check_run_can_end(world, until); });

  Tallies tallies;
  std::vector<Quantity> reports;
  for (const std::string& formula : options.reports.empty() ? default_report(world, *system) : options.reports) {
    at_place("--report", [&] { tallies |= reports.emplace_back(*system, formula).tallies(); });
  }
  std::optional<RunSampler> sampler;
  if (options.csv) {
    check_csv_target(*options.csv, options.world.path);
    const TableRequest request{until, options.columns, flag_value(world, "--every", options.every)};
    tallies |= sampler.emplace(world, system, request).tallies();
  }

  Simulation simulation(system, tallies);
  const std::atomic<bool>& interrupted = catch_interruption();
  const RunEnd end = run_to_end(simulation, until, &interrupted);
  Outcome outcome = outcome_of(world, simulation, end, reports);
  if (options.world.dt && world.settings.get(settings_key::integrator) == "auto") {
    outcome.warnings.emplace_back("--dt has no effect on the auto integrator. Choose another with --integrator.");
  }
  if (sampler && options.csv && !interrupted) {
    const Table table = sampler->table(simulation, &interrupted);
    if (!interrupted) write_csv(*options.csv, csv_text(table, options.mark));
  }
  if (interrupted) {
    outcome.verdict = Verdict::Interrupted;
    outcome.detail = "The run was interrupted.";
  }
  return outcome;
}

}  // namespace fb
