#include "formula/decimal.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace fb {

// std::from_chars reads doubles only from macOS 26 on, and not at all in Emscripten.
std::optional<double> read_decimal(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
  // Version 3 gives infinity or zero, with no error, for a number that is out of range.
  const bool underflows = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
  if (error != std::errc() || stop != end || !std::isfinite(value) || underflows) return std::nullopt;
  return value;
}

}  // namespace fb
