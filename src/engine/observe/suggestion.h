#pragma once

#include <string>
#include <vector>

namespace fb {

/// ` Did you mean "A.speed"?` for a member that `owner` lacks: by what it stands for in a textbook, or else by its
/// spelling. `known` are the owner's quantities in full. Nothing if none is near.
std::string suggest_quantity(const std::string& owner, const std::string& member,
                             const std::vector<std::string>& known);

}  // namespace fb
