#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/fit.h"
#include "io/measured_table.h"

namespace fb {

/// How the times of a table relate to the world's.
enum class TableClock { World, FromFirstRow };

struct ColumnMatch {
  std::string formula;
  std::size_t column = 0;
  friend bool operator==(const ColumnMatch&, const ColumnMatch&) = default;
};

struct Matching {
  std::size_t time_column = 0;
  std::vector<ColumnMatch> matches;
  TableClock clock = TableClock::World;
  std::optional<double> until;  ///< later rows are left out
  /// How the user asks for TableClock::FromFirstRow, to end a sentence.
  std::string clock_advice = "count time from the first row";
};

/// How one column was read.
struct UsedColumn {
  std::string formula;  ///< "t" for the time
  std::size_t column = 0;
  std::string title;
  std::string unit;        ///< as the table has it; empty if it has none
  std::string world_unit;  ///< of the formula
  bool is_unit_known = false;
  double factor = 1;  ///< from the table's numbers to the world's

  /// `A.x is column 2, "x (cm)", read in cm and converted to m.`
  [[nodiscard]] std::string sentence() const;
};

struct Measurements {
  std::vector<UsedColumn> columns;     ///< the time, then one for each match
  std::vector<MeasuredSeries> series;  ///< one for each match
  std::vector<std::string> notes;      ///< about every row that is left out, and units that are not known
};

/// The matched columns in the world's units and on its clock. Throws InputError, naming the row and the cause.
Measurements measurements_of(const MeasuredTable& table, const Matching& matching, const World& world);

}  // namespace fb
