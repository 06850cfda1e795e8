#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/collision/contact.h"

namespace fb {

/// Something fixed that a body may meet: a straight piece of a surface, a circle that holds any other piece, or a body.
struct Obstacle {
  const Piece* wall = nullptr;
  std::optional<std::size_t> track;  ///< nothing for a body
  PieceId piece;
  Vec2 centre;
  double radius = 0;
  std::size_t body = 0;
};

/// A grid of square cells around the free bodies. A body can touch only the bodies of its own cell and the eight around
/// it, and the obstacles of its own.
class Arena {
 public:
  using Index = std::uint32_t;
  static constexpr Index nobody = UINT32_MAX;

  Arena(const System& system, const Motion& motion, double margin);

  [[nodiscard]] Index cell_of(Index body) const { return cell_of_[body]; }
  [[nodiscard]] Box box_of(Index cell) const;
  /// The cells to the left, right, bottom and top.
  [[nodiscard]] std::array<Index, 4> beside(Index cell) const {
    return {cell - 1, cell + 1, cell - columns_, cell + columns_};
  }
  /// No body may enter the outermost cells.
  [[nodiscard]] bool is_border(Index cell) const;
  void move(Index body, Index cell);
  /// False, and no move, if that is on the border or beyond.
  [[nodiscard]] bool move_to(Index body, Vec2 point);

  template <class Visit>
  void for_each_near(Index cell, const Visit& visit) const {
    // Which cells are empty cannot be predicted, so the lists are gathered without asking.
    std::array<Index, 10> lists{};
    std::size_t count = 0;
    for (const Index middle : {cell - columns_, cell, cell + columns_}) {
      for (Index nearby = middle - 1; nearby <= middle + 1; ++nearby)
        count += (lists[count] = first_in_[nearby]) != nobody ? 1 : 0;
    }
    while (count > 0) {
      const Index body = lists[--count];
      count += (lists[count] = next_[body]) != nobody ? 1 : 0;
      visit(body);
    }
  }
  [[nodiscard]] const std::vector<Index>& obstacles_in(Index cell) const { return obstacles_in_[cell]; }
  [[nodiscard]] const Obstacle& obstacle(Index index) const { return obstacles_[index]; }

 private:
  [[nodiscard]] std::array<Index, 2> column_and_row(Vec2 point) const;
  void add(const Obstacle& obstacle, double reach);
  void insert(Index body, Index cell);

  Vec2 origin_;
  double side_ = 0;
  Index columns_ = 0;
  Index rows_ = 0;
  std::vector<Index> first_in_;  ///< by cell
  std::vector<Index> next_;      ///< by body
  std::vector<Index> cell_of_;
  std::vector<Obstacle> obstacles_;
  std::vector<std::vector<Index>> obstacles_in_;
};

}  // namespace fb
