#include "analysis/error_estimate.h"

#include <nlohmann/json.hpp>

#include "analysis/digits.h"
#include "engine/support/trial.h"
#include "io/files.h"
#include "model/parameters.h"

namespace fb {
namespace {

struct Coverage {
  int values = 0;
  int bounded = 0;
  int with_eight_digits = 0;
  std::string missed;
};

// Over every value that a run in tests/problems is known to give.
Coverage coverage_at(std::optional<double> tolerance) {
  Coverage coverage;
  const nlohmann::json answers = nlohmann::json::parse(read_file("tests/problems/answers.json"));
  for (const auto& [name, problem] : answers.items()) {
    const Texts args = problem["args"];
    if (args[0] != "run" || problem["expect"].empty()) continue;
    World world = load_world("tests/problems/" + name + ".freebody");
    if (tolerance) world.settings.set(settings_key::tolerance, *tolerance);
    RunPlan plan;
    for (std::size_t index = 1; index < args.size(); index += 2) {
      const std::string& given = args[index + 1];
      if (args[index] == "--until") plan.until = given;
      if (args[index] == "--set")
        set_parameter(world, given.substr(0, given.find('=')), given.substr(given.find('=') + 1));
    }
    Texts formulas;
    for (const auto& entry : problem["expect"].items()) formulas.push_back(entry.key());
    Monitor monitor;
    const RunResult run = run_once(world, measures_of(formulas), plan, 1'000'000, monitor);
    const ErrorEstimate estimate = estimate_errors(world, plan, formulas, monitor);
    for (std::size_t index = 0; index < formulas.size(); ++index) {
      const double known = problem["expect"][formulas[index]];
      const bool bounded = std::abs(run.values[index] - known) <= estimate.errors[index];
      ++coverage.values;
      coverage.bounded += bounded ? 1 : 0;
      coverage.with_eight_digits += estimate.errors[index] <= 1e-8 * std::max(1.0, std::abs(known)) ? 1 : 0;
      if (!bounded) coverage.missed += " " + name + ":" + formulas[index];
    }
  }
  std::cout << coverage.bounded << " of " << coverage.values << " bounded, " << coverage.with_eight_digits
            << " to eight digits. Missed:" << coverage.missed << '\n';
  return coverage;
}

TEST(ErrorEstimate, BoundsTheTrueErrorOfKnownAnswersWithoutBeingVague) {
  const Coverage coverage = coverage_at(std::nullopt);
  EXPECT_GT(coverage.values, 100);
  EXPECT_GE(coverage.bounded, 0.95 * coverage.values);
  EXPECT_GE(coverage.with_eight_digits, 0.95 * coverage.values);
}

TEST(ErrorEstimate, BoundsTheTrueErrorAtALooseTolerance) {
  const Coverage coverage = coverage_at(1e-6);
  EXPECT_GE(coverage.bounded, 0.95 * coverage.values);
}

TEST(ErrorEstimate, TellsACoarseStep) {
  // Euler's method lags a free fall by g t dt / 2.
  const World world = world_of(R"("bodies": [{"name": "A"}], "solver": {"integrator": "euler", "dt": 0.125})");
  Monitor monitor;
  const ErrorEstimate estimate = estimate_errors(world, {1.0}, {"A.y"}, monitor);
  EXPECT_EQ(estimate.reliability, Reliability::CoarseStep);
  EXPECT_GE(estimate.errors[0], g / 16);
  EXPECT_LE(estimate.errors[0], 3 * g / 16);
}

TEST(ErrorEstimate, TellsChaosFromItsEarlyCalm) {
  const World world =
      world_of(R"("bodies": [{"name": "A", "position": [0.6, 0.8]}, {"name": "B", "position": [0.6, 1.8]}],
    "constraints": [{"type": "rod", "between": [[0, 0], "A"]}, {"type": "rod", "between": ["A", "B"]}])");
  Monitor monitor;
  EXPECT_EQ(estimate_errors(world, {2.0}, {"B.x", "world.drift"}, monitor).reliability, Reliability::Sound);
  const ErrorEstimate late = estimate_errors(world, {30.0}, {"B.x", "world.energy"}, monitor);
  EXPECT_EQ(late.reliability, Reliability::Chaotic);
  EXPECT_LT(late.errors[1], 1e-6);
}

TEST(Digits, OnlyThoseAboveTheErrorHold) {
  EXPECT_EQ(digits_that_hold(123.456, 0.004, 8), 5);
  EXPECT_EQ(digits_that_hold(-123.456, 20, 8), 1);
  EXPECT_EQ(digits_that_hold(1e-16, 1e-14, 8), 0);
  EXPECT_EQ(digits_that_hold(1, 1e-14, 8), 8);
}

}  // namespace
}  // namespace fb
