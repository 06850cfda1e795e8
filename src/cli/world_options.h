#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/sweep.h"
#include "model/world.h"

namespace fb {

/// A world file and the flags that change it, as typed.
struct WorldOptions {
  std::string path;
  std::vector<std::string> assignments;  ///< NAME=FORMULA
  std::optional<std::string> integrator;
  std::optional<std::string> dt;
  std::optional<std::string> tolerance;
};

/// Throws InputError, naming the flag or the place in the file.
World configured_world(const WorldOptions& options);

/// The value of a flag that is a formula of the world's parameters, if it was given. Throws InputError.
std::optional<double> flag_value(const World& world, const std::string& flag, const std::optional<std::string>& text,
                                 Dimension wanted);

/// The trimmed sides of the first = that is not part of a comparison. Throws InputError, showing `form`.
std::pair<std::string, std::string> split_assignment(const std::string& text, const std::string& form);

/// From NAME=LOW:HIGH and NAME=LOW:HIGH:COUNT. Both throw InputError.
VariedRange varied_range(const World& world, const std::string& text);
SweepAxis sweep_axis(const World& world, const std::string& text);

}  // namespace fb
