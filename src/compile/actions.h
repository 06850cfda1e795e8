#pragma once

#include "elements/part_reader.h"

namespace fb {

/// The parameters that actions set, and those that follow from them.
std::set<std::string> live_parameters_of(const System& system);
/// Throws InputError if a mass, a shape or a constraint reads one of them. Returns a warning for each whose change
/// nothing would feel.
std::vector<std::string> check_live_parameters(const System& system);

Action read_action(const PartReader& reader);

}  // namespace fb
