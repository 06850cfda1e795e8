#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <vector>

namespace fb {

/// The LU factors of a complex matrix whose pattern is symmetric, by Doolittle's method inside its envelope, which
/// suits bands and dense blocks. There is no pivoting, so the caller checks what comes of it.
class EnvelopeLu {
 public:
  using Complex = std::complex<double>;

  /// Makes it a zero matrix in which row i and column i have no entries before index first[i].
  void reset(std::span<const std::size_t> first);

  Complex& at(std::size_t row, std::size_t column) {
    if (row == column) return pivots_[row];
    return column < row ? lower_[place(row, column)] : upper_[place(column, row)];
  }

  /// False, and the factors unusable, if a pivot is zero.
  bool factor();
  void solve(std::span<Complex> in_and_out) const;

 private:
  [[nodiscard]] std::size_t place(std::size_t line, std::size_t index) const {
    return starts_[line] + index - first_[line];
  }

  std::vector<std::size_t> first_;
  std::vector<std::size_t> starts_;
  std::vector<Complex> lower_;   ///< by row
  std::vector<Complex> upper_;   ///< by column
  std::vector<Complex> pivots_;  ///< inverted once factored
};

}  // namespace fb
