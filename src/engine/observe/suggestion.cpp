#include "engine/observe/suggestion.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <utility>

#include "formula/text.h"

namespace fb {
namespace {

// Each member with its other names, between spaces.
constexpr auto textbook_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"speed", " v V vel velocity "},
    {"vx", " v.x velocity.x "},
    {"vy", " v.y velocity.y "},
    {"acceleration", " a acc accel "},
    {"ax", " a.x acceleration.x "},
    {"ay", " a.y acceleration.y "},
    {"momentum", " p "},
    {"px", " p.x momentum.x "},
    {"py", " p.y momentum.y "},
    {"x", " position.x "},
    {"y", " h height position.y "},
    {"path", " s d distance "},
    {"heading", " angle direction theta θ "},
    {"mass", " m M "},
    {"kinetic", " K KE ke Ek kinetic_energy "},
    {"potential", " U PE pe Ep potential_energy "},
    {"energy", " E U "},
    {"angular_momentum", " L "},
    {"net", " F force "},
    {"normal", " N "},
    {"friction", " f "},
    {"tension", " T F force "},
    {"length", " L l r "},
    {"extension", " x stretch "},
});

}  // namespace

std::string suggest_quantity(const std::string& owner, const std::string& member,
                             const std::vector<std::string>& known) {
  const std::string prefix = owner + ".";
  const std::string word = " " + member + " ";
  for (const auto& [meant, others] : textbook_names) {
    const std::string name = prefix + std::string(meant);
    if (others.find(word) != std::string_view::npos && std::ranges::count(known, name) > 0) {
      return " Did you mean " + in_quotes(name) + "?";
    }
  }
  // The owner's name must not make two short members look alike.
  std::vector<std::string> alike;
  std::ranges::copy_if(known, std::back_inserter(alike), [&](const std::string& name) {
    return !did_you_mean(member, std::array{name.substr(prefix.size())}).empty();
  });
  return did_you_mean(prefix + member, alike);
}

}  // namespace fb
