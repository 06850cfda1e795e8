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

struct Measurements {
  std::vector<MeasuredSeries> series;  ///< one for each match
  std::vector<std::string> notes;      ///< about every row that is left out, and units that are not known
};

/// The matched columns in the world's units and on its clock. Throws InputError, naming the row and the cause.
Measurements measurements_of(const MeasuredTable& table, const Matching& matching, const World& world);

}  // namespace fb
