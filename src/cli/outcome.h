#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "io/table.h"

namespace fb {

enum class Verdict { Halted, Finished, Valid, Failed, BadInput, Interrupted };

struct ReportedValue {
  std::string formula;
  double value = 0;
  std::string unit;
};

/// What a command found.
struct Outcome {
  Verdict verdict = Verdict::Finished;
  std::string detail;  ///< the error, the halt that fired, or that the world is valid
  std::optional<ReportedValue> time;
  std::vector<ReportedValue> readings;
  std::vector<std::string> warnings;

  [[nodiscard]] bool succeeded() const;
  [[nodiscard]] int exit_status() const;
};

/// One object, on one line.
void print_json(std::ostream& out, const Outcome& outcome);
void print_readable(std::ostream& out, const Outcome& outcome, DecimalMark mark);
/// The warnings and the error.
void print_messages(std::ostream& out, const Outcome& outcome);

}  // namespace fb
