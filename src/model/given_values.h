#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/world.h"

// Parameters as a question gives them: in the teacher's own unit, and in round steps.
namespace fb {

class ParameterValues;

/// The unit in which a parameter was written.
struct OwnUnit {
  std::string symbol;
  double size = 1;     ///< in the world's units
  std::string suffix;  ///< what must follow a number for the parameter to take it in this unit

  [[nodiscard]] Scalar typed(double number) const;
};

OwnUnit own_unit(const World& world, const ParameterValues& values, const Parameter& parameter);

/// The values from a parameter's min to its max, in its own unit.
struct ParameterSteps {
  double low = 0;
  double step = 1;
  std::uint64_t count = 1;
  OwnUnit unit;

  [[nodiscard]] double at(std::uint64_t index) const;
  /// The index of the step that is nearest to a number in that unit.
  [[nodiscard]] std::uint64_t nearest(double number) const;
};

/// Nothing if it has no step. Throws InputError for a step that is not positive, or has no range.
std::optional<ParameterSteps> steps_of(const World& world, const ParameterValues& values, const Parameter& parameter);

/// "12 m/s", "30°".
std::string given_text(const World& world, const ParameterValues& values, const Parameter& parameter);

/// The names in curly brackets in a text, whether or not they are parameters.
std::vector<std::string> names_shown_in(const std::string& text);

/// The text with each {v0} as that parameter's value, and {g} as gravity. Other brackets stay.
std::string with_given_values(const World& world, std::string text);

/// Puts `shown` for each {name} in the description, the questions and their hints.
void replace_shown_name(World& world, const std::string& name, const std::string& shown);

}  // namespace fb
