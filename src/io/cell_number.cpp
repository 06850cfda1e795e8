#include "io/cell_number.h"

#include <QRegularExpression>
#include <cmath>

#include "io/column_unit.h"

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
  constexpr qsizetype longest_number = 100;
  if (cell.isEmpty() || cell.size() > longest_number) return;
  QString text = cell.simplified().replace(u'−', u'-').replace(u'–', u'-');
  if (text.startsWith(u'\'')) text.remove(0, 1);  // a spreadsheet's mark for a number kept as text
  read_digits(text);
  if (!is_number()) read_with_unit(text);
}

void CellNumber::read_digits(const QString& text) {
  static const QRegularExpression point_pattern = number_pattern(u"."_s, u","_s);
  static const QRegularExpression comma_pattern = number_pattern(u","_s, u"."_s);
  if (text.contains(u':')) {
    by_point = by_comma = clock_seconds(text);
    return;
  }
  by_point = number_by(point_pattern, text);
  by_comma = number_by(comma_pattern, text);
}

void CellNumber::read_with_unit(const QString& text) {
  static const QRegularExpression pattern = [] {
    const QString digits = uR"([-+]?[.,]?\d(?:[\d.,'’]|\s\d{3})*(?:(?:[eE]| ?[×x*·] ?10\^)[-+]?\d+)?)"_s;
    const QString word = uR"((?:\pL|[°˚%])(?:[^\s±(),;|+]|\s(?=\pL))*)"_s;
    return QRegularExpression(
        uR"(^(?<open>\()?(?<number>%1)(?:\(\d+\))?(?<gap> )?(?<own>%2)?)"
        uR"((?<spread> ?\(?(?:±|\+/?-) ?%1 ?(?<shared>%2)?)?\)? ?(?<outer>%2)?$)"_s.arg(digits, word));
  }();
  static const QRegularExpression a_word(uR"(^\pL[\pL/]*$)"_s);
  const QRegularExpressionMatch parts = pattern.match(text);
  if (!parts.hasMatch() || text.count(u'(') != text.count(u')')) return;
  QString written = parts.captured(u"own");
  if (written.isEmpty()) written = parts.captured(u"outer");
  if (written.isEmpty() && parts.captured(u"shared") != u"%") written = parts.captured(u"shared");
  // A word after a space may be a unit that is not known, but 2O is a slip.
  const bool stands_apart = parts.capturedLength(u"gap") > 0 && written.contains(a_word);
  if (!written.isEmpty() && !stands_apart && !is_unit_word(written.toStdString())) return;
  read_digits(parts.captured(u"number"));
  if (!is_number()) return;
  unit = written;
  is_in_brackets = parts.capturedLength(u"open") > 0 && parts.capturedLength(u"spread") == 0;
}

bool holds_number(const QString& cell) { return CellNumber(cell).is_number(); }

bool holds_text(const QString& cell) { return !is_blank_cell(cell) && !holds_number(cell); }

bool is_blank_cell(const QString& cell) {
  static const QStringList marks = u"nan na n/a #n/a #nv null none - -- – —"_s.split(u' ');
  return cell.isEmpty() || marks.contains(cell, Qt::CaseInsensitive);
}

}  // namespace fb
