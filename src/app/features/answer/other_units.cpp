#include "app/features/answer/other_units.h"

#include <algorithm>
#include <vector>

#include "model/written_unit.h"

namespace fb {

ShownUnit unit_after(const std::string& own, std::size_t taps) {
  static const std::vector<std::vector<std::string>> kinds{
      {"m", "cm", "km", "ft"}, {"m/s", "km/h", "mph"}, {"m/s²", "ft/s²"},
      {"N", "kN", "lbf"},      {"J", "kJ", "cal"},     {"W", "kW"},
      {"kg", "g", "lb"},       {"s", "ms", "min"},     {"rad", "rev", "°"},
      {"rad/s", "rpm"},        {"AU", "km"},           {"yr", "day"}};
  const auto size_of = [](const std::string& symbol) { return parse_unit(symbol).value_or(WrittenUnit{}).in_si; };
  for (const std::vector<std::string>& kind : kinds) {
    const auto found = std::ranges::find(kind, own);
    if (found == kind.end()) continue;
    const std::size_t first = own == "rad" ? kind.size() - 1 : static_cast<std::size_t>(found - kind.begin());
    const std::string& symbol = kind[(first + taps) % kind.size()];
    return {symbol, size_of(own) / size_of(symbol)};
  }
  return {own};
}

}  // namespace fb
