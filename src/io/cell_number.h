#pragma once

#include <QString>
#include <optional>

namespace fb {

/// What the text of a cell means under each decimal mark. "1,234" is 1234 by one and 1.234 by the other.
/// A unit and an uncertainty may follow the number: "12.5 ± 0.1 cm".
struct CellNumber {
  std::optional<double> by_point;
  std::optional<double> by_comma;
  QString unit;
  bool is_in_brackets = false;  ///< an accountant's negative number, or a doubtful one

  explicit CellNumber(const QString& cell);
  [[nodiscard]] bool is_number() const { return by_point || by_comma; }
  [[nodiscard]] bool is_bare_number() const { return is_number() && unit.isEmpty() && !is_in_brackets; }

 private:
  void read_digits(const QString& text);
  void read_with_unit(const QString& text);
};

/// Empty, or a mark for a missing value such as "NaN" or "#N/A".
bool is_blank_cell(const QString& cell);

bool holds_number(const QString& cell);
/// Neither blank nor a number.
bool holds_text(const QString& cell);

}  // namespace fb
