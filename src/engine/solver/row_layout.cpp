#include "engine/solver/row_layout.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "numerics/double_double.h"

namespace fb {
namespace {

// target += weight · rows·columnsᵀ
template <class Real>
inline void add_couplings(typename BlockLu<Real>::Block& target, const std::array<Vec2, 2>& rows,
                          const std::array<Vec2, 2>& columns, double weight) {
  const auto coupling = [&](std::size_t row, std::size_t column) {
    return target[column][row] +
           (Real(rows[row].x) * columns[column].x + Real(rows[row].y) * columns[column].y) * weight;
  };
  target = {{{coupling(0, 0), coupling(1, 0)}, {coupling(0, 1), coupling(1, 1)}}};
}

struct LatestLayouts {
  std::mutex mutex;
  std::array<std::shared_ptr<const RowLayout>, 12> layouts;
};

// MinGW frees a thread's own objects before it destroys them, so threads take these in turn.
LatestLayouts& layouts_of_this_thread() {
  static std::array<LatestLayouts, 32> all;
  static std::atomic<std::size_t> threads = 0;
  thread_local const std::size_t own = threads++ % all.size();
  return all[own];
}

}  // namespace

std::shared_ptr<const RowLayout> RowLayout::of(std::size_t blocks, std::size_t nodes,
                                               std::span<const TermPlace> places) {
  auto& [mutex, latest] = layouts_of_this_thread();
  const std::scoped_lock lock(mutex);
  auto found = std::find_if(latest.begin(), latest.end(), [&](const std::shared_ptr<const RowLayout>& layout) {
    return layout && layout->blocks_ == blocks && layout->parts_.size() == nodes &&
           std::ranges::equal(layout->places_, places);
  });
  if (found == latest.end()) *--found = std::make_shared<const RowLayout>(blocks, nodes, places);
  std::rotate(latest.begin(), found, found + 1);
  return latest.front();
}

RowLayout::RowLayout(std::size_t blocks, std::size_t nodes, std::span<const TermPlace> places)
    : blocks_(blocks), places_(places.begin(), places.end()), parts_(nodes, 1) {
  constexpr std::size_t most_on_a_node = 24;
  constexpr std::size_t on_a_part = 3;
  const auto count = static_cast<Index>(places.size());
  std::vector<Index> firsts(nodes + 2);
  for (const TermPlace place : places) ++firsts[place.node + 2];
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  std::vector<Index> by_node(count);
  for (Index term = 0; term < count; ++term) by_node[firsts[places[term].node + 1]++] = term;

  std::vector<Index> starts{0};
  std::vector<Index> members;
  std::vector<Index> terms;  // of the members
  std::vector<Index> node_of_part;
  auto size = static_cast<Index>(blocks);
  const auto add = [&](Index block, Index term) {
    members.push_back(block);
    terms.push_back(term);
  };
  for (Index node = 0; node < nodes; ++node) {
    const std::size_t on_it = firsts[node + 1] - firsts[node];
    for (std::size_t i = 0; i < on_it; ++i) {
      if (on_it > most_on_a_node && i > 0 && i % on_a_part == 0) {
        add(size, count);
        starts.push_back(static_cast<Index>(members.size()));
        node_of_part.push_back(node);
        add(size++, count + 1);
        ++parts_[node];
      }
      add(places[by_node[firsts[node] + i]].block, by_node[firsts[node] + i]);
    }
    starts.push_back(static_cast<Index>(members.size()));
    node_of_part.push_back(node);
  }

  const LuPattern& pattern = pattern_.emplace(size, starts, members);
  for (std::size_t part = 0; part < node_of_part.size(); ++part) {
    for (Index i = starts[part]; i < starts[part + 1]; ++i) {
      const Index own = pattern.places[members[i]];
      squares_.push_back({terms[i], terms[i], own, node_of_part[part]});
      for (Index j = starts[part]; j < starts[part + 1]; ++j) {
        if (const Index other = pattern.places[members[j]]; other < own)
          products_.push_back({terms[i], terms[j], pattern.slot_of(own, other), node_of_part[part]});
      }
    }
  }
}

template <class Real>
void RowLayout::assemble(std::span<const BlockTerm> terms, std::span<const double> weights,
                         std::span<const double> diagonal, Symmetry symmetry, BlockLu<Real>& matrix) const {
  static constexpr std::array<BlockTerm, 2> tie{
      {{{{{1, 0}, {0, 1}}}, {{{1, 0}, {0, 1}}}}, {{{{-1, 0}, {0, -1}}}, {{{-1, 0}, {0, -1}}}}}};
  const auto term = [&](Index index) -> const BlockTerm& {
    return index < terms.size() ? terms[index] : tie[index - terms.size()];
  };
  matrix.reset(*pattern_);
  for (const auto& [later, earlier, place, node] : squares_)
    add_couplings<Real>(matrix.diagonal[place], term(later).measure, term(later).push, parts_[node] * weights[node]);
  for (const auto& [later, earlier, slot, node] : products_) {
    const double weight = parts_[node] * weights[node];
    add_couplings<Real>(matrix.below[slot], term(later).measure, term(earlier).push, weight);
    if (symmetry == Symmetry::Unsymmetric)
      add_couplings<Real>(matrix.above[slot], term(later).push, term(earlier).measure, weight);
  }
  for (std::size_t row = 0; row < diagonal.size(); ++row)
    matrix.diagonal[pattern_->places[row / 2]][row % 2][row % 2] += diagonal[row];
}

template void RowLayout::assemble(std::span<const BlockTerm>, std::span<const double>, std::span<const double>,
                                  Symmetry, BlockLu<double>&) const;
template void RowLayout::assemble(std::span<const BlockTerm>, std::span<const double>, std::span<const double>,
                                  Symmetry, BlockLu<DoubleDouble>&) const;

}  // namespace fb
