#include "app/style/numbers.h"

#include <algorithm>
#include <cmath>

namespace fb {
namespace {

constexpr QChar word_joiner(0x2060);

enum class TrailingZeros { Keep, Drop };

QString superscript(int exponent) {
  const QString raised_digits = QStringLiteral("⁰¹²³⁴⁵⁶⁷⁸⁹");
  QString text;
  for (const QChar character : QString::number(exponent)) {
    text += character.isDigit() ? raised_digits[character.digitValue()] : QChar(u'⁻');
  }
  return text;
}

QString significant_text(double value, int digits, TrailingZeros zeros) {
  if (std::isnan(value)) return QStringLiteral("–");
  if (std::isinf(value)) return value > 0 ? QStringLiteral("∞") : QStringLiteral("−∞");
  if (value == 0) return QStringLiteral("0");

  // The exponent is read after rounding, so that 9.9996 to four digits is 10.00.
  const QString scientific = QString::number(value, 'e', digits - 1);
  const int exponent = scientific.section(u'e', 1).toInt();
  const bool plain = exponent >= -4 && exponent < std::max(digits, 6);
  QString text =
      plain ? QString::number(value, 'f', std::max(0, digits - 1 - exponent)) : scientific.section(u'e', 0, 0);
  if (zeros == TrailingZeros::Drop && text.contains(u'.')) {
    while (text.endsWith(u'0')) text.chop(1);
    if (text.endsWith(u'.')) text.chop(1);
  }
  text.replace(u'-', u'−');
  return plain ? text : text + QStringLiteral("×10") + superscript(exponent);
}

}  // namespace

QString format_number(double value, int digits) { return significant_text(value, digits, TrailingZeros::Drop); }

QString format_digits(double value, int digits) { return significant_text(value, digits, TrailingZeros::Keep); }

QString with_unit(const QString& number, std::string_view unit) {
  const QString symbol = QString::fromUtf8(unit.data(), static_cast<qsizetype>(unit.size()));
  return unit.empty() || unit == "°" ? number + symbol : number + u' ' + symbol;
}

QString unbroken(QString quantity) {
  return quantity.replace(u' ', QChar::Nbsp).replace(u'/', QString(u'/') + word_joiner);
}

QString with_breaks(QString text) { return text.replace(QChar::Nbsp, u' ').remove(word_joiner); }

QString format_quantity(double value, std::string_view unit, int digits) {
  return with_unit(format_number(value, digits), unit);
}

double without_noise(double value, double scale) { return std::abs(value) < 1e-10 * std::abs(scale) ? 0 : value; }

double round_step(double size) {
  const double decade = std::pow(10.0, std::floor(std::log10(size)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * decade >= size * (1 - 1e-9)) return factor * decade;
  }
  return 10 * decade;
}

}  // namespace fb
