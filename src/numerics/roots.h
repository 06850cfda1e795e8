#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>

// Finds when a quantity first crosses a level inside a step.
namespace fb {

/// A quantity as a function of the time elapsed in a step. NaN counts as far above any level.
using Signal = std::function<double(double)>;

/// A signal at even times, from the start of a stretch to its end.
using Samples = std::array<double, 5>;
double sample_time(double from, double to, std::size_t index);
/// The least that the signal can be between its samples, and how far it may stray from the parabolas through them.
double least_of(const Samples& samples);
double stray_of(const Samples& samples);
/// Whether the samples leave no room for a dip below `level` between them.
bool stays_above(const Samples& samples, double level);

/// The first time in [from, to] at which the signal is below `level`, strictly past the root: to the last bit, or until
/// the signal is within `slack` of the level. Signs at the ends are not enough, so it samples more finely wherever a
/// dip could hide between samples.
std::optional<double> first_below(const Signal& signal, double from, double to, double level, double slack = 0);

/// The first time at which a signal that should not be negative goes below zero by more than `noise`, traced back to
/// where it passed zero. One that starts below zero, by rounding, counts from there.
std::optional<double> first_violation(const Signal& signal, double from, double to, double noise, double slack = 0);

/// The same for a signal known to be at least `level` at `above`, and below it at `below`.
double locate_crossing(const Signal& signal, double above, double below, double level, double slack = 0);

/// For a function whose value `at_zero` is at least zero and `at_one` negative: a point between where it is at least
/// zero, within `precision` of where it stops being so.
double last_at_least_zero(const Signal& function, double at_zero, double at_one, double precision);

/// The first violation from 0, but no sooner than `grace`.
std::optional<double> first_violation_after(const Signal& signal, double grace, double to, double noise, double slack);

}  // namespace fb
