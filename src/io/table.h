#pragma once

#include <string>
#include <vector>

namespace fb {

/// Columns of numbers. A value that is not finite is written as an empty cell.
struct Table {
  std::vector<std::string> headers;
  std::vector<std::vector<double>> rows;
};

/// "A.vy (m/s)".
inline std::string header_of(const std::string& name, const std::string& unit) {
  const std::string conversion = " in " + unit;
  const std::size_t kept = name.size() - (name.ends_with(conversion) ? conversion.size() : 0);
  return unit.empty() ? name : name.substr(0, kept) + " (" + unit + ")";
}

enum class DecimalMark { Point, Comma };

/// `text` on one line, with a ' in front if a spreadsheet would take it for a formula.
std::string spreadsheet_safe(std::string text);

/// CSV with numbers at full precision. With a decimal comma, semicolons part the cells.
/// No header can be taken for a formula by a spreadsheet.
std::string csv_text(const Table& table, DecimalMark mark = DecimalMark::Point);

/// The same cells parted by tabs, for the clipboard.
std::string tabbed_text(const Table& table, DecimalMark mark = DecimalMark::Point);

}  // namespace fb
