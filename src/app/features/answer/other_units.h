#pragma once

#include <cstddef>
#include <string>

namespace fb {

/// A unit in which to show a value, and what the value is multiplied by.
struct ShownUnit {
  std::string symbol;
  double factor = 1;
};

/// The unit that `taps` taps lead to from `own`, round those that a class would use for its kind. Angles start in
/// degrees.
ShownUnit unit_after(const std::string& own, std::size_t taps);

}  // namespace fb
