#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numerics/buffer.h"
#include "numerics/pair.h"

namespace fb {

enum class Symmetry { Symmetric, Unsymmetric };

/// Where the factors of a sparse matrix with a symmetric pattern have entries, when its rows are taken in the order of
/// least degree. That keeps a chain's cost in proportion to its length, and a heap's nearly so.
struct LuPattern {
  using Index = std::uint32_t;

  /// The members of each clique are all coupled to each other. Clique i is members[starts[i] … starts[i + 1]).
  LuPattern(std::size_t size, std::span<const Index> starts, std::span<const Index> members);

  /// Of the entry at two places, with row > column.
  [[nodiscard]] Index slot_of(Index row, Index column) const;

  std::vector<Index> places;   ///< of each row in that order. All else is by place
  std::vector<Index> columns;  ///< the first slot of each, and then their number
  std::vector<Index> rows;     ///< by slot
  std::vector<Index> targets;  ///< the slot that each pair of entries of a column changes
};

/// The LU factors of a matrix of 2 × 2 blocks, as a contact has a normal and a tangent. Eigen's sparse Cholesky cannot
/// take values that are not symmetric, and its sparse LU spends longer on the pattern than this does on all. There is
/// no pivoting, so the caller checks the residual. `Real` is double or DoubleDouble.
template <class Real>
class BlockLu {
 public:
  using Column = PairOf<Real>;
  using Block = std::array<Column, 2>;

  /// Makes it a zero matrix. It refers to the pattern.
  void reset(const LuPattern& pattern);

  Buffer<Block> diagonal;  ///< by place
  Buffer<Block> below;     ///< by slot
  Buffer<Block> above;     ///< transposed. A symmetric matrix needs none

  /// False, and the factors unusable, if a pivot is not larger than `least_pivot`.
  bool factor(Symmetry symmetry, double least_pivot);
  void solve(std::span<Column> in_and_out) const;

 private:
  template <Symmetry symmetry>
  bool eliminate(double least_pivot);

  const LuPattern* pattern_ = nullptr;
};

}  // namespace fb
