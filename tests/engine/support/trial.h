#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <string>
#include <vector>

#include "compile/compile.h"
#include "engine/run/run.h"
#include "io/world_file.h"

namespace fb {

inline constexpr double g = 9.81;
inline constexpr double pi = std::numbers::pi;

/// A world from the members of its JSON object.
inline World world_of(const std::string& members) { return parse_world(R"({"freebody": 1, )" + members + "}"); }

inline World second_version(const std::string& members) { return parse_world(R"({"freebody": 2, )" + members + "}"); }

inline World world_from(nlohmann::json file) {
  file["freebody"] = 1;
  return parse_world(file.dump());
}

/// A run that tallies everything, read by formula.
class Trial {
 public:
  explicit Trial(const World& world, QuickPaths quick_paths = QuickPaths::On)
      : simulation(compile(world), {.work = true, .path = true, .link_angles = true}, quick_paths) {}
  /// A world of version 2, which also keeps what the `asked` formulas need.
  Trial(const std::string& members, const std::vector<std::string>& asked)
      : simulation(start(compile(second_version(members)), asked)) {}
  explicit Trial(const std::string& members, QuickPaths quick_paths = QuickPaths::On)
      : Trial(world_of(members), quick_paths) {}

  [[nodiscard]] double operator()(const std::string& formula) const {
    return simulation.value(Quantity(simulation.system(), formula));
  }

  Trial& until(double time) { return run(time, RunStatus::Finished); }
  Trial& to_halt() { return run(std::nullopt, RunStatus::Halted); }
  [[nodiscard]] Failure to_failure(std::optional<double> time) {
    const RunEnd end = run_to_end(simulation, time);
    EXPECT_EQ(end.status, RunStatus::Failed);
    return end.failure.value_or(Failure{});
  }

  /// Their keys, in order: "land stick".
  [[nodiscard]] std::string events() {
    std::string keys;
    for (const Event& event : simulation.take_events())
      keys.append(keys.empty() ? "" : " ").append(event_key(event.kind));
    return keys;
  }

  Simulation simulation;

 private:
  static Simulation start(const std::shared_ptr<const System>& system, const std::vector<std::string>& asked) {
    Tallies tallies{.work = true, .path = true, .link_angles = true, .impulse = true, .heat = true};
    for (const std::string& formula : asked) tallies |= Quantity(*system, formula).tallies();
    return Simulation(system, tallies);
  }

  Trial& run(std::optional<double> time, RunStatus expected) {
    const RunEnd end = run_to_end(simulation, time);
    EXPECT_EQ(end.status, expected) << (end.failure ? end.failure->message : "") << " at t = " << simulation.time();
    return *this;
  }
};

/// A run of a world of version 2.
inline Trial trial_of(const std::string& members, const std::vector<std::string>& asked = {}) {
  return {members, asked};
}

/// Whether a world of version 2 is refused with a message that has all the words.
inline testing::AssertionResult is_refused(const std::string& members, const std::vector<std::string>& words) {
  try {
    (void)compile(second_version(members));
  } catch (const InputError& error) {
    const std::string message = error.what();
    if (std::ranges::all_of(words, [&](const std::string& word) { return message.find(word) != std::string::npos; }))
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "The message is: " << message;
  }
  return testing::AssertionFailure() << "It is accepted";
}

/// Right to nine digits, or within 1e-9 of a value below 1.
inline testing::AssertionResult is_close(const char* got_text, const char* /*want_text*/, double got, double want) {
  if (std::abs(got - want) <= 1e-9 * std::max(std::abs(want), 1.0)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got_text << " is " << got << ", but should be " << want;
}

}  // namespace fb

#define EXPECT_CLOSE(got, want) EXPECT_PRED_FORMAT2(fb::is_close, got, want)
