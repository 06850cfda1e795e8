#include "io/table_numbers.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "formula/text.h"
#include "io/cell_number.h"
#include "io/column_unit.h"

namespace fb {
namespace {

// The cells that can be read in only one way show which decimal mark is in use.
struct MarkEvidence {
  bool point = false;
  bool comma = false;

  void note(const CellNumber& number) {
    point = point || (number.by_point && !number.by_comma);
    comma = comma || (number.by_comma && !number.by_point);
  }
};

std::optional<double> resolved(const CellNumber& number, const QString& cell, MarkEvidence column, MarkEvidence whole,
                               char separator) {
  if (!number.by_point || !number.by_comma || number.by_point == number.by_comma) {
    return number.by_point ? number.by_point : number.by_comma;
  }
  for (const MarkEvidence evidence : {column, whole}) {
    if (evidence.point != evidence.comma) return evidence.point ? number.by_point : number.by_comma;
  }
  if (whole.point) return std::nullopt;
  if (!cell.contains(u',')) return number.by_point;
  return separator == ';' ? number.by_comma : std::nullopt;
}

std::string why_unread(const CellNumber& number) {
  if (!number.is_number()) return " is not a number.";
  if (number.is_in_brackets) {
    return " is in brackets, which may mean that it is negative or that it is in doubt. Write it without them.";
  }
  return " may have a decimal mark or a thousands mark. Save the table with decimal points and no thousands marks.";
}

void note_fault(MeasuredColumn& column, std::size_t row, const QString& cell, const std::string& cause) {
  if (!column.fault || column.fault->row > row) column.fault = {row, in_quotes(cell.toStdString()) + cause};
}

// As in "t,x,unit" over "0,5,cm".
void join_units_column(std::span<TableLine> rows, qsizetype index, const MeasuredColumn& column) {
  const QString header = QString::fromStdString(column.header);
  if (!header.isEmpty() && !header.contains(u"unit", Qt::CaseInsensitive)) return;
  const auto has_a_unit_or_nothing = [&](const TableLine& row) {
    const QString cell = row.cells.value(index);
    return is_blank_cell(cell) || (header.isEmpty() ? is_unit_word(cell.toStdString()) : holds_text(cell));
  };
  if (!std::ranges::all_of(rows, has_a_unit_or_nothing)) return;
  for (TableLine& row : rows) {
    if (!is_blank_cell(row.cells.value(index)) && CellNumber(row.cells[index - 1]).is_bare_number()) {
      row.cells[index - 1] += u' ' + row.cells[index];
    }
  }
}

// What takes a value from one unit to another of its kind.
std::optional<double> unit_ratio(const std::string& from, const std::string& to) {
  if (from == to) return 1;
  const std::optional<WrittenUnit> a = read_unit(from);
  const std::optional<WrittenUnit> b = read_unit(to);
  return a && b && a->dimension == b->dimension ? std::optional(a->in_si / b->in_si) : std::nullopt;
}

// Numbers with no unit are in the header's, or in the first cell's if no cell has another.
void apply_cell_units(std::span<const TableLine> rows, qsizetype index, const std::vector<CellNumber>& numbers,
                      MeasuredColumn& column) {
  std::map<QString, std::optional<double>> ratios;
  const auto first = std::ranges::find_if(numbers, [](const CellNumber& each) { return !each.unit.isEmpty(); });
  if (first == numbers.end()) return;
  const bool is_in_the_header = is_unit_word(column.unit);
  if (!is_in_the_header) column.unit = first->unit.toStdString();
  for (const CellNumber& number : numbers) {
    if (!number.unit.isEmpty() && !ratios.contains(number.unit)) {
      ratios[number.unit] = unit_ratio(number.unit.toStdString(), column.unit);
    }
  }
  const auto is_bare_nonzero = [](const CellNumber& each) {
    return each.is_bare_number() && each.by_point != 0.0 && each.by_comma != 0.0;
  };
  const bool bare_numbers_are_clear = is_in_the_header || (ratios.size() == 1 && read_unit(column.unit) &&
                                                           std::none_of(numbers.begin(), first, is_bare_nonzero));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const CellNumber& number = numbers[row];
    const QString cell = rows[row].cells.value(index);
    if (number.unit.isEmpty()) {
      if (bare_numbers_are_clear || !is_bare_nonzero(number)) continue;
      const QString other = rows[first - numbers.begin()].cells.value(index);
      note_fault(column, row, cell,
                 " has no unit, but " + in_quotes(other.toStdString()) + " in row " +
                     std::to_string(rows[first - numbers.begin()].number) + " has. Write the unit in the header.");
    } else if (const std::optional<double> ratio = ratios[number.unit];
               ratio && !std::isinf(*ratio * column.values[row])) {
      column.values[row] *= *ratio;
    } else {
      note_fault(column, row, cell, " cannot be converted to " + column.unit + ", the unit of its column.");
    }
  }
}

}  // namespace

void read_numbers(std::span<TableLine> rows, char separator, MeasuredTable& table) {
  for (qsizetype index = 1; index < std::ssize(table.columns); ++index)
    join_units_column(rows, index, table.columns[index]);
  std::vector<std::vector<CellNumber>> numbers(table.columns.size());
  std::vector<MarkEvidence> evidence(table.columns.size());
  MarkEvidence whole;
  for (const TableLine& row : rows) {
    table.lines.push_back(row.number);
    for (std::size_t column = 0; column < numbers.size(); ++column) {
      evidence[column].note(numbers[column].emplace_back(row.cells.value(static_cast<qsizetype>(column))));
      whole.note(numbers[column].back());
    }
  }
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    MeasuredColumn& column = table.columns[index];
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const QString cell = rows[row].cells.value(static_cast<qsizetype>(index));
      const CellNumber& number = numbers[index][row];
      const std::optional<double> value =
          number.is_in_brackets ? std::nullopt : resolved(number, cell, evidence[index], whole, separator);
      column.values.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
      if (!value && !column.fault && !is_blank_cell(cell)) note_fault(column, row, cell, why_unread(number));
    }
    apply_cell_units(rows, static_cast<qsizetype>(index), numbers[index], column);
  }
}

}  // namespace fb
