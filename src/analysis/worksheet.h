#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/experiment.h"

namespace fb {

inline constexpr std::size_t max_versions = 10'000;

/// The right answer to one question.
struct KeyAnswer {
  double value = 0;  ///< exactly 0 if all is sound and yet not one digit of it holds
  std::string unit;
  double tolerance = 0;  ///< relative
  double error = 0;
};

/// The problem with one set of numbers.
struct ProblemVersion {
  World world;
  std::vector<KeyAnswer> answers;     ///< one for each question
  std::vector<std::string> warnings;  ///< of its run, and of answers that are not as exact as their tolerance
  double end_time = 0;
};

struct Worksheet {
  std::vector<std::string> drawn;  ///< the parameters that have a step
  std::vector<ProblemVersion> versions;
  std::vector<std::string> warnings;
};

/// The world's answers as it stands. Throws InputError if it has none, and AnalysisCancelled.
ProblemVersion answered(const World& world, const RunPlan& plan, Monitor& monitor);

/// `count` different sets of the stepped parameters, whose runs end as the world's own does and answer each question.
/// They depend on the seed alone, and fewer are the first of more. Throws InputError and AnalysisCancelled.
Worksheet draw_worksheet(const World& world, std::size_t count, std::uint64_t seed, const RunPlan& plan,
                         Monitor& monitor);

/// A warning for each {name} in the texts that is no parameter.
std::vector<std::string> slips_in_texts(const World& world);

/// The description with its values, and after it those that are needed but that no text shows. A `question` that stands
/// alone cannot count on the texts of the others.
std::string problem_text(const World& world, std::optional<std::size_t> question = std::nullopt);

}  // namespace fb
