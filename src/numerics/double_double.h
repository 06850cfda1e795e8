#pragma once

#include <cmath>

namespace fb {

/// A number held as the sum of two doubles, which gives about 31 digits. It relies on every operation being rounded
/// on its own, with no fused multiply-add.
class DoubleDouble {
 public:
  DoubleDouble() = default;
  DoubleDouble(double value) : high_(value) {}
  explicit operator double() const { return high_; }

  friend DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = exact_sum(a.high_, b.high_);
    const DoubleDouble lows = exact_sum(a.low_, b.low_);
    const DoubleDouble partial = exact_sum(highs.high_, highs.low_ + lows.high_);
    return exact_sum(partial.high_, partial.low_ + lows.low_);
  }
  friend DoubleDouble operator-(DoubleDouble a) { return {-a.high_, -a.low_}; }
  friend DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }
  friend DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = exact_product(a.high_, b.high_);
    return exact_sum(highs.high_, highs.low_ + (a.high_ * b.low_ + a.low_ * b.high_));
  }
  friend DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double first = a.high_ / b.high_;
    return exact_sum(first, (a - b * first).high_ / b.high_);
  }
  DoubleDouble& operator+=(DoubleDouble b) { return *this = *this + b; }
  DoubleDouble& operator-=(DoubleDouble b) { return *this = *this - b; }

 private:
  DoubleDouble(double high, double low) : high_(high), low_(low) {}

  static DoubleDouble exact_sum(double a, double b) {
    const double sum = a + b;
    const double part_of_b = sum - a;
    return {sum, (a - (sum - part_of_b)) + (b - part_of_b)};
  }
  static DoubleDouble exact_product(double a, double b) {
    const double product = a * b;
    return {product, std::fma(a, b, -product)};
  }

  double high_ = 0;
  double low_ = 0;
};

}  // namespace fb
