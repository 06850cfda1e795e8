#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "analysis/adjustable.h"
#include "analysis/closed_forms/family.h"
#include "analysis/error_estimate.h"
#include "io/files.h"
#include "io/world_file.h"
#include "model/parameters.h"

namespace fb {
namespace {

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return no_value;
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

// How the estimates compare with the true errors.
struct Coverage {
  int worlds = 0;
  int unchecked = 0;
  int not_vouched_for = 0;
  int values = 0;
  int bounded = 0;
  int with_eight_digits = 0;
  double worst = 0;               ///< error / estimate
  std::vector<double> looseness;  ///< estimate / error, where the error is more than the last bit
  std::string missed;

  void add(const ErrorEstimate& estimate, const KnownWorld& known) {
    ++worlds;
    if (!estimate.vouches()) {
      ++(estimate.events_differ ? not_vouched_for : unchecked);
      return;
    }
    std::size_t index = 0;
    for (const auto& [formula, truth] : known.truth) {
      const auto error = static_cast<double>(std::abs(estimate.values[index] - truth));
      const double size = std::abs(estimate.values[index]);
      const double bound = estimate.errors[index++];
      ++values;
      bounded += error <= bound ? 1 : 0;
      with_eight_digits += bound <= 1e-8 * std::max(1.0, size) ? 1 : 0;
      if (!(error <= bound)) missed.append("  Missed: ").append(known.kind).append(", ").append(formula).append("\n");
      if (error > worst * bound) worst = error / bound;
      if (error > 2.3e-16 * size && size > 0) looseness.push_back(bound / error);
    }
  }

  void print(const std::string& name) const {
    std::cout << std::setprecision(3) << name << ": " << worlds << " worlds, " << unchecked << " unchecked, "
              << not_vouched_for << " not vouched for; " << bounded << " of " << values << " bounded, "
              << with_eight_digits << " to eight digits; error / estimate at most " << worst << "; estimate / error "
              << percentile(looseness, 0.5) << " (median), " << percentile(looseness, 0.9) << " (90%)\n";
  }

  void expect_trustworthy() const {
    std::cout << missed;
    EXPECT_GE(bounded, 0.99 * values);
    EXPECT_LE(worst, 10);
    EXPECT_LE(unchecked + not_vouched_for, 0.05 * worlds);
    EXPECT_LE(percentile(looseness, 0.5), 30);
  }
};

ErrorEstimate estimate_of(const World& world, const KnownWorld& known) {
  std::vector<std::string> formulas;
  formulas.reserve(known.truth.size());
  for (const auto& entry : known.truth) formulas.push_back(entry.first);
  Monitor monitor(nullptr, 1);
  return estimate_errors(world, known.plan, formulas, monitor);
}

// Over every value that a run in tests/problems is known to give.
Coverage coverage_of_problems(std::optional<double> tolerance) {
  Coverage coverage;
  const nlohmann::json answers = nlohmann::json::parse(read_file("tests/problems/answers.json"));
  for (const auto& [name, problem] : answers.items()) {
    const Texts args = problem["args"];
    if (args[0] != "run" || problem["expect"].empty()) continue;
    World world = load_world("tests/problems/" + name + ".freebody");
    if (tolerance) world.settings.set(settings_key::tolerance, *tolerance);
    KnownWorld known{.kind = name};
    for (std::size_t index = 1; index < args.size(); index += 2) {
      const std::string& given = args[index + 1];
      if (args[index] == "--until") known.plan.until = given;
      if (args[index] != "--set") continue;
      const Adjustable changed = find_adjustable(world, given.substr(0, given.find('=')));
      changed.set(world, changed.value_of(world, Scalar(given.substr(given.find('=') + 1))));
    }
    for (const auto& entry : problem["expect"].items()) known.truth[entry.key()] = entry.value().get<double>();
    coverage.add(estimate_of(world, known), known);
  }
  coverage.print("Problems");
  return coverage;
}

TEST(ErrorCoverage, OfKnownAnswersWithoutBeingVague) {
  const Coverage coverage = coverage_of_problems(std::nullopt);
  coverage.expect_trustworthy();
  EXPECT_GT(coverage.values, 100);
  EXPECT_GE(coverage.with_eight_digits, 0.95 * coverage.values);
}

TEST(ErrorCoverage, OfKnownAnswersAtALooseTolerance) { coverage_of_problems(1e-6).expect_trustworthy(); }

// FREEBODY_SEEDS=FIRST:COUNT runs others, or more.
TEST(ErrorCoverage, OfClosedForms) {
  unsigned first = 0;
  unsigned count = 2000;
  char colon = 0;
  if (const char* given = std::getenv("FREEBODY_SEEDS")) std::istringstream(given) >> first >> colon >> count;
  if (count == 1) std::cout << closed_form_world(first).text << '\n';
  std::vector<KnownWorld> worlds(count);
  std::vector<ErrorEstimate> estimates(count);
  Monitor().for_each(count, 1, [&](std::size_t index) {
    worlds[index] = closed_form_world(first + static_cast<unsigned>(index));
    estimates[index] = estimate_of(parse_world(worlds[index].text), worlds[index]);
  });
  Coverage all;
  std::map<std::string, Coverage> groups;
  for (unsigned index = 0; index < count; ++index) {
    KnownWorld& known = worlds[index];
    groups[known.kind].add(estimates[index], known);
    groups[known.has_default_solver ? "Default solver" : "Other solvers"].add(estimates[index], known);
    known.kind += " " + std::to_string(first + index);
    all.add(estimates[index], known);
    EXPECT_NE(estimates[index].reliability, Reliability::Chaotic) << known.kind;
  }
  for (const auto& [name, coverage] : groups) coverage.print(name);
  all.print("All");
  all.expect_trustworthy();
}

}  // namespace
}  // namespace fb
