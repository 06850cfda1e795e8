#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace fb {

/// The LU factors of a square matrix whose pattern is symmetric and whose values may not be. Its pattern is set once,
/// and its values are filled in place.
class Factorization {
 public:
  /// Row i and column i have no entries before index first[i].
  static std::unique_ptr<Factorization> create(const std::vector<std::size_t>& first);
  virtual ~Factorization() = default;

  [[nodiscard]] virtual std::span<double> values() = 0;
  /// Where an entry lies among the values.
  [[nodiscard]] virtual std::size_t slot(std::size_t row, std::size_t column) const = 0;
  /// False, and the factors unusable, if a pivot is not larger than `least_pivot`.
  virtual bool factor(double least_pivot) = 0;
  virtual void solve(std::span<double> in_and_out) const = 0;
};

}  // namespace fb
