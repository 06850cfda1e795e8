#include "io/measured_table.h"

#include <algorithm>
#include <charconv>
#include <span>

#include "formula/input_error.h"
#include "formula/text.h"
#include "io/cell_number.h"
#include "io/column_unit.h"
#include "io/summary_rows.h"
#include "io/table_header.h"
#include "io/table_lines.h"
#include "io/table_numbers.h"

namespace fb {
namespace {

using Lines = std::span<TableLine>;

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
    if (count(index, holds_text) == 0) return count(index, holds_number) > 0;
    // "Time, 100 g, 200 g" is a header, unless the cells below have units too.
    const bool cells_have_units =
        count(first, [](const QString& cell) { return !CellNumber(cell).unit.isEmpty(); }) > 0;
    const auto is_bare = [](const QString& cell) { return CellNumber(cell).is_bare_number(); };
    return fills_the_columns && (cells_have_units ? count(index, holds_number) : count(index, is_bare)) > 0;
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
    if (QStringList cells = aligned_cells(row.text, full_text); cells.size() == width) {
      row.cells = std::move(cells);
    } else if (count > 1) {
      throw row_error(row, "It has " + std::to_string(count) + " cells where others have " + std::to_string(width) +
                               ", and it is not clear which is missing. Write NaN in its place.");
    }
  }
}

// In the order of the file.
void note_skipped(std::vector<std::pair<const TableLine*, std::string>> skipped, MeasuredTable& table) {
  constexpr std::size_t most_notes = 5;
  std::ranges::sort(skipped, {}, [](const auto& each) { return each.first->number; });
  for (const auto& [line, what] : std::span(skipped).first(std::min(skipped.size(), most_notes))) {
    table.notes.push_back("Row " + std::to_string(line->number) + " is " + what +
                          ", and is skipped: " + in_quotes(line->cells.join(u' ').simplified().toStdString()) + ".");
  }
  if (skipped.size() > most_notes) table.notes.emplace_back("More rows that are not data are skipped.");
}

// More cells than the header has, as when decimal commas stand between commas, would shift the columns.
void check_widths(Lines rows, const MeasuredTable& table, qsizetype width, char separator) {
  const auto last_named =
      std::find_if(table.columns.rbegin(), table.columns.rend(), [](const auto& each) { return !each.header.empty(); });
  const qsizetype named = table.columns.rend() - last_named;
  const qsizetype allowed = named > 0 ? named : width;
  for (const TableLine& row : rows) {
    if (separator != ',' && separator != ' ') return;
    if (row.cells.size() <= allowed) continue;
    // After a label, as in "Mean, 2.5" beside the table, a number has not been shifted.
    const auto extra = std::find_if_not(row.cells.begin() + allowed, row.cells.end(), is_blank_cell);
    const bool is_labelled = separator == ',' && extra != row.cells.end() && holds_text(*extra);
    if (is_labelled || std::none_of(extra, row.cells.end(), holds_number)) continue;
    throw row_error(row, "It has " + std::to_string(row.cells.size()) + " cells, but the table has " +
                             std::to_string(allowed) + " columns." +
                             (separator == ',' ? " With decimal commas, part the cells with semicolons." : ""));
  }
}

// By one of its names, alone or with its run on either side: "Time Run #2", "left.x".
bool answers_to(const MeasuredColumn& column, const HeaderParts& wanted) {
  const auto letters = [](const std::string& text) {
    return QString::fromStdString(text).toCaseFolded().removeIf(
        [](QChar each) { return QStringView(u" .:_#").contains(each); });
  };
  const QString whole = letters(wanted.name + wanted.run);
  return std::ranges::any_of(column.names, [&](const std::string& name) {
    if (wanted.run.empty() && equal_ignoring_case(name, wanted.name)) return true;
    return !column.run.empty() && (letters(name + column.run) == whole || letters(column.run + name) == whole);
  });
}

std::string why_ambiguous(const MeasuredTable& table, const std::string& wanted,
                          const std::vector<std::size_t>& found) {
  constexpr std::size_t most_listed = 12;
  if (found.size() == 2 && table.title(found[0]) == table.title(found[1])) {
    return "Columns " + std::to_string(found[0] + 1) + " and " + std::to_string(found[1] + 1) + " are both called " +
           in_quotes(wanted) + ". Give the number of one.";
  }
  std::string listed;
  for (const std::size_t column : std::span(found).first(std::min(found.size(), most_listed))) {
    listed +=
        (listed.empty() ? "" : ", ") + in_quotes(table.title(column)) + " (column " + std::to_string(column + 1) + ")";
  }
  if (found.size() > most_listed) listed += " and " + std::to_string(found.size() - most_listed) + " more";
  return "Several columns match " + in_quotes(wanted) + ": " + listed + ". Give the whole name or the number of one.";
}

}  // namespace

MeasuredTable parse_measured_table(std::string_view bytes) {
  auto [separator, lines] = split_table(bytes);
  const std::vector<TableLine> summaries = take_summary_rows(lines);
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
  std::vector<std::pair<const TableLine*, std::string>> unused;
  for (const TableLine& title : read_header(Lines(lines).first(first), separator, table))
    unused.emplace_back(&title, "text");
  for (const TableLine& line : skipped) unused.emplace_back(&line, "text");
  for (const TableLine& line : summaries) unused.emplace_back(&line, "a summary");
  note_skipped(std::move(unused), table);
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
  std::vector<std::size_t> found = among([&](const MeasuredColumn& each) { return each.header == wanted; });
  if (found.empty()) found = among([&](const auto& each) { return std::ranges::count(each.names, wanted) > 0; });
  const HeaderParts parts = split_header(wanted);
  if (found.empty())
    found = among(
        [&](const auto& each) { return answers_to(each, parts) && each.unit == parts.unit && !parts.unit.empty(); });
  if (found.empty()) found = among([&](const auto& each) { return answers_to(each, parts); });
  if (found.size() == 1) return found.front();
  if (found.size() > 1) throw InputError(why_ambiguous(*this, wanted, found));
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
