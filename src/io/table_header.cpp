#include "io/table_header.h"

#include <QRegularExpression>
#include <QSet>
#include <algorithm>

#include "io/cell_number.h"
#include "io/column_unit.h"

namespace fb {
namespace {

using namespace Qt::StringLiterals;

qsizetype filled_count(const QStringList& cells) { return cells.size() - cells.count(QString()); }

// Empty if the line cannot stand over the columns.
QStringList header_cells(const TableLine& line, char separator, qsizetype width) {
  const qsizetype mark = line.text.startsWith(u"# ") || (is_comment(line) && line.cells.front() != u"#") ? 1 : 0;
  QStringList cells = separator == ' ' ? spaced_header_cells(line.text.mid(mark), width) : line.cells;
  if (separator == ' ') return cells.size() == width ? cells : QStringList();
  cells.front() = cells.front().mid(mark).trimmed();
  return cells;
}

bool is_uncertainty(const QString& cell) {
  static const QRegularExpression mark(uR"(^[(\[]?\s*(?:±|\+/?-))"_s);
  return cell.contains(mark);
}

// Of a cell in a row of units: "cm", "(cm)", "in cm", "/cm", "± 0.1 cm".
std::string unit_in_cell(const QString& cell) {
  if (is_blank_cell(cell)) return "";
  if (is_unit_word(cell.toStdString()) && cell.front().isLetter() && !cell.startsWith(u"in "))
    return cell.toStdString();
  const HeaderParts parts = split_header("x " + cell.toStdString());
  return parts.name == "x" ? parts.unit : cell.toStdString();
}

bool is_unit_cell(const QString& cell) {
  return cell == u"-" || cell.startsWith(u'(') || cell.startsWith(u'[') || is_uncertainty(cell) ||
         (!cell.isEmpty() && is_unit_word(unit_in_cell(cell)));
}

// Most of its cells are units, or one is of time. But s, h and d are also names, which stand beside a t.
bool is_units_line(const QStringList& cells) {
  const auto is_time = [](const QString& cell) {
    return cell == u"t" || cell.startsWith(u"time", Qt::CaseInsensitive);
  };
  if (2 * std::ranges::count_if(cells, is_unit_cell) > filled_count(cells)) return !cells.contains(u"t");
  const auto first = std::ranges::find_if_not(cells, is_blank_cell);
  const auto is_time_unit = [&](const QString& cell) {
    const std::optional<WrittenUnit> unit = read_unit(unit_in_cell(cell));
    return unit && unit->dimension == dimension::time && (cell.size() > 1 || (cell == u"s" && cell == *first));
  };
  return std::ranges::any_of(cells, is_time_unit) && std::ranges::none_of(cells, is_time);
}

// As Tracker names each mass over its first column, and Capstone each run over all of its columns.
bool is_group_line(const QStringList& cells, const QStringList& names) {
  if (filled_count(cells) < 2 || cells.size() > names.size() || std::ranges::any_of(cells, holds_number)) return false;
  const auto repeats = [](const QStringList& list) {
    return QSet<QString>(list.begin(), list.end()).subtract({QString()}).size() < filled_count(list);
  };
  // Long names that repeat in step with the short ones below them are no groups.
  for (qsizetype index = 1; index < cells.size(); ++index) {
    const qsizetype earlier = names.indexOf(names[index]);
    if (earlier < index && !cells[index].isEmpty() && cells[earlier] == cells[index]) return false;
  }
  return repeats(names) || (repeats(cells) && cells.front() == cells.value(1));
}

void add_alias(MeasuredColumn& column, const QString& name) {
  const std::string text = name.toStdString();
  if (!text.empty() && std::ranges::count(column.names, text) == 0) column.names.push_back(text);
}

void add_name(MeasuredColumn& column, const QString& cell) {
  const HeaderParts parts = split_header(cell.toStdString());
  if (column.unit.empty()) column.unit = parts.unit;
  if (column.header.empty()) column.header = cell.toStdString();
  // Vernier puts the data set first, "Latest: Time", Capstone the channel last, "Position, Ch 1+2", and Tracker writes
  // v_{x}.
  const QString name = QString::fromStdString(parts.name);
  const QString bare = name.section(u':', -1).trimmed();
  if (column.run.empty()) column.run = name.contains(u':') ? name.section(u':', 0, -2).toStdString() : parts.run;
  for (const QString& each : {name, bare, QString(bare).remove(u'_').remove(u'{').remove(u'}'),
                              bare.section(u',', 0, 0), bare.section(u" ("_s, 0, 0)}) {
    add_alias(column, each);
  }
}

void add_groups(const QStringList& cells, MeasuredTable& table) {
  QString group;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    MeasuredColumn& column = table.columns[index];
    if (const QString cell = cells.value(static_cast<qsizetype>(index)); !cell.isEmpty()) group = cell;
    if (group.isEmpty() || column.header.empty()) continue;
    column.run = group.toStdString();
    add_alias(column, QString::fromStdString(column.header));
    column.header = column.run + ": " + column.header;
  }
}

// A known unit does not give way to one that is not known. An uncertainty's unit only fills a gap.
void add_unit(MeasuredColumn& column, const QString& cell) {
  const std::string unit = unit_in_cell(cell);
  if (unit.empty() || (!column.unit.empty() && is_uncertainty(cell))) return;
  if (!read_unit(column.unit) || read_unit(unit)) column.unit = unit;
}

}  // namespace

std::span<TableLine> read_header(std::span<TableLine> above, char separator, MeasuredTable& table) {
  const auto width = std::ssize(table.columns);
  std::size_t left = above.size();
  const auto next = [&](std::size_t further = 0) {
    return further < left ? header_cells(above[left - 1 - further], separator, width) : QStringList();
  };
  const auto take = [&] {
    QStringList cells = next();
    table.columns.resize(std::max<std::size_t>(table.columns.size(), cells.size()));
    --left;
    return cells;
  };
  const auto fits_over = [](const QStringList& upper, const QStringList& lower) {
    return filled_count(upper) >= 2 && upper.size() >= lower.size();
  };

  // Each list is from the top.
  std::vector<QStringList> units;
  while (is_units_line(next()) && (fits_over(next(1), next()) || is_units_line(next(1))))
    units.insert(units.begin(), take());
  std::vector<QStringList> names;
  if (filled_count(next()) >= 2) names.push_back(take());
  // Units may stand alone, or above the names.
  if (!names.empty() && units.empty() && std::ranges::count_if(names[0], is_unit_cell) == filled_count(names[0])) {
    units.push_back(names.front());
  }
  if (!names.empty() && units.empty() && next().size() == names.front().size() && is_units_line(next()))
    units.push_back(take());
  if (!names.empty() && !units.empty() && next().size() == names.front().size() &&
      !is_group_line(next(), names.front())) {
    names.insert(names.begin(), take());
  }

  for (const QStringList& cells : names) {
    for (qsizetype index = 0; index < cells.size(); ++index) add_name(table.columns[index], cells[index]);
  }
  for (const QStringList& cells : units) {
    for (qsizetype index = 0; index < cells.size(); ++index) add_unit(table.columns[index], cells[index]);
  }
  if (!names.empty() && is_group_line(next(), names.front())) add_groups(take(), table);
  return above.first(left);
}

}  // namespace fb
