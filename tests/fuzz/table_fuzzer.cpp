#include <algorithm>
#include <cmath>

#include "formula/input_error.h"
#include "fuzz/fuzzer.h"
#include "io/column_unit.h"
#include "io/measured_table.h"

namespace fb {

void try_input(std::string_view bytes) {
  try {
    const MeasuredTable table = parse_measured_table(bytes);
    require(std::ranges::is_sorted(table.lines), "rows are in the order of the file");
    for (const MeasuredColumn& column : table.columns) {
      require(column.values.size() == table.lines.size(), "every column has every row");
      require(std::ranges::none_of(column.values, [](double value) { return std::isinf(value); }), "no infinite cell");
      require(!column.fault || column.fault->row < table.lines.size(), "a fault is in a row");
      if (const std::optional<WrittenUnit> unit = read_unit(column.unit)) {
        require(std::isnormal(unit->factor(UnitSystem::Si)), "a known unit has a size");
      }
    }
    for (std::size_t column = 0; column < std::min<std::size_t>(table.columns.size(), 4); ++column) {
      require(table.find(table.title(column)) < table.columns.size(), "a column that is found exists");
    }
  } catch (const InputError&) {
    return;
  }
}

}  // namespace fb
