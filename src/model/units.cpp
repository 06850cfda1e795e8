#include "model/units.h"

#include <array>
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

}  // namespace fb
