#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

inline constexpr std::size_t max_measured_rows = 1'000'000;
inline constexpr std::size_t max_measured_columns = 1000;

/// A cell that is neither a number nor empty.
struct CellFault {
  std::size_t row = 0;  ///< an index into the table's lines
  std::string cause;
};

struct MeasuredColumn {
  std::string header;              ///< as written, after any name above it: "left: x". Empty if there is none
  std::vector<std::string> names;  ///< without the unit: "Latest: Time", then other ways to call it, "Time" and "t"
  std::string unit;                ///< as written, known or not
  std::string run;                 ///< the run or mass that it belongs to, if the table says
  std::vector<double> values;      ///< by row, in that unit; NaN where there is no number
  std::optional<CellFault> fault;  ///< the first. It matters only if the column is used
};

/// Numbers in columns, as a measuring program or a spreadsheet saved them.
struct MeasuredTable {
  std::vector<MeasuredColumn> columns;
  std::vector<std::size_t> lines;  ///< of the file, from 1, for each row
  std::vector<std::string> notes;  ///< about each line that has text or a summary, and is neither header nor row

  /// Its header, or else its number from 1.
  [[nodiscard]] std::string title(std::size_t column) const;
  /// By header, by name without the unit or the run, or by number from 1. Throws InputError.
  [[nodiscard]] std::size_t find(const std::string& wanted) const;
};

/// Works out the separator, the decimal mark and the header. Throws InputError, naming the row and the cause.
MeasuredTable parse_measured_table(std::string_view bytes);

}  // namespace fb
