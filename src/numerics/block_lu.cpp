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
inline void subtract_product(Block& target, const Block& a, const Block& b) {
  target = {
      {{target[0][0] - (a[0][0] * b[0][0] + a[1][0] * b[1][0]), target[0][1] - (a[0][1] * b[0][0] + a[1][1] * b[1][0])},
       {target[1][0] - (a[0][0] * b[0][1] + a[1][0] * b[1][1]),
        target[1][1] - (a[0][1] * b[0][1] + a[1][1] * b[1][1])}}};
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
  diagonal.assign(pattern.places.size(), {});
  below.assign(pattern.rows.size(), {});
  above.assign(pattern.rows.size(), {});
}

// These are the steps of scalar elimination, which unlike the inverse of a block stay sound when that is nearly
// singular. A diagonal block is left with the inverses of its pivots, and its own entries of L and U.
template <class Real>
bool BlockLu<Real>::factor(Symmetry symmetry, double least_pivot) {
  const auto is_sound = [&](Real pivot) { return std::abs(static_cast<double>(pivot)) > least_pivot; };
  const bool is_symmetric = symmetry == Symmetry::Symmetric;
  const LuPattern::Index* target = pattern_->targets.data();
  for (std::size_t column = 0; column < diagonal.size(); ++column) {
    Block& own = diagonal[column];
    if (!is_sound(own[0][0])) return false;
    const Real first = Real(1) / own[0][0];
    const Real lower = own[0][1] * first;
    const Real upper = own[1][0];
    if (!is_sound(own[1][1] - lower * upper)) return false;
    const Real second = Real(1) / (own[1][1] - lower * upper);
    own = {{{first, lower}, {upper, second}}};
    const std::size_t begin = pattern_->columns[column];
    const std::size_t end = pattern_->columns[column + 1];
    for (std::size_t slot = begin; slot < end; ++slot) {
      const Block l = below[slot];
      const Block u = is_symmetric ? l : above[slot];
      const Pair scaled{l[0][0] * first, l[0][1] * first};
      above[slot] = {u[0], {u[1][0] - lower * u[0][0], u[1][1] - lower * u[0][1]}};
      below[slot] = {scaled, {(l[1][0] - scaled[0] * upper) * second, (l[1][1] - scaled[1] * upper) * second}};
    }
    for (std::size_t earlier = begin; earlier < end; ++earlier) {
      const Block l = below[earlier];
      const Block u = above[earlier];
      subtract_product(diagonal[pattern_->rows[earlier]], l, u);
      for (std::size_t later = earlier + 1; later < end; ++later, ++target) {
        subtract_product(below[*target], below[later], u);
        if (!is_symmetric) subtract_product(above[*target], above[later], l);
      }
    }
  }
  return true;
}

template <class Real>
void BlockLu<Real>::solve(std::span<Pair> in_and_out) const {
  Pair* x = in_and_out.data();
  const LuPattern::Index* columns = pattern_->columns.data();
  const LuPattern::Index* rows = pattern_->rows.data();
  for (std::size_t column = 0; column < diagonal.size(); ++column) {
    const Real a = x[column][0];
    const Real b = x[column][1] - diagonal[column][0][1] * a;
    x[column] = {a, b};
    for (std::size_t slot = columns[column]; slot < columns[column + 1]; ++slot) {
      const Block& l = below[slot];
      Pair& row = x[rows[slot]];
      row = {row[0] - (l[0][0] * a + l[1][0] * b), row[1] - (l[0][1] * a + l[1][1] * b)};
    }
  }
  for (std::size_t column = diagonal.size(); column-- > 0;) {
    Block sums{};
    for (std::size_t slot = columns[column]; slot < columns[column + 1]; ++slot) {
      const Block& u = above[slot];
      const Pair& known = x[rows[slot]];
      sums = {{{sums[0][0] + u[0][0] * known[0], sums[0][1] + u[0][1] * known[1]},
               {sums[1][0] + u[1][0] * known[0], sums[1][1] + u[1][1] * known[1]}}};
    }
    const Block& own = diagonal[column];
    const Real b = (x[column][1] - (sums[1][0] + sums[1][1])) * own[1][1];
    x[column] = {(x[column][0] - (sums[0][0] + sums[0][1]) - own[1][0] * b) * own[0][0], b};
  }
}

template class BlockLu<double>;
template class BlockLu<DoubleDouble>;

}  // namespace fb
