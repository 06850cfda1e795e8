#pragma once

#include <memory>
#include <optional>

#include "geometry/vec2.h"
#include "numerics/block_lu.h"

namespace fb {

/// Rows come in blocks of two that act on the same nodes. This is one free node's part in one block.
struct BlockTerm {
  std::array<Vec2, 2> measure;  ///< its entries in J
  std::array<Vec2, 2> push;     ///< its entries in G: the same, except that sliding friction tilts a normal force

  friend bool operator==(const BlockTerm&, const BlockTerm&) = default;
};

struct TermPlace {
  std::uint32_t block = 0;
  std::uint32_t node = 0;

  friend bool operator==(TermPlace, TermPlace) = default;
};

/// How the matrix J W Gᵀ of some terms is put together. A node in many blocks, such as a hub, would couple them all. So
/// it is cut into parts, each with a few of the blocks and a share of the mass, which extra blocks tie together. On the
/// rows that are asked about, the inverse is the same.
class RowLayout {
 public:
  /// One event solves the same contacts several times over, so the latest few are kept.
  static std::shared_ptr<const RowLayout> of(std::size_t blocks, std::size_t nodes, std::span<const TermPlace> places);

  RowLayout(std::size_t blocks, std::size_t nodes, std::span<const TermPlace> places);

  [[nodiscard]] const LuPattern& pattern() const { return *pattern_; }

  /// W is `weights`, by node, and `diagonal` is added by row.
  template <class Real>
  void assemble(std::span<const BlockTerm> terms, std::span<const double> weights, std::span<const double> diagonal,
                Symmetry symmetry, BlockLu<Real>& matrix) const;

 private:
  using Index = LuPattern::Index;

  /// Two terms on one part of a node. Those past the last are the two sides of a tie.
  struct Product {
    Index later = 0;
    Index earlier = 0;
    Index target = 0;  ///< a slot, or for a term with itself a place
    Index node = 0;
  };

  std::size_t blocks_;
  std::vector<TermPlace> places_;
  std::vector<double> parts_;  ///< by node
  std::optional<LuPattern> pattern_;
  std::vector<Product> squares_;
  std::vector<Product> products_;
};

}  // namespace fb
