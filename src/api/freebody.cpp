#include "freebody/freebody.h"

#include <algorithm>
#include <utility>

#include "analysis/solve.h"
#include "elements/catalog.h"
#include "engine/run.h"
#include "io/run_table.h"
#include "io/world_file.h"
#include "model/parameters.h"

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

fb::World with_parameter(fb::World world, const std::string& name, const fb::Scalar& value) {
  with_public_errors([&] {
    fb::set_parameter(world, name, value);
    fb::compile(world);
  });
  return world;
}

}  // namespace

struct Result::Data {
  fb::Simulation simulation;
  fb::RunEnd end;
};

Result::Result(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Status Result::status() const {
  if (data_->end.status == fb::RunStatus::Halted) return Status::Halted;
  return data_->end.status == fb::RunStatus::Finished ? Status::Finished : Status::Failed;
}

double Result::time() const { return data_->simulation.time(); }

double Result::value(std::string_view formula) const {
  return with_public_errors([&] { return data_->simulation.value(fb::Quantity(data_->simulation.system(), formula)); });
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
  with_public_errors([&] { fb::check_run_can_end(data_->world, until); });
  // Any quantity may be asked for afterwards, so everything is tallied.
  fb::Simulation simulation(fb::compile(data_->world), {.work = true, .path = true});
  fb::RunEnd end = fb::run_to_end(simulation, until);
  return Result(std::make_shared<Result::Data>(Result::Data{std::move(simulation), std::move(end)}));
}

std::vector<double> World::solve(const std::string& parameter, double low, double high, const std::string& target,
                                 std::optional<double> until) const {
  const fb::Solutions solutions = with_public_errors([&] {
    fb::check_run_can_end(data_->world, until);
    fb::Monitor monitor;
    const fb::VariedRange range{fb::find_adjustable(data_->world, parameter), low, high};
    return fb::solve(data_->world, range, {fb::GoalKind::Target, target}, {until}, monitor);
  });
  std::vector<double> values(solutions.found.size());
  std::ranges::transform(solutions.found, values.begin(), &fb::Solution::at);
  return values;
}

}  // namespace freebody
