#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fb {

enum class Symmetry { Symmetric, Unsymmetric };

/// The LU factors of a square matrix whose pattern is symmetric, by Doolittle's method inside its envelope: a chain
/// costs time in proportion to its length. Eigen's sparse Cholesky cannot take values that are not symmetric, and its
/// sparse LU spends longer on the pattern than this does on all. There is no pivoting, so the caller checks the
/// residual. `Real` is double, DoubleDouble or complex.
template <class Real>
class EnvelopeLu {
 public:
  /// Makes it a zero matrix in which row i and column i have no entries before index first[i].
  void reset(std::span<const std::size_t> first);

  /// An entry with column ≤ row, and its mirror image above the diagonal. A symmetric matrix needs only the latter.
  Real& below(std::size_t row, std::size_t column) { return lower_[place(row, column)]; }
  Real& above(std::size_t row, std::size_t column) { return upper_[place(row, column)]; }
  Real& diagonal(std::size_t row) { return pivots_[row]; }

  /// False, and the factors unusable, if a pivot is not larger than `least_pivot`.
  bool factor(Symmetry symmetry, double least_pivot);
  void solve(std::span<Real> in_and_out) const;

 private:
  [[nodiscard]] std::size_t place(std::size_t line, std::size_t index) const {
    return starts_[line] + index - first_[line];
  }

  std::vector<std::size_t> first_;
  std::vector<std::size_t> starts_;
  std::vector<Real> lower_;   ///< by row
  std::vector<Real> upper_;   ///< by column
  std::vector<Real> pivots_;  ///< inverted once factored
};

}  // namespace fb
