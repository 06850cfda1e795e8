#pragma once

#include <QString>
#include <optional>

namespace fb {

/// What the text of a cell means under each decimal mark. "1,234" is 1234 by one and 1.234 by the other.
struct CellNumber {
  std::optional<double> by_point;
  std::optional<double> by_comma;

  explicit CellNumber(const QString& cell);
  [[nodiscard]] bool is_number() const { return by_point || by_comma; }
};

/// Empty, or a mark for a missing value such as "NaN" or "#N/A".
bool is_blank_cell(const QString& cell);

}  // namespace fb
