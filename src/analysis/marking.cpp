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
    throw InputError("That comma could mark decimals or thousands. For decimals, use a point or one digit more.");
  std::string text = typed;
  std::ranges::replace(text, ',', '.');
  return text;
}

double number_in(const std::string& text) { return ParameterValues(World{}).evaluate(Scalar(text), std::nullopt); }

double cosine_between(const std::vector<double>& first, const std::vector<double>& second) {
  const auto product = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  return product(first, second) / std::sqrt(product(first, first) * product(second, second));
}

std::vector<double> about_the_mean(std::vector<double> values) {
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  for (double& value : values) value -= mean;
  return values;
}

/// From the lowest to the highest, as a share of the largest.
double swing_of(const std::vector<double>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  return (high - low) / std::max(std::abs(low), std::abs(high));
}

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

// The two must be alike as vectors, where a straight line against a parabola gives a cosine of 0.968. As that says
// little of a curve that stays far from the axis, they must also rise and fall together.
Marking mark_sketch(const std::vector<double>& heights, const std::vector<double>& curve) {
  constexpr double least_likeness = 0.98;
  constexpr double least_likeness_of_changes = 0.85;
  if (heights.size() != curve.size()) return Marking::Wrong;
  const bool is_on_the_axis = std::ranges::all_of(heights, [](double height) { return std::abs(height) < 0.12; });
  if (std::ranges::count(curve, 0.0) == std::ssize(curve)) return is_on_the_axis ? Marking::Right : Marking::Wrong;
  const double likeness = cosine_between(heights, curve);
  if (is_on_the_axis || !(std::abs(likeness) >= least_likeness)) return Marking::Wrong;
  const double swing = swing_of(curve);
  const bool changes_alike =
      swing_of(heights) > swing / 3 &&
      cosine_between(about_the_mean(heights), about_the_mean(curve)) * likeness >= least_likeness_of_changes;
  if (!changes_alike && (swing > 0.15 || swing_of(heights) > 0.25)) return Marking::Wrong;
  return likeness > 0 ? Marking::Right : Marking::WrongSign;
}

}  // namespace fb
