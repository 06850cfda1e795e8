#include "formula/input_error.h"

#include <algorithm>
#include <utility>

#include "formula/characters.h"

namespace fb {
namespace {

// The formula around the spot, and under it a line that marks the spot.
std::string marked_excerpt(std::string_view formula, Spot spot) {
  constexpr std::size_t context = 40;
  const std::size_t begin = std::min(spot.offset, formula.size());
  const std::size_t end = std::min(begin + spot.length, formula.size());
  const std::string_view before = last_characters(formula.substr(0, begin), context);
  const std::string_view shown = first_characters(formula.substr(begin), 2 * context);
  const std::string lead = before.size() < begin ? "  …" : "  ";

  std::string line = lead + std::string(before) + std::string(shown);
  if (begin + shown.size() < formula.size()) line += "…";
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' '; }, ' ');
  const std::size_t indent = character_count(lead) + character_count(before);
  const std::size_t width = std::max<std::size_t>(1, character_count(shown.substr(0, end - begin)));
  return line + "\n" + std::string(indent, ' ') + std::string(width, '^');
}

std::string full_message(const std::string& place, const std::string& cause, const std::string& formula,
                         std::optional<Spot> spot) {
  const std::string message = place.empty() ? cause : place + ": " + cause;
  return spot && !formula.empty() ? message + "\n" + marked_excerpt(formula, *spot) : message;
}

}  // namespace

InputError::InputError(const std::string& cause) : InputError("", cause, "", std::nullopt) {}

InputError::InputError(const std::string& cause, std::string formula, Spot spot)
    : InputError("", cause, std::move(formula), spot) {}

InputError::InputError(std::string place, std::string cause, std::string formula, std::optional<Spot> spot)
    : std::runtime_error(full_message(place, cause, formula, spot)),
      place_(std::move(place)),
      cause_(std::move(cause)),
      formula_(std::move(formula)),
      spot_(spot) {}

InputError InputError::within(const std::string& outer_place) const {
  const std::string separator = outer_place.empty() || place_.empty() ? "" : ", ";
  return {outer_place + separator + place_, cause_, formula_, spot_};
}

}  // namespace fb
