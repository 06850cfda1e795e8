#pragma once

#include <vector>

#include "geometry/piece.h"

namespace fb {

/// Finds the pieces near a box in logarithmic time. Pieces that follow each other lie together, so each branch is the
/// box of a run of them.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(const std::vector<Piece>& pieces) {
    while (run_length * leaves_ < pieces.size()) leaves_ *= 2;
    boxes_.resize(2 * leaves_);
    for (std::size_t i = 0; i < pieces.size(); ++i) include(leaves_ + i / run_length, pieces[i].box);
    for (std::size_t branch = 2 * leaves_ - 1; branch > 1; --branch) include(branch / 2, boxes_[branch]);
  }

  /// Calls visit(index), in order, for each of the same pieces whose box overlaps `box`.
  template <class Visit>
  void for_each_near(const std::vector<Piece>& pieces, const Box& box, const Visit& visit,
                     std::size_t branch = 1) const {
    if (boxes_[branch].is_empty() || !boxes_[branch].overlaps(box)) return;
    if (branch < leaves_) {
      for_each_near(pieces, box, visit, 2 * branch);
      return for_each_near(pieces, box, visit, 2 * branch + 1);
    }
    const std::size_t first = (branch - leaves_) * run_length;
    for (std::size_t i = first; i < std::min(first + run_length, pieces.size()); ++i) {
      if (pieces[i].box.overlaps(box)) visit(i);
    }
  }

 private:
  static constexpr std::size_t run_length = 8;

  void include(std::size_t branch, const Box& box) {
    if (box.is_empty()) return;
    boxes_[branch].include(box.low);
    boxes_[branch].include(box.high);
  }

  std::size_t leaves_ = 1;
  std::vector<Box> boxes_;
};

}  // namespace fb
