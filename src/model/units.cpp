#include "model/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace fb {
namespace {

std::string raised(std::string_view symbol, int power) {
  std::string base(symbol);
  if (power == 1) return base;
  if (power == 2) return base + "²";
  if (power == 3) return base + "³";
  return base + "^" + std::to_string(power);
}

}  // namespace

std::string unit_text(Dimension dimension, UnitSystem units) {
  const bool si = units == UnitSystem::Si;
  constexpr auto named = std::to_array<std::pair<Dimension, std::string_view>>({
      {dimension::force, "N"},
      {dimension::energy, "J"},
      {dimension::power, "W"},
      {dimension::torque, "N·m"},
      {dimension::torque / dimension::angle, "N·m/rad"},
      {dimension::torque / dimension::angular_speed, "N·m·s/rad"},
      {dimension::frequency, "Hz"},
      {dimension::stiffness, "N/m"},
      {dimension::energy * dimension::length, "N·m²"},
  });
  for (const auto& [known, symbol] : named) {
    if (si && known == dimension) return std::string(symbol);
  }
  const auto bases = std::to_array<std::pair<std::string_view, int>>({
      {si ? "kg" : "M☉", dimension.mass},
      {si ? "m" : "AU", dimension.length},
      {"rad", dimension.angle},
      {si ? "s" : "yr", dimension.time},
  });
  std::string above;
  std::string below;
  for (const auto& [symbol, power] : bases) {
    if (power == 0) continue;
    std::string& side = power > 0 ? above : below;
    side += (side.empty() ? "" : "·") + raised(symbol, std::abs(power));
  }
  if (below.empty()) return above;
  if (below.find("·") != std::string::npos) below = "(" + below + ")";
  return (above.empty() ? "1" : above) + "/" + below;
}

std::string dimension_text(Dimension dimension, UnitSystem units) {
  namespace dim = dimension;
  constexpr auto named = std::to_array<std::pair<Dimension, std::string_view>>({
      {dim::length, "a length"},
      {dim::mass, "a mass"},
      {dim::time, "a time"},
      {dim::angle, "an angle"},
      {dim::speed, "a speed"},
      {dim::acceleration, "an acceleration"},
      {dim::force, "a force"},
      {dim::momentum, "a momentum or an impulse"},
      {dim::energy, "an energy"},
      {dim::power, "a power"},
      {dim::torque, "a torque"},
      {dim::stiffness, "a stiffness"},
      {dim::frequency, "a frequency"},
      {dim::angular_speed, "an angular velocity"},
      {dim::inertia, "a moment of inertia"},
  });
  if (dimension == dim::none) return "a pure number";
  const auto* const found = std::ranges::find(named, dimension, &std::pair<Dimension, std::string_view>::first);
  const std::string unit = unit_text(dimension, units);
  return found != named.end() ? std::string(found->second) + " (" + unit + ")" : "a quantity in " + unit;
}

std::optional<Dimension> raised_to(Dimension base, double power) {
  Dimension result;
  for (int Dimension::*part : {&Dimension::length, &Dimension::mass, &Dimension::time, &Dimension::angle}) {
    const double exponent = base.*part * power;
    const bool is_whole = exponent == std::round(exponent) && std::abs(exponent) <= 99;
    if (!is_whole && part != &Dimension::angle) return std::nullopt;
    result.*part = is_whole ? static_cast<int>(exponent) : 0;
  }
  return result;
}

}  // namespace fb
