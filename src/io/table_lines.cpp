#include "io/table_lines.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <boost/tokenizer.hpp>

#include "formula/input_error.h"
#include "io/cell_number.h"
#include "io/column_unit.h"
#include "io/measured_table.h"
#include "io/text_encoding.h"

namespace fb {
namespace {

using namespace Qt::StringLiterals;

// Between spaces, "5 cm" and "5 ± 0.1" are one cell each.
QStringList with_units_joined(const QStringList& words) {
  static const QRegularExpression may_continue(uR"(^(?:[\pL°˚%±]|\+/-))"_s);
  const auto is_spread = [](QStringView mark) { return mark.startsWith(u'±') || mark.startsWith(u"+/-"); };
  QStringList cells;
  for (const QString& word : words) {
    const QString last = cells.value(cells.size() - 1);
    const bool continues =
        word.contains(may_continue) && holds_number(last) && (is_spread(word) || is_unit_word(word.toStdString()));
    if (continues || last.endsWith(u'±') || last.endsWith(u"+/-")) {
      cells.back() += u' ' + word;
    } else {
      cells.append(word);
    }
  }
  return cells;
}

// The marks of 9.5" and x (") would be lost as quotes. Inside quotes they are doubled.
QString with_inches_spelled(QString line) {
  static const QRegularExpression opens_a_cell(uR"re((?:^|[,;|\s])")re"_s);
  static const QRegularExpression bare(uR"re((?<=[\d(\[])")re"_s);
  static const QRegularExpression doubled(uR"re((?<=[\d(\[])""(?=["\])]))re"_s);
  if (!line.contains(u'"')) return line;
  return line.replace(line.contains(opens_a_cell) ? doubled : bare, u"in"_s);
}

QStringList cells_of(const QString& line, char separator) {
  const std::string text = with_inches_spelled(separator == ' ' ? line.simplified() : line).toStdString();
  const boost::escaped_list_separator<char> rule("", std::string(1, separator), "\"");
  QStringList cells;
  for (const std::string& cell : boost::tokenizer(text, rule)) {
    if (std::cmp_greater(cells.size(), max_measured_columns)) break;
    cells.append(QString::fromStdString(cell).trimmed());
  }
  while (!cells.isEmpty() && cells.back().isEmpty()) cells.removeLast();
  return separator == ' ' ? with_units_joined(cells) : cells;
}

std::vector<TableLine> filled_lines(const QString& text) {
  static const QRegularExpression opens_a_quote(uR"re((?:^|[,;\t])"[^",;\t][^"]*$)re"_s);
  static const QRegularExpression closes_a_quote(uR"re(^[^"]*"(?:[,;\t]|$))re"_s);
  static const QRegularExpression is_a_rule(uR"(^(?=.*[-=_]{3})[-=_+:|,;\s]*$)"_s);
  std::vector<TableLine> lines;
  std::size_t number = 0;
  for (const QStringView line : text.tokenize(u'\n')) {
    ++number;
    if (line.trimmed().isEmpty() || line.contains(is_a_rule)) continue;
    if (lines.size() > max_measured_rows) {
      throw InputError("A table may have " + std::to_string(max_measured_rows) + " rows at most.");
    }
    // A spreadsheet's cell may hold a line break.
    if (!lines.empty() && lines.back().text.count(u'"') % 2 == 1 && opens_a_quote.match(lines.back().text).hasMatch() &&
        closes_a_quote.match(line.toString()).hasMatch()) {
      lines.back().text += u' ' + line.toString();
    } else {
      lines.push_back({number, line.toString()});
    }
  }
  return lines;
}

// Decimal commas let a comma cut any table, so it is taken only if no other separator does nearly as well.
char separator_of(const std::vector<TableLine>& lines) {
  constexpr std::array separators{'\t', ';', '|', ' ', ','};
  std::array<std::size_t, separators.size()> rows{};
  for (std::size_t index = 0; index < lines.size(); index += 1 + lines.size() / 200) {
    for (std::size_t choice = 0; choice < separators.size(); ++choice) {
      const QStringList cells = cells_of(lines[index].text, separators.at(choice));
      const auto is_number = [](const QString& cell) { return CellNumber(cell).is_number() && !cell.endsWith(u','); };
      // Spaces also cut "0 s, 5 cm" into words, of which two are numbers.
      const auto ends_a_cell = [](const QString& cell) { return cell.endsWith(u',') && !holds_number(cell); };
      if (separators.at(choice) == ' ' && std::ranges::any_of(cells, ends_a_cell)) continue;
      rows.at(choice) += std::ranges::count_if(cells, is_number) >= 2 ? 1 : 0;
    }
  }
  const std::size_t most = std::ranges::max(rows);
  if (most == 0) throw InputError("No row has two numbers. A table needs a column of times and one of measurements.");
  return separators.at(std::ranges::find_if(rows, [&](std::size_t count) { return 2 * count > most; }) - rows.begin());
}

}  // namespace

TableLines split_table(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError("This is a workbook or an archive. Save the sheet as CSV, or copy its cells and paste them.");
  }
  TableLines table{.lines = filled_lines(QString::fromStdString(decoded_text(bytes)))};
  table.separator = separator_of(table.lines);
  for (TableLine& line : table.lines) {
    line.cells = cells_of(line.text, table.separator);
    if (std::cmp_greater(line.cells.size(), max_measured_columns)) {
      throw InputError("A table may have " + std::to_string(max_measured_columns) + " columns at most.")
          .within("row " + std::to_string(line.number));
    }
  }
  std::erase_if(table.lines, [](const TableLine& line) { return line.cells.isEmpty(); });
  return table;
}

bool is_comment(const TableLine& line) {
  const QString& first = line.cells.front();
  return line.text.startsWith(u'#') && !is_blank_cell(first) &&
         !(first.isUpper() && (first.endsWith(u'!') || first.endsWith(u'?')));
}

QStringList spaced_header_cells(const QString& text, qsizetype columns) {
  static const QRegularExpression wide_gap(uR"(\s{2,}|\t)"_s);
  static const QRegularExpression gap_before_a_name(uR"(\s+(?![\s(\[/])(?<!/ )(?![^(\[]*[)\]]))"_s);
  for (const QStringList& cells : {cells_of(text, ' '), text.trimmed().split(wide_gap)}) {
    if (cells.size() == columns) return cells;
  }
  return text.trimmed().split(gap_before_a_name);
}

QStringList aligned_cells(const QString& text, const QString& full_text) {
  static const QRegularExpression word(uR"(\S+)"_s);
  std::vector<QRegularExpressionMatch> columns;
  for (const QRegularExpressionMatch& match : word.globalMatch(full_text)) columns.push_back(match);
  QStringList cells(std::ssize(columns));
  for (const QRegularExpressionMatch& cell : word.globalMatch(text)) {
    const auto is_above = [&](const QRegularExpressionMatch& column) {
      return column.capturedStart() < cell.capturedEnd() && cell.capturedStart() < column.capturedEnd();
    };
    if (std::ranges::count_if(columns, is_above) != 1) return {};
    QString& place = cells[std::ranges::find_if(columns, is_above) - columns.begin()];
    if (!place.isEmpty()) return {};
    place = cell.captured();
  }
  // With single spaces, nothing is aligned: the cells after a missing one have moved up.
  return full_text.trimmed().contains(u"  "_s) ? cells : QStringList();
}

}  // namespace fb
