#include "model/written_unit.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numbers>
#include <sstream>
#include <vector>

#include "formula/expression.h"
#include "formula/text.h"

namespace fb {
namespace {

constexpr double astronomical_unit = 149'597'870'700;
constexpr double year = 365.25 * 86'400;
constexpr double solar_mass = 1.98841e30;
constexpr double pound = 0.45359237;
constexpr Dimension pressure = dimension::stiffness / dimension::length;

struct UnitSpelling {
  std::string_view words;  // parted by spaces
  WrittenUnit unit;
};

constexpr auto unit_spellings = std::to_array<UnitSpelling>({
    {"s sec secs second seconds sek Sekunden secondes segundos с", {1, dimension::time}},
    {"cs", {1e-2, dimension::time}},
    {"ms msec msecs millis millisec millisecond milliseconds мс", {1e-3, dimension::time}},
    {"us µs μs usec micros microsecond microseconds", {1e-6, dimension::time}},
    {"ns nanosecond nanoseconds", {1e-9, dimension::time}},
    {"min mins minute minutes", {60, dimension::time}},
    {"h hr hrs hour hours", {3600, dimension::time}},
    {"d day days", {86'400, dimension::time}},
    {"yr year years", {year, dimension::time}},
    {"m meter meters metre metres mètres metros м", {1, dimension::length}},
    {"km kilometer kilometers kilometre kilometres", {1e3, dimension::length}},
    {"dm", {0.1, dimension::length}},
    {"cm centimeter centimeters centimetre centimetres centimètres centímetros Zentimeter см",
     {1e-2, dimension::length}},
    {"mm millimeter millimeters millimetre millimetres millimètres milímetros мм", {1e-3, dimension::length}},
    {"um µm μm micron microns", {1e-6, dimension::length}},
    {"nm", {1e-9, dimension::length}},
    {"in inch inches", {0.0254, dimension::length}},
    {"ft foot feet", {0.3048, dimension::length}},
    {"yd yard yards", {0.9144, dimension::length}},
    {"mi mile miles", {1609.344, dimension::length}},
    {"AU au", {astronomical_unit, dimension::length}},
    {"ly", {299'792'458 * year, dimension::length}},
    {"pc", {astronomical_unit * 648'000 / std::numbers::pi, dimension::length}},
    {"mps", {1, dimension::speed}},
    {"cmps", {1e-2, dimension::speed}},
    {"mph", {0.44704, dimension::speed}},
    {"kph kmh kmph", {1 / 3.6, dimension::speed}},
    {"knot knots", {1852.0 / 3600, dimension::speed}},
    {"kg kilogram kilograms", {1, dimension::mass}},
    {"g gram grams", {1e-3, dimension::mass}},
    {"mg", {1e-6, dimension::mass}},
    {"tonne tonnes", {1e3, dimension::mass}},
    {"Msun", {solar_mass, dimension::mass}},
    {"slug slugs", {pound * one_gravity.in_si / 0.3048, dimension::mass}},
    {"lb lbs", {pound, dimension::mass}},
    {"oz", {pound / 16, dimension::mass}},
    {"N newton newtons", {1, dimension::force}},
    {"mN", {1e-3, dimension::force}},
    {"kN", {1e3, dimension::force}},
    {"MN", {1e6, dimension::force}},
    {"dyn dyne dynes", {1e-5, dimension::force}},
    {"lbf", {pound * one_gravity.in_si, dimension::force}},
    {"Ns", {1, dimension::momentum}},
    {"J joule joules Nm", {1, dimension::energy}},
    {"mJ", {1e-3, dimension::energy}},
    {"kJ", {1e3, dimension::energy}},
    {"MJ", {1e6, dimension::energy}},
    {"cal", {4.184, dimension::energy}},
    {"eV", {1.602176634e-19, dimension::energy}},
    {"W watt watts", {1, dimension::power}},
    {"mW", {1e-3, dimension::power}},
    {"kW", {1e3, dimension::power}},
    {"MW", {1e6, dimension::power}},
    {"hp", {550 * 0.3048 * pound * one_gravity.in_si, dimension::power}},
    {"Pa", {1, pressure}},
    {"kPa", {1e3, pressure}},
    {"MPa", {1e6, pressure}},
    {"GPa", {1e9, pressure}},
    {"Hz", {1, dimension::frequency, 0, true}},
    {"kHz", {1e3, dimension::frequency, 0, true}},
    {"rad rads radian radians", {1, dimension::none, 1}},
    {"mrad", {1e-3, dimension::none, 1}},
    {"deg degs degree degrees degrés grados", {std::numbers::pi / 180, dimension::none, 1}},
    {"rev revs revolutions", {2 * std::numbers::pi, dimension::none, 1}},
    {"rps", {2 * std::numbers::pi, dimension::frequency, 1}},
    {"rpm", {std::numbers::pi / 30, dimension::frequency, 1}},
});

std::optional<WrittenUnit> listed_unit(const std::string& name, UnitStyle style) {
  static const auto by_word = [] {
    std::vector<std::pair<std::string, WrittenUnit>> all;
    for (const UnitSpelling& spelling : unit_spellings) {
      std::istringstream words{std::string(spelling.words)};
      for (std::string word; words >> word;) all.emplace_back(word, spelling.unit);
    }
    return all;
  }();
  auto found = std::ranges::find_if(by_word, [&](const auto& each) { return each.first == name; });
  // A header may be all in capitals, but a lone N is not an n, and the M of Mm may be mega.
  const bool may_be_mega = name.size() == 2 && name[0] == 'M' && std::islower(static_cast<unsigned char>(name[1])) != 0;
  if (style == UnitStyle::Header && found == by_word.end() && !may_be_mega &&
      (name.size() > 1 || name == "S" || name == "M")) {
    found = std::ranges::find_if(by_word, [&](const auto& each) { return equal_ignoring_case(each.first, name); });
  }
  return found == by_word.end() ? std::nullopt : std::optional(found->second);
}

std::optional<WrittenUnit> prefixed_unit(const std::string& name) {
  constexpr auto prefixes = std::to_array<std::pair<std::string_view, double>>({{"a", 1e-18},
                                                                                {"f", 1e-15},
                                                                                {"p", 1e-12},
                                                                                {"n", 1e-9},
                                                                                {"µ", 1e-6},
                                                                                {"μ", 1e-6},
                                                                                {"u", 1e-6},
                                                                                {"m", 1e-3},
                                                                                {"c", 1e-2},
                                                                                {"d", 0.1},
                                                                                {"da", 10},
                                                                                {"h", 100},
                                                                                {"k", 1e3},
                                                                                {"M", 1e6},
                                                                                {"G", 1e9},
                                                                                {"T", 1e12},
                                                                                {"P", 1e15},
                                                                                {"E", 1e18}});
  constexpr auto symbols =
      std::to_array<std::string_view>({"m", "g", "s", "N", "J", "W", "Pa", "Hz", "rad", "eV", "cal", "yr", "pc"});
  for (const auto& [prefix, size] : prefixes) {
    if (!name.starts_with(prefix) || std::ranges::count(symbols, name.substr(prefix.size())) == 0) continue;
    WrittenUnit unit = listed_unit(name.substr(prefix.size()), UnitStyle::Formula).value_or(WrittenUnit{});
    unit.in_si *= size;
    return unit;
  }
  return std::nullopt;
}

// In a header t is the time. In a formula d is far more often a distance than a day.
std::optional<WrittenUnit> named_unit(const std::string& name, UnitStyle style) {
  if (style == UnitStyle::Header) return listed_unit(name, style);
  if (name == "d") return std::nullopt;
  const std::optional<WrittenUnit> listed = listed_unit(name == "t" ? "tonne" : name, style);
  return listed ? listed : prefixed_unit(name);
}

WrittenUnit times_power(const WrittenUnit& a, const WrittenUnit& b, int power) {
  return {power == -1 ? a.in_si / b.in_si : a.in_si * std::pow(b.in_si, power),
          a.dimension * raised_to(b.dimension, power).value_or(Dimension{}), a.angles + power * b.angles,
          a.has_hertz || b.has_hertz};
}

std::string as_formula(std::string text) {
  const auto replace = [&](std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
  };
  const auto is_letter = [&](std::size_t at) { return std::isalpha(static_cast<unsigned char>(text[at])) != 0; };
  const auto is_digit = [&](std::size_t at) { return std::isdigit(static_cast<unsigned char>(text[at])) != 0; };
  // s-1 and s2 are powers, and m.s is a product, but 1e-3 is a number.
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool in_a_number = at > 1 && is_digit(at - 2) && (text[at - 1] == 'e' || text[at - 1] == 'E');
    if (!is_letter(at - 1) || in_a_number) continue;
    const std::size_t digit = text[at] == '-' ? at + 1 : at;
    if (is_digit(digit) && !is_digit(digit + 1)) text.insert(at, "^");
    if (text[at] == '.') text[at] = ' ';
  }
  // In a formula, min is a function.
  for (auto at = text.find("min"); at != std::string::npos; at = text.find("min", at + 1)) {
    if (!is_letter(at + 3)) text.insert(at + 3, "s");
  }
  replace("°", "deg");
  replace("º", "deg");
  replace("M☉", "Msun");
  replace(" per ", "/");
  // Nobody measures per millisecond, so ms⁻¹ is metres per second.
  replace("ms^-", "m s^-");
  replace("ms⁻", "m s⁻");
  return text;
}

std::optional<WrittenUnit> unit_of(const Expression& formula, UnitStyle style) {
  if (formula->operation == Operation::Name) return named_unit(formula->name, style);
  if (formula->operation == Operation::Number) {
    return style == UnitStyle::Header || formula->number == 1 ? std::optional(WrittenUnit{formula->number})
                                                              : std::nullopt;
  }
  if (formula->arguments.size() != 2) return std::nullopt;
  const std::optional<WrittenUnit> a = unit_of(formula->arguments[0], style);
  if (a && formula->operation == Operation::Power) {
    const Expression power = bind_names(formula->arguments[1], "", [](const std::string&) { return std::nullopt; });
    if (power->number != std::round(power->number) || std::abs(power->number) > 20) return std::nullopt;
    return times_power({}, *a, static_cast<int>(power->number));
  }
  const std::optional<WrittenUnit> b = unit_of(formula->arguments[1], style);
  if (!a || !b) return std::nullopt;
  if (formula->operation == Operation::Multiply) return times_power(*a, *b, 1);
  if (formula->operation == Operation::Divide) return times_power(*a, *b, -1);
  return std::nullopt;
}

}  // namespace

double WrittenUnit::factor(UnitSystem units) const {
  if (units == UnitSystem::Si) return in_si;
  return in_si / std::pow(astronomical_unit, dimension.length) / std::pow(year, dimension.time) /
         std::pow(solar_mass, dimension.mass);
}

std::optional<WrittenUnit> parse_unit(std::string text, UnitStyle style) {
  if (text.empty()) return std::nullopt;
  if (text == "%") return WrittenUnit{0.01};
  try {
    const Expression formula = parse_formula(as_formula(std::move(text)));
    const std::optional<WrittenUnit> unit = unit_of(formula, style);
    return unit && std::isnormal(unit->in_si) && !names_in(formula).empty() ? unit : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace fb
