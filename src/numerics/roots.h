#pragma once

#include <functional>
#include <optional>

// Finds when a quantity first crosses a level inside a step.
namespace fb {

/// A quantity as a function of the time elapsed in a step. NaN counts as far above any level.
using Signal = std::function<double(double)>;

/// The first time in [from, to] at which the signal is below `level`, to the last bit and strictly past the root.
/// Signs at the ends are not enough, so it samples more finely wherever a dip could hide between samples.
std::optional<double> first_below(const Signal& signal, double from, double to, double level);

/// The first time at which a signal that should not be negative goes below zero by more than `noise`, traced back to
/// where it passed zero. One that starts below zero, by rounding, counts from there.
std::optional<double> first_violation(const Signal& signal, double from, double to, double noise);

/// The same for a signal known to be at least `level` at `above`, and below it at `below`.
double locate_crossing(const Signal& signal, double above, double below, double level);

}  // namespace fb
