#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/core/system.h"
#include "model/world_formulas.h"

// What a valid world says that its author can hardly have meant. Each warning names the part and the fix.
namespace fb {

/// All that can be told without running.
std::vector<std::string> likely_slips(const System& system);

/// Angles that are far too large for radians, and were not marked as degrees.
std::vector<std::string> degree_slips(const System& system, std::span<const WorldFormula> formulas);
/// The same for a valid formula or condition from outside the world, such as a flag's.
std::vector<std::string> degree_slips(const System& system, const std::string& place, const std::string& formula);

/// Amounts such as "2 m" that are taken as formulas, though nothing shows that they are.
std::vector<std::string> amount_slips(const System& system, std::span<const WorldFormula> formulas);
/// The same for a valid formula or condition from outside the world.
std::vector<std::string> amount_slips(const System& system, const std::string& place, const std::string& formula,
                                      Wanted wanted);

/// Numbers that were given, but cannot do what they seem to be for.
std::vector<std::string> idle_slips(const System& system, std::span<const WorldFormula> formulas);

/// Parameters whose unit is not the world's, and that are converted twice or not at all.
std::vector<std::string> unit_slips(const System& system, std::span<const WorldFormula> formulas);

/// The parameters that the formula in this field seems to use, but in whose place it gets its own variables.
std::vector<std::string> hidden_parameters(const System& system, PartRef part, const Field& field);

}  // namespace fb
