#include "io/column_unit.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "formula/expression.h"

namespace fb {
namespace {

using namespace Qt::StringLiterals;

constexpr double astronomical_unit = 149'597'870'700;
constexpr double year = 365.25 * 86'400;
constexpr double solar_mass = 1.98841e30;
constexpr double standard_gravity = 9.80665;

struct UnitSpelling {
  std::string_view words;  // parted by spaces
  ColumnUnit unit;
};

constexpr auto unit_spellings = std::to_array<UnitSpelling>({
    {"s sec secs second seconds", {1, dimension::time}},
    {"ms msec millis millisecond milliseconds", {1e-3, dimension::time}},
    {"us µs μs micros microseconds", {1e-6, dimension::time}},
    {"ns", {1e-9, dimension::time}},
    {"min minutes", {60, dimension::time}},
    {"h hr hours", {3600, dimension::time}},
    {"d day days", {86'400, dimension::time}},
    {"yr year years", {year, dimension::time}},
    {"m meter meters metre metres", {1, dimension::length}},
    {"km", {1e3, dimension::length}},
    {"dm", {0.1, dimension::length}},
    {"cm centimeters centimetres", {1e-2, dimension::length}},
    {"mm millimeters millimetres", {1e-3, dimension::length}},
    {"um µm μm", {1e-6, dimension::length}},
    {"nm", {1e-9, dimension::length}},
    {"in inch inches", {0.0254, dimension::length}},
    {"ft feet", {0.3048, dimension::length}},
    {"AU au", {astronomical_unit, dimension::length}},
    {"mph", {0.44704, dimension::speed}},
    {"kg", {1, dimension::mass}},
    {"g", {1e-3, dimension::mass}},
    {"N newtons", {1, dimension::force}},
    {"mN", {1e-3, dimension::force}},
    {"kN", {1e3, dimension::force}},
    {"J joules", {1, dimension::energy}},
    {"mJ", {1e-3, dimension::energy}},
    {"kJ", {1e3, dimension::energy}},
    {"W", {1, dimension::power}},
    {"Hz", {1, dimension::frequency}},
    {"rad radians", {1, dimension::none}},
    {"deg degree degrees", {std::numbers::pi / 180, dimension::none}},
    {"rpm", {std::numbers::pi / 30, dimension::frequency}},
});

std::optional<ColumnUnit> named_unit(const std::string& name) {
  const QString word = QString::fromStdString(name);
  // A header may be all in capitals, but a lone N is not an n.
  const bool any_case = word.size() > 1 || word == u"S" || word == u"M";
  for (const UnitSpelling& spelling : unit_spellings) {
    const QString words = QString::fromUtf8(spelling.words.data(), std::ssize(spelling.words));
    if (words.split(u' ').contains(word, any_case ? Qt::CaseInsensitive : Qt::CaseSensitive)) return spelling.unit;
  }
  return std::nullopt;
}

std::optional<ColumnUnit> unit_of(const Expression& formula) {
  if (formula->operation == Operation::Name) return named_unit(formula->name);
  if (formula->operation == Operation::Number) return ColumnUnit{formula->number};
  if (formula->arguments.size() != 2) return std::nullopt;
  const std::optional<ColumnUnit> a = unit_of(formula->arguments[0]);
  if (a && formula->operation == Operation::Power) {
    const Expression power = bind_names(formula->arguments[1], "", [](const std::string&) { return std::nullopt; });
    if (power->number != std::round(power->number) || std::abs(power->number) > 20) return std::nullopt;
    ColumnUnit raised{std::pow(a->in_si, power->number)};
    for (int count = 0; count < std::abs(power->number); ++count) {
      raised.dimension = power->number > 0 ? raised.dimension * a->dimension : raised.dimension / a->dimension;
    }
    return raised;
  }
  const std::optional<ColumnUnit> b = unit_of(formula->arguments[1]);
  if (!a || !b) return std::nullopt;
  if (formula->operation == Operation::Multiply) return ColumnUnit{a->in_si * b->in_si, a->dimension * b->dimension};
  if (formula->operation == Operation::Divide) return ColumnUnit{a->in_si / b->in_si, a->dimension / b->dimension};
  return std::nullopt;
}

}  // namespace

double ColumnUnit::factor(UnitSystem units) const {
  if (units == UnitSystem::Si) return in_si;
  return in_si / std::pow(astronomical_unit, dimension.length) / std::pow(year, dimension.time) /
         std::pow(solar_mass, dimension.mass);
}

std::optional<ColumnUnit> read_unit(const std::string& text, std::optional<Dimension> wanted) {
  if (text == "g" && wanted == dimension::acceleration) return ColumnUnit{standard_gravity, dimension::acceleration};
  static const QRegularExpression bare_power(uR"((?<=[a-zA-Z])(-?\d)\b)"_s);
  static const QRegularExpression letter(uR"(\pL)"_s);
  // Compatibility forms turn ⁻¹ into −1. Nobody measures per millisecond, so ms⁻¹ is metres per second.
  QString formula = QString::fromStdString(text).normalized(QString::NormalizationForm_KC).replace(u'−', u'-');
  formula.remove(u'{').remove(u'}').replace(u'°', u"deg"_s).replace(bare_power, u"^\\1"_s);
  formula.replace(u"ms^-"_s, u"m s^-"_s);
  try {
    const std::optional<ColumnUnit> unit = unit_of(parse_formula(formula.toStdString()));
    return unit && std::isnormal(unit->in_si) && formula.contains(letter) ? unit : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

NameAndUnit split_header(const std::string& header) {
  static const QRegularExpression bracketed(uR"(^(.*?)\s*[(\[](?:in )?([^()\[\]]*(?:\([^()]*\))?)[)\]]$)"_s);
  // A subscript is more often a name than a unit, as in F_g.
  static const QRegularExpression unbracketed(uR"(^(.+?)(?:\s*/\s*|\s+in\s+|,\s*|\s+|_(?=(?:[a-z]{2,}|m|s)$))(.+)$)"_s);
  const QString text = QString::fromStdString(header);
  if (const QRegularExpressionMatch parts = bracketed.match(text); parts.hasMatch() && parts.captured(2) != u"t") {
    return {parts.captured(1).toStdString(), parts.captured(2).trimmed().toStdString()};
  }
  for (qsizetype from = 0; from < std::min<qsizetype>(text.size(), 200);) {
    const QRegularExpressionMatch parts = unbracketed.match(text.mid(from));
    if (!parts.hasMatch()) break;
    const std::string unit = parts.captured(2).toStdString();
    // A lone letter after a space is a symbol, as in "Height h", unless it is m or s.
    const bool is_symbol = unit.size() == 1 && unit != "m" && unit != "s" && text.at(text.size() - 2) == u' ' &&
                           parts.capturedStart(2) == parts.capturedEnd(1) + 1;
    if (!is_symbol && read_unit(unit)) return {text.left(from + parts.capturedEnd(1)).toStdString(), unit};
    from += parts.capturedStart(2);
  }
  return {header, ""};
}

}  // namespace fb
