#pragma once

namespace fb {

/// How many significant digits of `value` hold, at most `most`. With 0, not even its sign is known.
int digits_that_hold(double value, double error, int most);

}  // namespace fb
