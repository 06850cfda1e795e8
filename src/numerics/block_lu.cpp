#include "numerics/block_lu.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>
#include <queue>
#include <utility>

#include "numerics/double_double.h"

namespace fb {
namespace {

using Neighbours = boost::container::small_vector<LuPattern::Index, 16>;

class Elimination {
 public:
  using Index = LuPattern::Index;

  explicit Elimination(std::size_t size) : neighbours(size), marks_(size) {}

  /// Couples a row to some others, and no longer to `gone`.
  void couple(Index row, std::span<const Index> others, Index gone) {
    Neighbours& own = neighbours[row];
    marks_[row] = ++mark_;
    own.erase(std::remove(own.begin(), own.end(), gone), own.end());
    for (const Index other : own) marks_[other] = mark_;
    for (const Index other : others) {
      if (std::exchange(marks_[other], mark_) != mark_) own.push_back(other);
    }
  }

  /// Takes out the row with the fewest neighbours, again and again. Each keeps those that it had then.
  std::vector<Index> order() {
    using Entry = std::pair<std::size_t, Index>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (Index row = 0; row < neighbours.size(); ++row) queue.emplace(neighbours[row].size(), row);
    std::vector<Index> taken;
    std::vector<bool> is_taken(neighbours.size());
    while (!queue.empty()) {
      const auto [degree, row] = queue.top();
      queue.pop();
      if (is_taken[row] || degree != neighbours[row].size()) continue;
      is_taken[row] = true;
      taken.push_back(row);
      for (const Index other : neighbours[row]) {
        const std::size_t before = neighbours[other].size();
        couple(other, {neighbours[row].data(), degree}, row);
        if (neighbours[other].size() != before) queue.emplace(neighbours[other].size(), other);
      }
    }
    return taken;
  }

  std::vector<Neighbours> neighbours;

 private:
  std::vector<std::size_t> marks_;
  std::size_t mark_ = 0;
};

// target −= a·bᵀ
template <class Block>
inline void subtract_product(Block& target, Block a, const Block& b) {
  target[0] -= a[0] * b[0][0] + a[1] * b[1][0];
  target[1] -= a[0] * b[0][1] + a[1] * b[1][1];
}

}  // namespace

LuPattern::LuPattern(std::size_t size, std::span<const Index> starts, std::span<const Index> members) : places(size) {
  Elimination elimination(size);
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    const std::span<const Index> clique = members.subspan(starts[i], starts[i + 1] - starts[i]);
    for (const Index row : clique) elimination.couple(row, clique, row);
  }
  const std::vector<Index> order = elimination.order();
  for (Index place = 0; place < size; ++place) places[order[place]] = place;
  columns.push_back(0);
  for (const Index row : order) {
    for (const Index other : elimination.neighbours[row]) rows.push_back(places[other]);
    std::sort(rows.begin() + columns.back(), rows.end());
    columns.push_back(static_cast<Index>(rows.size()));
  }
  for (std::size_t column = 0; column < size; ++column) {
    for (Index earlier = columns[column]; earlier < columns[column + 1]; ++earlier) {
      Index slot = columns[rows[earlier]];
      for (Index later = earlier + 1; later < columns[column + 1]; ++later) {
        while (rows[slot] != rows[later]) ++slot;
        targets.push_back(slot);
      }
    }
  }
}

LuPattern::Index LuPattern::slot_of(Index row, Index column) const {
  return static_cast<Index>(std::find(rows.begin() + columns[column], rows.end(), row) - rows.begin());
}

template <class Real>
void BlockLu<Real>::reset(const LuPattern& pattern) {
  pattern_ = &pattern;
  const auto clear = [](Buffer<Block>& blocks, std::size_t size) {
    blocks.resize(size);
    std::ranges::fill(blocks, Block{});
  };
  clear(diagonal, pattern.places.size());
  clear(below, pattern.rows.size());
  clear(above, pattern.rows.size());
}

// These are the steps of scalar elimination, which unlike the inverse of a block stay sound when that is nearly
// singular. A diagonal block is left with the inverses of its pivots, and its own entries of L and U.
template <class Real>
template <Symmetry symmetry>
bool BlockLu<Real>::eliminate(double least_pivot) {
  const auto is_sound = [&](Real pivot) { return std::abs(static_cast<double>(pivot)) > least_pivot; };
  const LuPattern::Index* columns = pattern_->columns.data();
  const LuPattern::Index* rows = pattern_->rows.data();
  const LuPattern::Index* target = pattern_->targets.data();
  Block* pivots = diagonal.data();
  Block* lows = below.data();
  Block* highs = above.data();
  for (std::size_t column = 0, size = diagonal.size(); column < size; ++column) {
    Block& own = pivots[column];
    if (!is_sound(own[0][0])) return false;
    const Real first = Real(1) / own[0][0];
    const Real lower = own[0][1] * first;
    const Real upper = own[1][0];
    const Real rest = own[1][1] - lower * upper;
    if (!is_sound(rest)) return false;
    const Real second = Real(1) / rest;
    own = {Column{first, lower}, Column{upper, second}};
    const std::size_t begin = columns[column];
    const std::size_t end = columns[column + 1];
    for (std::size_t slot = begin; slot < end; ++slot) {
      const Block l = lows[slot];
      const Block u = symmetry == Symmetry::Symmetric ? l : highs[slot];
      const Column scaled = l[0] * first;
      highs[slot] = {u[0], u[1] - u[0] * lower};
      lows[slot] = {scaled, (l[1] - scaled * upper) * second};
    }
    for (std::size_t earlier = begin; earlier < end; ++earlier) {
      const Block l = lows[earlier];
      const Block u = highs[earlier];
      subtract_product(pivots[rows[earlier]], l, u);
      for (std::size_t later = earlier + 1; later < end; ++later, ++target) {
        subtract_product(lows[*target], lows[later], u);
        if (symmetry == Symmetry::Unsymmetric) subtract_product(highs[*target], highs[later], l);
      }
    }
  }
  return true;
}

template <class Real>
bool BlockLu<Real>::factor(Symmetry symmetry, double least_pivot) {
  return symmetry == Symmetry::Symmetric ? eliminate<Symmetry::Symmetric>(least_pivot)
                                         : eliminate<Symmetry::Unsymmetric>(least_pivot);
}

template <class Real>
void BlockLu<Real>::solve(std::span<Column> in_and_out) const {
  Column* x = in_and_out.data();
  const LuPattern::Index* columns = pattern_->columns.data();
  const LuPattern::Index* rows = pattern_->rows.data();
  const Block* pivots = diagonal.data();
  const Block* lows = below.data();
  const Block* highs = above.data();
  const std::size_t size = diagonal.size();
  for (std::size_t column = 0, slot = 0; column < size; ++column) {
    const Real a = x[column][0];
    const Real b = x[column][1] - pivots[column][0][1] * a;
    x[column] = Column{a, b};
    for (const std::size_t end = columns[column + 1]; slot < end; ++slot)
      x[rows[slot]] -= lows[slot][0] * a + lows[slot][1] * b;
  }
  for (std::size_t column = size, slot = below.size(); column-- > 0;) {
    Block sums{};
    for (const std::size_t begin = columns[column]; slot > begin;) {
      const Column known = x[rows[--slot]];
      sums[0] += highs[slot][0] * known;
      sums[1] += highs[slot][1] * known;
    }
    const Block& own = pivots[column];
    const Column left = x[column] - (Column{sums[0][0], sums[1][0]} + Column{sums[0][1], sums[1][1]});
    const Real b = left[1] * own[1][1];
    x[column] = Column{(left[0] - own[1][0] * b) * own[0][0], b};
  }
}

template class BlockLu<double>;
template class BlockLu<DoubleDouble>;

}  // namespace fb
