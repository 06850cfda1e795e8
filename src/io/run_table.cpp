#include "io/run_table.h"

#include <algorithm>
#include <cmath>

#include "analysis/clock_halts.h"
#include "compile/compile.h"
#include "formula/text.h"
#include "io/report.h"
#include "model/parameters.h"

namespace fb {
namespace {

// A nearby 1, 2 or 5 times a power of ten. The bounds avoid √2 and √10, which are common times of fall.
double round_interval(double rough) {
  const double decade = std::pow(10.0, std::floor(std::log10(rough)));
  if (rough < 1.43 * decade) return decade;
  if (rough < 3.17 * decade) return 2 * decade;
  return rough < 7.09 * decade ? 5 * decade : 10 * decade;
}

// start + index·interval without the noise of binary arithmetic: 0.3, not 0.30000000000000004.
double row_time(double start, std::size_t index, double interval) {
  const double time = start + static_cast<double>(index) * interval;
  const double tidy = rounded_to(time, 15);
  return index > 0 && std::abs(tidy - time) < 1e-6 * interval ? tidy : time;
}

RunEnd run_until(Simulation& simulation, std::optional<double> until, AtHalt at_halt, const std::atomic<bool>* cancel) {
  RunEnd end = run_patiently(simulation, until, cancel);
  while (end.status == RunStatus::Halted && at_halt == AtHalt::PlayOn) end = run_patiently(simulation, until, cancel);
  return end;
}

RunEnd run_with(const std::vector<LiveInput>& inputs, Simulation& simulation, std::optional<double> until,
                AtHalt at_halt, const std::atomic<bool>* cancel) {
  auto input = std::ranges::lower_bound(inputs, simulation.time(), {}, &LiveInput::time);
  for (; input != inputs.end() && input->time < until.value_or(infinity); ++input) {
    RunEnd end = run_until(simulation, input->time, at_halt, cancel);
    if (end.status != RunStatus::Finished) return end;
    give_input(simulation, *input);
  }
  return run_until(simulation, until, at_halt, cancel);
}

}  // namespace

std::vector<std::string> default_columns(const World& world) {
  std::vector<std::string> columns = graphed_formulas(world);
  if (!columns.empty()) return columns;
  for (const std::string& body : first_moving_bodies(world, 10)) {
    for (const char* quantity : {".x", ".y", ".vx", ".vy"}) columns.push_back(body + quantity);
  }
  return columns;
}

void check_run_can_end(const World& world, std::optional<double> until) {
  if (!until && world.halts.empty()) throw InputError("The world has no halt, so the run needs an end time.");
  const double start = ParameterValues(world).evaluate(world.settings, settings_key::time);
  if (until && *until < start) throw InputError("The run would end before its start, t = " + exact_text(start) + ".");
}

RunSampler::RunSampler(const World& world, std::shared_ptr<const System> system, const TableRequest& request)
    : system_(std::move(system)), every_(request.every), inputs_(request.inputs) {
  if (every_ && !(*every_ > 0 && std::isfinite(*every_)))
    throw InputError("The interval between rows must be positive.");
  columns_.emplace_back(*system_, "t");
  for (const std::string& formula : request.columns.empty() ? default_columns(world) : request.columns) {
    if (formula != "t") at_place("column", [&] { columns_.emplace_back(*system_, formula); });
  }
}

Tallies RunSampler::tallies() const {
  Tallies all;
  for (const Quantity& column : columns_) all |= column.tallies();
  return all;
}

std::vector<double> RunSampler::row(const Simulation& simulation) const {
  std::vector<double> values(columns_.size());
  std::ranges::transform(columns_, values.begin(), [&](const Quantity& column) { return simulation.value(column); });
  return values;
}

Table RunSampler::table(const Simulation& ended, const std::atomic<bool>* cancel) const {
  Table table;
  for (const Quantity& column : columns_) table.headers.push_back(header_of(column.formula(), column.unit()));
  Simulation replay(system_, tallies());
  const double start = replay.time();
  const double duration = ended.time() - start;
  if (duration > 0) {
    const double interval = every_.value_or(round_interval(duration / 100));
    // A row that only rounding parts from the end would repeat the last one.
    const double count = std::max(1.0, std::ceil(duration / interval - 1e-6));
    const std::size_t limit = std::min(max_table_rows, max_table_cells / columns_.size());
    if (!(count <= static_cast<double>(limit))) {
      throw InputError("The table would have " + rounded_text(count, 3) + " rows, and may have " +
                       std::to_string(limit) + ". Choose a longer interval.");
    }
    for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
      const RunEnd end = run_with(inputs_, replay, row_time(start, index, interval), AtHalt::PlayOn, cancel);
      if (cancel != nullptr && *cancel) return {table.headers, {}};
      if (end.status != RunStatus::Finished) break;
      table.rows.push_back(row(replay));
    }
  }
  table.rows.push_back(row(ended));
  return table;
}

SampledRun sample_run(const World& world, const TableRequest& request, const std::atomic<bool>* cancel) {
  const std::shared_ptr<const System> system = compile(world);
  check_run_can_end(world, request.until);
  const RunSampler sampler(world, system, request);
  Simulation simulation(system, sampler.tallies());
  SampledRun run;
  run.end = run_with(request.inputs, simulation, request.until, request.until ? request.at_halt : AtHalt::Stop, cancel);
  if (run.end.status != RunStatus::Cancelled) run.table = sampler.table(simulation, cancel);
  if (run.table.rows.empty()) run.end = {RunStatus::Cancelled};
  return run;
}

}  // namespace fb
