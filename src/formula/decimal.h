#pragma once

#include <optional>
#include <string_view>

namespace fb {

/// The double nearest to a text that is only a number such as -1.5e3, in any locale. Nothing for any other text, or if
/// the number is too large or too small for a double.
std::optional<double> read_decimal(std::string_view text);

}  // namespace fb
