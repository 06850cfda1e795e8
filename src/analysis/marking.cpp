#include "analysis/marking.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <regex>

#include "formula/text.h"
#include "model/amount.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr auto units_of_a_class = std::to_array<std::string_view>(
    {"m",  "cm",  "mm", "km", "ft", "m/s", "km/h", "cm/s", "mph", "m/s²", "cm/s²", "ft/s²", "kg",    "g",   "s",
     "ms", "min", "h",  "N",  "kN", "J",   "kJ",   "W",    "kW",  "rad",  "°",     "rev",   "rad/s", "rpm", "rev/s"});

// 1,500 is one and a half in Berlin, and fifteen hundred in Boston.
std::string with_point_for_comma(const std::string& typed) {
  static const std::regex thousands(R"((^|[^\d,.])[1-9]\d{0,2},\d{3}($|[^\d]))");
  if (std::regex_search(typed, thousands))
    throw InputError("That comma could mark decimals or thousands. Use a point, or leave it out.");
  std::string text = typed;
  std::ranges::replace(text, ',', '.');
  return text;
}

double number_in(const std::string& text) { return ParameterValues(World{}).evaluate(Scalar(text), std::nullopt); }

}  // namespace

double value_of_prediction(std::string typed, const KeyAnswer& key) {
  constexpr std::size_t longest = 100;
  const std::string not_understood = "Type a number, with or without a unit.";
  typed.erase(typed.find_last_not_of(' ') + 1);
  typed.erase(0, typed.find_first_not_of(' '));
  if (typed.empty() || typed.size() > longest) throw InputError(not_understood);
  typed = with_point_for_comma(typed);
  std::optional<Amount> amount = amount_in(typed);
  for (const std::string& symbol : {std::string("°"), std::string("deg"), key.unit}) {
    if (!amount && !symbol.empty() && typed.size() > symbol.size() && typed.ends_with(symbol))
      amount =
          Amount{typed.substr(0, typed.size() - symbol.size()), symbol, parse_unit(symbol).value_or(WrittenUnit{})};
  }
  const std::string number = amount ? amount->number : typed;
  if (!is_bare(Scalar(number))) throw InputError(not_understood);
  if (!amount || amount->symbol == key.unit) return number_in(number);
  const WrittenUnit wanted = parse_unit(key.unit).value_or(WrittenUnit{});
  if (amount->unit.with_angles() != wanted.with_angles()) {
    throw InputError(in_quotes(amount->symbol) + " is not a unit of this answer, which is " +
                     (key.unit.empty() ? "a pure number." : "measured in " + key.unit + "."));
  }
  return number_in(number) * amount->unit.in_si / wanted.in_si;
}

Marking mark(double predicted, const KeyAnswer& key) {
  // The last factor keeps an answer that is off by just the tolerance from being lost to rounding.
  const auto is_near = [&](double value) {
    return std::abs(value - key.value) <= key.tolerance * std::abs(key.value) * (1 + 1e-9);
  };
  if (is_near(predicted)) return Marking::Right;
  if (is_near(-predicted)) return Marking::WrongSign;
  const std::optional<WrittenUnit> own = parse_unit(key.unit);
  const auto would_be_right_in = [&](std::string_view symbol) {
    const std::optional<WrittenUnit> other = parse_unit(std::string(symbol));
    return own && other && other->with_angles() == own->with_angles() && is_near(predicted * other->in_si / own->in_si);
  };
  return std::ranges::any_of(units_of_a_class, would_be_right_in) ? Marking::WrongUnit : Marking::Wrong;
}

// The cosine of the angle between the two, as vectors. A straight line against a parabola gives 0.968.
Marking mark_sketch(const std::vector<double>& heights, const std::vector<double>& curve) {
  constexpr double least_likeness = 0.98;
  constexpr double flat_enough = 0.12;
  const auto product = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  if (heights.size() != curve.size()) return Marking::Wrong;
  const bool is_on_the_axis =
      std::ranges::all_of(heights, [](double height) { return std::abs(height) < flat_enough; });
  if (product(curve, curve) == 0) return is_on_the_axis ? Marking::Right : Marking::Wrong;
  const double likeness = product(heights, curve) / std::sqrt(product(heights, heights) * product(curve, curve));
  if (is_on_the_axis || !(std::abs(likeness) >= least_likeness)) return Marking::Wrong;
  return likeness > 0 ? Marking::Right : Marking::WrongSign;
}

}  // namespace fb
