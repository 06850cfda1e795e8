#include "freebody/freebody.h"

#include <algorithm>
#include <utility>

#include "analysis/clock_halts.h"
#include "analysis/joint_solve.h"
#include "analysis/solve.h"
#include "compile/compile.h"
#include "engine/core/system.h"
#include "engine/run/run.h"
#include "io/run_table.h"
#include "io/world_file.h"

namespace freebody {
namespace {

template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const fb::InputError& error) {
    throw InputError(error.what());
  }
}

fb::VariedRange range_of(const fb::World& world, const Unknown& unknown) {
  const fb::Adjustable what = fb::find_adjustable(world, unknown.name);
  return {what, unknown.low * what.unit_size, unknown.high * what.unit_size};
}

fb::World with_parameter(fb::World world, const std::string& name, const fb::Scalar& value) {
  with_public_errors([&] {
    fb::set_adjustable(world, name, value);
    fb::compile(world);
  });
  return world;
}

}  // namespace

struct Result::Data {
  Data(const fb::World& world, std::optional<double> end_time) : simulation(fb::compile(world)), until(end_time) {
    with_public_errors([&] { fb::check_run_can_end(world, until); });
  }

  // Tallies such as work cost far more than the motion, so the run is repeated with them only if they are asked for.
  const fb::Simulation& with_tallies(fb::Tallies needed) const {
    if (needed == fb::Tallies{}) return simulation;
    if ((needed |= tallies) != tallies || !tallied) {
      tallied.emplace(fb::compile(simulation.system().world), tallies = needed);
      fb::run_patiently(*tallied, until);
    }
    return *tallied;
  }

  fb::Simulation simulation;
  std::optional<double> until;
  fb::RunEnd end;
  mutable fb::Tallies tallies;
  mutable std::optional<fb::Simulation> tallied;
};

Result::Result(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Status Result::status() const {
  if (data_->end.status == fb::RunStatus::Halted) return Status::Halted;
  return data_->end.status == fb::RunStatus::Finished ? Status::Finished : Status::Failed;
}

double Result::time() const { return data_->simulation.time(); }

double Result::value(std::string_view formula) const {
  return with_public_errors([&] {
    const fb::Simulation& run = data_->with_tallies(fb::Quantity(data_->simulation.system(), formula).tallies());
    return run.value(fb::Quantity(run.system(), formula));
  });
}

std::string Result::error() const { return data_->end.failure.value_or(fb::Failure{}).message; }

std::vector<std::string> Result::warnings() const { return data_->simulation.warnings(); }

struct World::Data {
  fb::World world;
};

World::World(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

World World::load(const std::filesystem::path& path) {
  return World(std::make_shared<Data>(Data{with_public_errors([&] { return fb::load_world(path); })}));
}

World World::parse(std::string_view text) {
  return World(std::make_shared<Data>(Data{with_public_errors([&] { return fb::parse_world(text); })}));
}

void World::set(const std::string& parameter, double value) {
  data_ = std::make_shared<Data>(Data{with_parameter(data_->world, parameter, value)});
}

void World::set(const std::string& parameter, const std::string& formula) {
  data_ = std::make_shared<Data>(Data{with_parameter(data_->world, parameter, formula)});
}

Result World::run(std::optional<double> until) const {
  const auto run = std::make_shared<Result::Data>(data_->world, until);
  run->end = fb::run_patiently(run->simulation, until);
  return Result(run);
}

Result World::run(double until, double interval, const Watcher& watch) const {
  if (!(interval > 0)) throw InputError("The interval must be greater than 0.");
  const auto run = std::make_shared<Result::Data>(data_->world, until);
  fb::Simulation& simulation = run->simulation;
  const double start = simulation.time();
  std::vector<Body> bodies;
  for (std::size_t frame = 0; run->end.status == fb::RunStatus::Finished; ++frame) {
    const double time = start + static_cast<double>(frame) * interval;
    run->end = fb::run_to_end(simulation, std::min(time, until));
    if (run->end.status != fb::RunStatus::Finished || time > until + 1e-9 * interval) break;
    const std::span<const fb::Vec2> phase = simulation.phase();
    bodies.clear();
    for (std::size_t i = 0; i < phase.size(); i += 2)
      bodies.push_back({phase[i].x, phase[i].y, phase[i + 1].x, phase[i + 1].y});
    watch(simulation.time(), bodies);
  }
  return Result(run);
}

std::vector<double> World::solve(const std::string& parameter, double low, double high, const std::string& target,
                                 std::optional<double> until) const {
  return with_public_errors([&] {
    fb::check_run_can_end(data_->world, until);
    fb::Monitor monitor;
    const fb::VariedRange range = range_of(data_->world, {parameter, low, high});
    std::vector<double> values;
    for (const fb::Solution& each :
         fb::solve(data_->world, range, {fb::GoalKind::Target, target}, {until}, monitor).found)
      values.push_back(each.at / range.what.unit_size);
    return values;
  });
}

std::vector<std::vector<double>> World::solve(const std::vector<Unknown>& unknowns,
                                              const std::vector<std::string>& targets,
                                              std::optional<double> until) const {
  if (unknowns.empty()) throw InputError("There is nothing to solve for.");
  return with_public_errors([&] {
    fb::check_run_can_end(data_->world, until);
    fb::Monitor monitor;
    fb::JointProblem problem{{}, targets, {until}};
    for (const Unknown& unknown : unknowns) problem.unknowns.push_back(range_of(data_->world, unknown));
    std::vector<std::vector<double>> found = fb::solve_jointly(data_->world, problem, monitor).found;
    for (std::vector<double>& values : found) {
      for (std::size_t index = 0; index < values.size(); ++index)
        values[index] /= problem.unknowns[index].what.unit_size;
    }
    return found;
  });
}

}  // namespace freebody
