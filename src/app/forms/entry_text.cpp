#include "app/forms/entry_text.h"

#include <QRegularExpression>
#include <algorithm>
#include <numbers>
#include <optional>

#include "app/style/label.h"
#include "formula/text.h"
#include "model/parameters.h"

namespace fb {
namespace {

std::optional<double> lone_number(QString text) {
  static const QRegularExpression pattern(QStringLiteral(R"(^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$)"));
  text = text.trimmed().replace(u'−', u'-');
  if (!pattern.match(text).hasMatch()) return std::nullopt;
  bool fits = false;
  const double value = text.replace(u',', u'.').toDouble(&fits);
  return fits ? std::optional(value) : std::nullopt;
}

/// The number that stands before `suffix`, if that is all there is.
std::optional<double> number_before(const QString& text, const QString& suffix) {
  return text.endsWith(suffix) ? lone_number(text.chopped(suffix.size())) : std::nullopt;
}

std::optional<double> degrees_in(const Scalar& value) {
  const auto* formula = std::get_if<std::string>(&value);
  return formula != nullptr ? number_before(to_qt(*formula), QStringLiteral("°")) : std::nullopt;
}

QString without_unit(const QString& text, const EntryUnit& unit, const World& world) {
  if (unit.symbol.empty()) return text;
  const bool is_parameter =
      std::ranges::find(world.parameters, unit.symbol, &Parameter::name) != world.parameters.end();
  if (is_parameter) return text;
  const QString symbol = to_qt(unit.symbol);
  const QString as_on_a_keyboard = QString(symbol).replace(u'²', QStringLiteral("^2")).replace(u'·', u' ');
  for (const QString& spelling : {symbol, as_on_a_keyboard}) {
    if (number_before(text, spelling) || text.endsWith(u' ' + spelling)) return text.chopped(spelling.size()).trimmed();
  }
  return text;
}

/// "1,5 km" as "1.5 km".
QString with_decimal_point(const QString& text) {
  static const QRegularExpression pattern(QStringLiteral(R"(^([-+−]?\d*),(\d+\s*\D.*)$)"));
  const QString changed = QString(text).replace(pattern, QStringLiteral(R"(\1.\2)"));
  return amount_in(changed.toStdString()) ? changed : text;
}

}  // namespace

EntryUnit entry_unit(Dimension dimension, UnitSystem units) {
  if (dimension == dimension::angle) return {"°", true, dimension};
  return {unit_text(dimension, units), false, dimension};
}

EntryUnit entry_unit(const Parameter& parameter) {
  if (parameter.unit == "rad" || degrees_in(parameter.value)) return {"°", true};
  return {parameter.unit};
}

EntryUnit unit_of_entries(const World& world, const Parameter& parameter) {
  const ParameterValues values(world);
  EntryUnit unit = entry_unit(parameter);
  unit.dimension = values.declared(parameter.name).dimension;
  if (unit.is_angle) return unit;
  unit.size = values.evaluate_as(parameter.name, 1.0);
  if (unit.symbol.empty() && unit.dimension) unit.symbol = unit_text(*unit.dimension, world.units());
  return unit;
}

Scalar parse_entry(const QString& typed, const EntryUnit& unit, const World& world) {
  const QString text = without_unit(typed.trimmed(), unit, world);
  if (const auto number = lone_number(text)) return from_shown(*number, unit);
  if (const auto degrees = number_before(text, QStringLiteral("°"))) return exact_text(*degrees) + "°";
  if (const auto radians = number_before(text, QStringLiteral("rad")); radians && unit.is_angle) return *radians;
  return with_decimal_point(text).toStdString();
}

double value_of_entry(const QString& typed, const EntryUnit& unit, const World& world) {
  const Scalar value = parse_entry(typed, unit, world);
  return ParameterValues(world).evaluate(value, unit.dimension) * (is_bare(value) ? unit.size : 1);
}

QString entry_text(const Scalar& value, const EntryUnit& unit) {
  if (const auto* number = std::get_if<double>(&value)) return to_qt(rounded_text(to_shown(*number, unit), 10));
  const QString formula = to_qt(std::get<std::string>(value));
  return is_plain_number(value, unit) ? formula.chopped(1) : formula;
}

bool is_plain_number(const Scalar& value, const EntryUnit& unit) {
  return std::holds_alternative<double>(value) || (unit.is_angle && degrees_in(value));
}

Scalar from_shown(double shown, const EntryUnit& unit) {
  if (unit.is_angle) return exact_text(shown) + "°";
  return shown;
}

double to_shown(double value, const EntryUnit& unit) {
  return unit.is_angle ? value * 180 / std::numbers::pi : value / unit.size;
}

std::string formula_text(const Scalar& value) {
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? exact_text(*number) : std::get<std::string>(value);
}

}  // namespace fb
