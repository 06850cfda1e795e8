#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "numerics/block_lu.h"

namespace fb {

/// A value for each coordinate of a body. The arc is that of its angle's node.
struct Triple {
  double x = 0;
  double y = 0;
  double arc = 0;

  [[nodiscard]] double extent_of_centre() const { return std::abs(x) + std::abs(y); }
  [[nodiscard]] double extent() const { return std::max(extent_of_centre(), std::abs(arc)); }
};

/// Rows come in blocks of two that act on the same bodies. These are one body's entries in the two rows of a block.
struct BlockTerm {
  Pair x{};
  Pair y{};
  Pair arc{};

  [[nodiscard]] Pair times(const Triple& motion) const { return x * motion.x + y * motion.y + arc * motion.arc; }
  friend bool operator==(const BlockTerm& a, const BlockTerm& b) {
    return are_equal(a.x, b.x) && are_equal(a.y, b.y) && are_equal(a.arc, b.arc);
  }
};

struct TermPlace {
  std::uint32_t block = 0;
  std::uint32_t body = 0;

  friend bool operator==(TermPlace, TermPlace) = default;
};

/// How the matrix J W Gᵀ of some terms is put together. A body in many blocks, such as a hub, would couple them all. So
/// it is cut into parts, each with a few of the blocks and a share of the mass, which extra blocks tie together. On the
/// rows that are asked about, the inverse is the same.
class RowLayout {
 public:
  /// One event solves the same contacts several times over, so the latest few are kept.
  static std::shared_ptr<const RowLayout> of(std::size_t blocks, std::size_t bodies, std::span<const TermPlace> places);

  RowLayout(std::size_t blocks, std::size_t bodies, std::span<const TermPlace> places);

  [[nodiscard]] const LuPattern& pattern() const { return *pattern_; }

  /// J is `measures` and G is `pushes`; if they are the same span, the matrix is symmetric. W is `weights`, by body,
  /// none of which may be zero. `diagonal` is added by block. False if a pivot is not larger than `least_pivot`.
  template <class Real>
  bool factor(std::span<const BlockTerm> measures, std::span<const BlockTerm> pushes, std::span<const Triple> weights,
              std::span<const Pair> diagonal, double least_pivot, BlockLu<Real>& matrix) const;

 private:
  using Index = LuPattern::Index;

  /// Two terms on one part of a body. Those past the last are the sides of ties.
  struct Product {
    Index later = 0;
    Index earlier = 0;
    Index target = 0;  ///< a slot, or for a term with itself a place
    Index body = 0;
  };
  struct Products {
    std::vector<Product> squares;
    std::vector<Product> others;
  };

  std::size_t blocks_;
  std::vector<TermPlace> places_;
  std::vector<double> parts_;  ///< by body
  std::optional<LuPattern> pattern_;
  Products of_whole_bodies_;
  Products of_parts_;
};

}  // namespace fb
