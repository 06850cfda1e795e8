#include "io/measured_table.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <span>

#include "formula/input_error.h"
#include "formula/text.h"
#include "io/cell_number.h"
#include "io/column_unit.h"
#include "io/table_lines.h"

namespace fb {
namespace {

using Lines = std::span<TableLine>;

bool holds_number(const QString& cell) { return CellNumber(cell).is_number(); }
bool holds_text(const QString& cell) { return !is_blank_cell(cell) && !holds_number(cell); }

// Not a spreadsheet's #N/A, #DIV/0! or #NAME?.
bool is_comment(const TableLine& line) {
  const QString& first = line.cells.front();
  return line.text.startsWith(u'#') && !is_blank_cell(first) &&
         !(first.isUpper() && (first.endsWith(u'!') || first.endsWith(u'?')));
}

InputError row_error(const TableLine& line, const std::string& cause) {
  return InputError(cause).within("row " + std::to_string(line.number));
}

// Which columns hold numbers, judged by the lines that have two or more.
std::vector<bool> numeric_columns(Lines lines) {
  std::vector<int> votes;
  for (std::size_t index = 0; index < lines.size(); index += 1 + lines.size() / 200) {
    const QStringList& cells = lines[index].cells;
    if (std::ranges::count_if(cells, holds_number) < 2) continue;
    votes.resize(std::max<std::size_t>(votes.size(), cells.size()));
    for (qsizetype column = 0; column < cells.size(); ++column) {
      votes[column] += holds_number(cells[column]) ? 1 : holds_text(cells[column]) ? -1 : 0;
    }
  }
  std::vector<bool> numeric(votes.size());
  std::transform(votes.begin(), votes.end(), numeric.begin(), [](int vote) { return vote > 0; });
  return numeric;
}

// The first line with numbers where they belong and no text there, or the spoilt or sparse rows just above it.
std::size_t first_row(Lines lines) {
  const std::vector<bool> numeric = numeric_columns(lines);
  const auto count = [&](std::size_t index, const auto& test) {
    int found = 0;
    for (std::size_t column = 0; column < numeric.size(); ++column) {
      found += numeric[column] && test(lines[index].cells.value(static_cast<qsizetype>(column))) ? 1 : 0;
    }
    return is_comment(lines[index]) ? 0 : found;
  };
  const auto is_clean = [&](std::size_t index) {
    return count(index, holds_number) >= 2 && count(index, holds_text) == 0;
  };
  const auto is_heading = [&](std::size_t index) {
    return count(index, holds_number) == 0 && count(index, holds_text) >= 2;
  };
  std::size_t first = 0;
  // A title of numbers, such as a date, has a header right below it.
  while (first < lines.size() && !(is_clean(first) && (first + 1 == lines.size() || !is_heading(first + 1)))) ++first;
  if (first == lines.size()) throw InputError("No columns of numbers are found.");
  const auto is_row = [&](std::size_t index) {
    const bool fills_the_columns = lines[index].cells.size() == lines[first].cells.size();
    return count(index, holds_number) > 0 && (count(index, holds_text) == 0 || fills_the_columns);
  };
  while (first > 0 && is_row(first - 1)) --first;
  return first;
}

qsizetype usual_width(Lines rows) {
  std::vector<qsizetype> widths;
  for (const TableLine& row : rows) widths.push_back(row.cells.size());
  std::ranges::sort(widths);
  return widths[widths.size() * 3 / 4];
}

// Between spaces an empty cell leaves no trace but its room.
void align_short_rows(Lines rows, qsizetype width) {
  const auto is_full = [&](const TableLine& row) { return row.cells.size() == width; };
  QString full_text = std::ranges::find_if(rows, is_full)->text;
  for (TableLine& row : rows) {
    if (is_full(row)) full_text = row.text;
    if (row.cells.size() >= width) continue;
    const qsizetype count = row.cells.size();
    if (QStringList cells = aligned_cells(row.text, full_text); !cells.isEmpty()) {
      row.cells = std::move(cells);
    } else if (count > 1) {
      throw row_error(row, "It has " + std::to_string(count) + " cells where others have " + std::to_string(width) +
                               ", and it is not clear which is missing. Write NaN in its place.");
    }
  }
}

bool is_units_line(const QStringList& cells) {
  const auto is_unit = [](const QString& cell) {
    return cell == u"-" || cell.startsWith(u'(') || cell.startsWith(u'[') || read_unit(cell.toStdString());
  };
  return 2 * std::ranges::count_if(cells, is_unit) > cells.size() - cells.count(QString());
}

void add_name(MeasuredColumn& column, const QString& cell) {
  const auto [name, unit] = split_header(cell.toStdString());
  if (column.unit.empty()) column.unit = unit;
  if (column.header.empty()) column.header = cell.toStdString();
  // Vernier puts the data set first, "Latest: Time", and Tracker writes v_{x}.
  const QString bare = QString::fromStdString(name).section(u':', -1).trimmed();
  for (const std::string& each :
       {name, bare.toStdString(), QString(bare).remove(u'_').remove(u'{').remove(u'}').toStdString()}) {
    if (!each.empty() && std::ranges::count(column.names, each) == 0) column.names.push_back(each);
  }
}

// The header is the last line above the rows, or if that holds units, the one or two before it. Returns the rest.
Lines read_header(Lines above, char separator, MeasuredTable& table) {
  const auto width = std::ssize(table.columns);
  const auto cells_from_end = [&](std::size_t back) {
    if (back >= above.size()) return QStringList();
    const TableLine& line = above[above.size() - 1 - back];
    const qsizetype mark = line.text.startsWith(u"# ") || (is_comment(line) && line.cells.front() != u"#") ? 1 : 0;
    QStringList cells = separator == ' ' ? spaced_header_cells(line.text.mid(mark), width) : line.cells;
    if (separator == ' ') return cells.size() == width ? cells : QStringList();
    cells.front() = cells.front().mid(mark).trimmed();
    return cells.size() - cells.count(QString()) >= 2 ? cells : QStringList();
  };
  if (cells_from_end(0).isEmpty()) return above;
  const bool has_units = is_units_line(cells_from_end(0)) && cells_from_end(1).size() >= cells_from_end(0).size();
  const std::size_t used = !has_units ? 1 : cells_from_end(2).size() == cells_from_end(1).size() ? 3 : 2;
  for (std::size_t back = used; back-- > 0;) {
    const QStringList cells = cells_from_end(back);
    table.columns.resize(std::max<std::size_t>(table.columns.size(), cells.size()));
    for (qsizetype index = 0; index < cells.size(); ++index) {
      const std::string cell = cells[index].toStdString();
      if (!has_units || back > 0) {
        add_name(table.columns[index], cells[index]);
      } else if (!is_blank_cell(cells[index])) {
        table.columns[index].unit = split_header(cell).name.empty() ? split_header(cell).unit : cell;
      }
    }
  }
  return above.first(above.size() - used);
}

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

void read_numbers(Lines rows, char separator, MeasuredTable& table) {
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
      const std::optional<double> value = resolved(numbers[index][row], cell, evidence[index], whole, separator);
      column.values.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
      if (value || column.fault || is_blank_cell(cell)) continue;
      const bool ambiguous = numbers[index][row].is_number();
      column.fault = {row, in_quotes(cell.toStdString()) +
                               (ambiguous ? " may have a decimal mark or a thousands mark. Save the table with "
                                            "decimal points and no thousands marks."
                                          : " is not a number.")};
    }
  }
}

void note_skipped(const TableLine& line, MeasuredTable& table) {
  constexpr std::size_t most_notes = 5;
  if (table.notes.size() == most_notes) table.notes.emplace_back("More rows of text are skipped.");
  if (table.notes.size() > most_notes) return;
  table.notes.push_back("Row " + std::to_string(line.number) + " is text, and is skipped: " +
                        in_quotes(line.cells.join(u' ').simplified().toStdString()) + ".");
}

// More cells than the header has, as when decimal commas stand between commas, would shift the columns.
void check_widths(Lines rows, const MeasuredTable& table, qsizetype width, char separator) {
  const auto last_named =
      std::find_if(table.columns.rbegin(), table.columns.rend(), [](const auto& each) { return !each.header.empty(); });
  const qsizetype named = table.columns.rend() - last_named;
  const qsizetype allowed = named > 0 ? named : width;
  for (const TableLine& row : rows) {
    if (separator != ',' && separator != ' ') return;
    if (row.cells.size() <= allowed || std::none_of(row.cells.begin() + allowed, row.cells.end(), holds_number))
      continue;
    throw row_error(row, "It has " + std::to_string(row.cells.size()) + " cells, but the table has " +
                             std::to_string(allowed) + " columns." +
                             (separator == ',' ? " With decimal commas, part the cells with semicolons." : ""));
  }
}

}  // namespace

MeasuredTable parse_measured_table(std::string_view bytes) {
  auto [separator, lines] = split_table(bytes);
  const std::size_t first = first_row(lines);
  // Comments, and text below the last row, are skipped. Other text is a fault of the columns it stands in.
  std::size_t end = lines.size();
  while (std::ranges::none_of(lines[end - 1].cells, holds_number)) --end;
  std::vector<TableLine> rows;
  std::vector<TableLine> skipped;
  for (std::size_t index = first; index < lines.size(); ++index) {
    const bool is_text =
        is_comment(lines[index]) || (index >= end && std::ranges::any_of(lines[index].cells, holds_text));
    (is_text ? skipped : rows).push_back(std::move(lines[index]));
  }
  const qsizetype width = usual_width(rows);
  if (separator == ' ') align_short_rows(rows, width);

  MeasuredTable table;
  table.columns.resize(width);
  for (const TableLine& title : read_header(Lines(lines).first(first), separator, table)) note_skipped(title, table);
  for (const TableLine& line : skipped) note_skipped(line, table);
  check_widths(rows, table, width, separator);
  for (const TableLine& row : rows) table.columns.resize(std::max<std::size_t>(table.columns.size(), row.cells.size()));
  if (rows.size() * table.columns.size() > 10 * max_measured_rows) {
    throw InputError("A table may have " + std::to_string(10 * max_measured_rows) + " cells at most.");
  }
  read_numbers(rows, separator, table);
  return table;
}

std::string MeasuredTable::title(std::size_t column) const {
  return columns[column].header.empty() ? "column " + std::to_string(column + 1) : columns[column].header;
}

std::size_t MeasuredTable::find(const std::string& wanted) const {
  const auto among = [&](const auto& is_meant) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (is_meant(columns[index])) found.push_back(index);
    }
    return found;
  };
  const std::string name = split_header(wanted).name;
  const auto is_like = [&](const std::string& each) { return equal_ignoring_case(each, name); };
  std::vector<std::size_t> found = among([&](const MeasuredColumn& each) { return each.header == wanted; });
  if (found.empty()) found = among([&](const auto& each) { return std::ranges::count(each.names, wanted) > 0; });
  if (found.empty()) found = among([&](const auto& each) { return std::ranges::any_of(each.names, is_like); });
  if (found.size() == 1) return found.front();
  if (found.size() > 1) {
    throw InputError("Columns " + std::to_string(found[0] + 1) + " and " + std::to_string(found[1] + 1) +
                     " are both called " + in_quotes(wanted) + ". Give the number of one.");
  }
  std::size_t number = 0;
  const char* end = wanted.data() + wanted.size();
  if (std::from_chars(wanted.data(), end, number).ptr == end && number >= 1 && number <= columns.size()) {
    return number - 1;
  }
  std::string listed;
  for (std::size_t index = 0; index < std::min<std::size_t>(columns.size(), 12); ++index) {
    if (!columns[index].header.empty()) listed += in_quotes(columns[index].header) + ", ";
  }
  throw InputError("The table has no column " + in_quotes(wanted) + ". " +
                   (listed.empty() ? "It has no header, so give" : "Give one of " + listed + "or") +
                   " a number from 1 to " + std::to_string(columns.size()) + ".");
}

}  // namespace fb
