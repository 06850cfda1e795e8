#pragma once

#include <array>
#include <vector>
#include "numerics/roots.h"

namespace fb {

/// The polynomial through a signal's values at the Chebyshev points of a stretch, both ends included.
class ChebyshevFit {
 public:
  static constexpr std::size_t degree = 12;

  ChebyshevFit(const Signal& signal, double from, double to);

  [[nodiscard]] double from() const { return from_; }
  [[nodiscard]] double to() const { return to_; }
  /// From the start to the end.
  [[nodiscard]] const std::array<double, degree + 1>& samples() const { return samples_; }
  /// About how far it is from the signal. NaN if a sample is not finite.
  [[nodiscard]] double error() const;
  [[nodiscard]] double integral() const;
  [[nodiscard]] double slope(double at) const;
  /// Where the slope changes sign, in order.
  [[nodiscard]] std::vector<double> turning_points() const;

 private:
  double from_;
  double to_;
  std::array<double, degree + 1> samples_{};
  std::array<double, degree + 1> terms_{};
  std::array<double, degree + 2> slope_terms_{};
};

}  // namespace fb
