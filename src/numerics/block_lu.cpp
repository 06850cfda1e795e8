#include "numerics/block_lu.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>
#include <limits>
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
    // Written without branches, which could not be foreseen.
    const std::size_t had = own.size();
    own.resize(had + others.size(), boost::container::default_init);
    Index* const list = own.data();
    std::size_t count = 0;
    for (std::size_t i = 0; i < had; ++i) {
      const Index other = list[count] = list[i];
      marks_[other] = mark_;
      count += other != gone ? 1 : 0;
    }
    for (const Index other : others) {
      list[count] = other;
      count += std::exchange(marks_[other], mark_) != mark_ ? 1 : 0;
    }
    own.resize(count, boost::container::default_init);
  }

  /// Takes out a row with the fewest neighbours, again and again. Each keeps those that it had then. Of equals it takes
  /// the one that has waited longest, so that rows which follow each other seldom depend on each other.
  Buffer<Index> order() {
    struct Entry {
      Index row;
      Index next;
    };
    constexpr Index none = std::numeric_limits<Index>::max();
    const std::size_t size = neighbours.size();
    Buffer<Entry> entries;
    entries.reserve(4 * size);
    Buffer<Index> firsts(size, none);  // by degree
    Buffer<Index> lasts(size);
    Buffer<Index> latest(size);  // by row
    std::size_t least = 0;
    const auto enter = [&](Index row) {
      const std::size_t degree = neighbours[row].size();
      const auto entry = static_cast<Index>(entries.size());
      entries.push_back({row, none});
      (firsts[degree] == none ? firsts[degree] : entries[lasts[degree]].next) = entry;
      lasts[degree] = latest[row] = entry;
      least = std::min(least, degree);
    };
    for (Index row = 0; row < size; ++row) enter(row);
    Buffer<Index> taken;
    taken.reserve(size);
    while (taken.size() < size) {
      while (firsts[least] == none) ++least;
      const Index entry = std::exchange(firsts[least], entries[firsts[least]].next);
      const Index row = entries[entry].row;
      if (latest[row] != entry) continue;
      taken.push_back(row);
      for (const Index other : neighbours[row]) {
        couple(other, {neighbours[row].data(), neighbours[row].size()}, row);
        enter(other);
      }
    }
    return taken;
  }

  Buffer<Neighbours> neighbours;

 private:
  Buffer<std::size_t> marks_;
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
  const Buffer<Index> order = elimination.order();
  columns.resize(size + 1);
  std::size_t pairs = 0;
  for (Index place = 0; place < size; ++place) {
    places[order[place]] = place;
    const std::size_t degree = elimination.neighbours[order[place]].size();
    columns[place + 1] = columns[place] + static_cast<Index>(degree);
    pairs += (degree * degree - degree) / 2;
  }
  rows.resize(columns.back());
  for (Index place = 0; place < size; ++place) {
    const Neighbours& others = elimination.neighbours[order[place]];
    for (const Index other : others) {
      const auto is_earlier = [&](Index each) { return places[each] < places[other]; };
      rows[columns[place] + static_cast<std::size_t>(std::ranges::count_if(others, is_earlier))] = places[other];
    }
  }
  targets.reserve(pairs);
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
