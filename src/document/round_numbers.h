#pragma once

namespace fb {

/// To 14 digits, and never −0.
double without_rounding_error(double value);

/// The largest of 1, 2 or 5 times a power of ten that is at most `value`, which must be positive.
double round_down(double value);

/// The nearest multiple of a round step, as a person would type it: 0.3, not 0.30000000000000004.
double snap_to(double value, double step);

}  // namespace fb
