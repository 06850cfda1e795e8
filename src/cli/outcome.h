#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "io/measurements.h"
#include "io/table.h"

namespace fb {

enum class Verdict { Halted, Finished, Valid, Failed, BadInput, Interrupted };

struct ReportedValue {
  std::string formula;
  double value = 0;
  std::string unit;
  std::optional<double> error;  ///< with --errors; NaN if it cannot be estimated
  std::string label;
};

/// A number that was searched for, in the world's units.
struct FoundValue : ReportedValue {
  std::string own_unit;  ///< of a parameter that has another
  double own_size = 1;
};

struct SweepReport {
  Table table;  ///< a column for each of `names`, then the errors of the last `error_columns` of them
  std::vector<std::string> names;  ///< as typed
  std::size_t error_columns = 0;
  std::vector<Verdict> verdicts;  ///< by row
  bool is_written = false;        ///< as CSV, so that it need not be shown as well
};

struct FitReport {
  std::vector<ReportedValue> varied;
  std::vector<double> standard_errors;
  ReportedValue rms;
  std::size_t points = 0;
};

struct WorksheetReport {
  Table key;
  std::map<std::string, std::vector<double>> values;  ///< of each drawn parameter and each answer
  bool is_written = false;
};

/// What a command found.
struct Outcome {
  Verdict verdict = Verdict::Finished;
  std::string detail;  ///< the error, the halt that fired, or that the world is valid
  std::optional<ReportedValue> time;
  std::vector<ReportedValue> readings;
  std::vector<std::string> warnings;
  std::optional<bool> vouched;  ///< with --errors: whether they can be relied on

  std::vector<std::vector<FoundValue>> solutions;  ///< each with a value for each unknown. The run is that of the first
  std::vector<FoundValue> nearest;                 ///< to a solution, if there is none
  std::optional<SweepReport> sweep;
  std::optional<FitReport> fit;
  std::optional<WorksheetReport> worksheet;
  std::vector<UsedColumn> columns;  ///< of the measured table

  [[nodiscard]] bool succeeded() const { return exit_status() == 0; }
  [[nodiscard]] int exit_status() const {
    switch (verdict) {
      case Verdict::Failed: return 1;
      case Verdict::BadInput: return 2;
      case Verdict::Interrupted: return 130;  // 128 + SIGINT, as shells expect
      default: return 0;
    }
  }
};

/// One object, on one line.
void print_json(std::ostream& out, const Outcome& outcome);
void print_readable(std::ostream& out, const Outcome& outcome, DecimalMark mark);
/// The warnings and the error.
void print_messages(std::ostream& out, const Outcome& outcome);

}  // namespace fb
