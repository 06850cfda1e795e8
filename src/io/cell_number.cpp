#include "io/cell_number.h"

#include <QRegularExpression>
#include <cmath>

namespace fb {
namespace {

using namespace Qt::StringLiterals;

// Digits with this decimal mark, which may be grouped in threes by the other mark, a space or an apostrophe.
QRegularExpression number_pattern(const QString& mark, const QString& group) {
  return QRegularExpression(
      uR"(^([+-]?)([1-9]\d{0,2}(?:[%2 '’]\d{3})+|\d*)(?:[%1](\d*))?(?:(?:[eEdD]| ?[×x*·] ?10\^)([+-]?\d+))?$)"_s.arg(
          mark, group));
}

std::optional<double> finite_number(const QString& text) {
  bool read = false;
  const double value = text.toDouble(&read);
  return read && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> number_by(const QRegularExpression& pattern, const QString& text) {
  const QRegularExpressionMatch parts = pattern.match(text);
  if (parts.capturedLength(2) + parts.capturedLength(3) == 0) return std::nullopt;
  QString whole = parts.captured(2);
  whole.removeIf([](QChar character) { return !character.isDigit(); });
  const QString exponent = parts.capturedLength(4) > 0 ? parts.captured(4) : u"0"_s;
  return finite_number(parts.captured(1) + u'0' + whole + u'.' + parts.captured(3) + u"0e"_s + exponent);
}

// A stopwatch's 1:02.5 or 0:01:02.5, in seconds.
std::optional<double> clock_seconds(const QString& text) {
  static const QRegularExpression clock(uR"(^(?:(\d+):(?=\d\d:)|(?=.*[.,]))(\d+):([0-5]\d(?:[.,]\d+)?)$)"_s);
  const QRegularExpressionMatch parts = clock.match(text);
  if (!parts.hasMatch()) return std::nullopt;
  return 3600 * parts.captured(1).toDouble() + 60 * parts.captured(2).toDouble() +
         parts.captured(3).replace(u',', u'.').toDouble();
}

}  // namespace

CellNumber::CellNumber(const QString& cell) {
  static const QRegularExpression point_pattern = number_pattern(u"."_s, u","_s);
  static const QRegularExpression comma_pattern = number_pattern(u","_s, u"."_s);
  constexpr qsizetype longest_number = 100;
  if (cell.isEmpty() || cell.size() > longest_number) return;
  QString text = cell.simplified().replace(u'−', u'-').replace(u'–', u'-');
  if (text.startsWith(u'\'')) text.remove(0, 1);  // a spreadsheet's mark for a number kept as text
  if (text.contains(u':')) {
    by_point = by_comma = clock_seconds(text);
    return;
  }
  by_point = number_by(point_pattern, text);
  by_comma = number_by(comma_pattern, text);
}

bool is_blank_cell(const QString& cell) {
  static const QStringList marks = u"nan na n/a #n/a #nv null none - -- – —"_s.split(u' ');
  return cell.isEmpty() || marks.contains(cell, Qt::CaseInsensitive);
}

}  // namespace fb
