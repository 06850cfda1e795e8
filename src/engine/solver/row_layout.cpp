#include "engine/solver/row_layout.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "numerics/double_double.h"

namespace fb {
namespace {

// target += rows·W·columnsᵀ
template <class Real>
inline void add_couplings(typename BlockLu<Real>::Block& target, const BlockTerm& rows, const BlockTerm& columns,
                          const Triple& weights) {
  const PairOf<Real> x = widened<Real>(rows.x) * weights.x;
  const PairOf<Real> y = widened<Real>(rows.y) * weights.y;
  const PairOf<Real> arc = widened<Real>(rows.arc) * weights.arc;
  const PairOf<Real> first = x * columns.x[0] + y * columns.y[0] + arc * columns.arc[0];
  const PairOf<Real> second = x * columns.x[1] + y * columns.y[1] + arc * columns.arc[1];
  target[0] += first;
  target[1] += second;
}

// A tie is two blocks: one for x and y, and one for the arc, whose second row is idle.
const std::array<BlockTerm, 4> sides_of_a_tie{
    {{.x = {1, 0}, .y = {0, 1}}, {.arc = {1, 0}}, {.x = {-1, 0}, .y = {0, -1}}, {.arc = {-1, 0}}}};

struct LatestLayouts {
  std::mutex mutex;
  std::array<std::shared_ptr<const RowLayout>, 32> layouts;
};

// MinGW frees a thread's own objects before it destroys them, so threads take these in turn.
LatestLayouts& layouts_of_this_thread() {
  static std::array<LatestLayouts, 32> all;
  static std::atomic<std::size_t> threads = 0;
  thread_local const std::size_t own = threads++ % all.size();
  return all[own];
}

}  // namespace

std::shared_ptr<const RowLayout> RowLayout::of(std::size_t blocks, std::size_t bodies,
                                               std::span<const TermPlace> places) {
  auto& [mutex, latest] = layouts_of_this_thread();
  const std::scoped_lock lock(mutex);
  auto found = std::find_if(latest.begin(), latest.end(), [&](const std::shared_ptr<const RowLayout>& layout) {
    return layout && layout->blocks_ == blocks && layout->parts_.size() == bodies &&
           std::ranges::equal(layout->places_, places);
  });
  if (found == latest.end()) *--found = std::make_shared<const RowLayout>(blocks, bodies, places);
  std::rotate(latest.begin(), found, found + 1);
  return latest.front();
}

RowLayout::RowLayout(std::size_t blocks, std::size_t bodies, std::span<const TermPlace> places)
    : blocks_(blocks), places_(places.begin(), places.end()), parts_(bodies, 1) {
  constexpr std::size_t most_on_a_body = 24;
  constexpr std::size_t on_a_part = 4;
  const auto count = static_cast<Index>(places.size());
  Buffer<Index> firsts(bodies + 2);
  for (const TermPlace place : places) ++firsts[place.body + 2];
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  Buffer<Index> by_body(count);
  for (Index term = 0; term < count; ++term) by_body[firsts[places[term].body + 1]++] = term;

  Buffer<Index> starts{0};
  Buffer<Index> members;
  Buffer<Index> terms;  // of the members
  Buffer<Index> body_of_part;
  starts.reserve(bodies + 1);
  members.reserve(count);
  terms.reserve(count);
  body_of_part.reserve(bodies);
  auto size = static_cast<Index>(blocks);
  const auto add = [&](Index block, Index term) {
    members.push_back(block);
    terms.push_back(term);
  };
  for (Index body = 0; body < bodies; ++body) {
    const std::size_t on_it = firsts[body + 1] - firsts[body];
    for (std::size_t i = 0; i < on_it; ++i) {
      if (on_it > most_on_a_body && i > 0 && i % on_a_part == 0) {
        for (const Index half : {0U, 1U}) add(size + half, count + half);
        starts.push_back(static_cast<Index>(members.size()));
        body_of_part.push_back(body);
        for (const Index half : {0U, 1U}) add(size++, count + 2 + half);
        ++parts_[body];
      }
      add(places[by_body[firsts[body] + i]].block, by_body[firsts[body] + i]);
    }
    starts.push_back(static_cast<Index>(members.size()));
    body_of_part.push_back(body);
  }

  const LuPattern& pattern = pattern_.emplace(size, starts, members);
  of_whole_bodies_.squares.reserve(count);
  of_whole_bodies_.others.reserve(pattern.rows.size());
  for (std::size_t part = 0; part < body_of_part.size(); ++part) {
    const Index body = body_of_part[part];
    Products& products = parts_[body] > 1 ? of_parts_ : of_whole_bodies_;
    for (Index i = starts[part]; i < starts[part + 1]; ++i) {
      const Index own = pattern.places[members[i]];
      products.squares.push_back({terms[i], terms[i], own, body});
      for (Index j = starts[part]; j < i; ++j) {
        const Index other = pattern.places[members[j]];
        products.others.push_back({terms[other < own ? i : j], terms[other < own ? j : i],
                                   pattern.slot_of(std::max(own, other), std::min(own, other)), body});
      }
    }
  }
}

template <class Real>
bool RowLayout::factor(std::span<const BlockTerm> measures, std::span<const BlockTerm> pushes,
                       std::span<const Triple> weights, std::span<const Pair> diagonal, double least_pivot,
                       BlockLu<Real>& matrix) const {
  const bool is_symmetric = measures.data() == pushes.data();
  matrix.reset(*pattern_);
  auto* const pivots = matrix.diagonal.data();
  const auto add = [&, below = matrix.below.data(), above = matrix.above.data()](const Products& products, auto term,
                                                                                 auto weights_of) {
    for (const auto& [later, earlier, place, body] : products.squares)
      add_couplings<Real>(pivots[place], term(measures, later), term(pushes, later), weights_of(body));
    for (const auto& [later, earlier, slot, body] : products.others) {
      const Triple own = weights_of(body);
      add_couplings<Real>(below[slot], term(measures, later), term(pushes, earlier), own);
      if (!is_symmetric) add_couplings<Real>(above[slot], term(pushes, later), term(measures, earlier), own);
    }
  };
  add(
      of_whole_bodies_, [](std::span<const BlockTerm> terms, Index index) -> const BlockTerm& { return terms[index]; },
      [&](Index body) { return weights[body]; });
  add(
      of_parts_,
      [](std::span<const BlockTerm> terms, Index index) -> const BlockTerm& {
        return index < terms.size() ? terms[index] : sides_of_a_tie[index - terms.size()];
      },
      [&](Index body) {
        return Triple{parts_[body] * weights[body].x, parts_[body] * weights[body].y, parts_[body] * weights[body].arc};
      });
  const std::span<const Index> places = pattern_->places;
  for (std::size_t block = 0; block < diagonal.size(); ++block) {
    pivots[places[block]][0] += PairOf<Real>{diagonal[block][0], 0};
    pivots[places[block]][1] += PairOf<Real>{0, diagonal[block][1]};
  }
  for (std::size_t block = blocks_ + 1; block < places.size(); block += 2) pivots[places[block]][1][1] = 1;
  return matrix.factor(is_symmetric ? Symmetry::Symmetric : Symmetry::Unsymmetric, least_pivot);
}

template bool RowLayout::factor(std::span<const BlockTerm>, std::span<const BlockTerm>, std::span<const Triple>,
                                std::span<const Pair>, double, BlockLu<double>&) const;
template bool RowLayout::factor(std::span<const BlockTerm>, std::span<const BlockTerm>, std::span<const Triple>,
                                std::span<const Pair>, double, BlockLu<DoubleDouble>&) const;

}  // namespace fb
