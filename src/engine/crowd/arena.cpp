#include "engine/crowd/arena.h"

#include <algorithm>
#include "numerics/tolerances.h"

namespace fb {

Arena::Arena(const System& system, const Motion& motion, double margin)
    : next_(system.body_count(), nobody), cell_of_(system.body_count(), nobody) {
  Box crowd;
  double reach = 0;
  for (std::size_t body = 0; body < system.body_count(); ++body) {
    if (!system.is_free(body)) continue;
    crowd.include(motion.position(body));
    reach = std::max(reach, (1.01 + tolerance::around_a_knot) * system.nodes[body].reach + margin);
  }
  // About one body to a cell, with room to spread.
  const Vec2 size = crowd.high - crowd.low;
  const auto count = static_cast<double>(system.body_count());
  side_ = std::max({2 * reach, std::sqrt(size.x * size.y / count), (size.x + size.y) / count});
  const Vec2 spare = 0.1 * size + Vec2{4 * side_, 4 * side_};
  origin_ = crowd.low - spare;
  columns_ = static_cast<Index>((size.x + 2 * spare.x) / side_) + 1;
  rows_ = static_cast<Index>((size.y + 2 * spare.y) / side_) + 1;
  first_in_.assign(std::size_t{columns_} * rows_, nobody);
  obstacles_in_.resize(first_in_.size());

  for (Index body = 0; body < system.body_count(); ++body) {
    if (system.is_free(body)) {
      const auto [column, row] = column_and_row(motion.position(body));
      insert(body, row * columns_ + column);
    } else if (system.body_contact) {
      add({.centre = motion.position(body),
           .radius = (1 + tolerance::around_a_knot) * system.nodes[body].reach,
           .body = body},
          reach);
    }
  }
  for (std::size_t index = 0; index < system.surfaces.size(); ++index) {
    const Track& track = system.surfaces[index].track;
    if (system.surfaces[index].is_wire || track.is_tiled()) continue;
    std::vector<PieceId> pieces;
    track.find_pieces(Box{origin_, box_of(columns_ * rows_ - 1).high}.grown(reach), pieces);
    for (const PieceId id : pieces) {
      const Piece& piece = track.piece(id);
      if (piece.shape == PieceShape::Line) {
        add({&piece, index, id}, reach);
      } else {
        add({nullptr, index, id, (piece.box.low + piece.box.high) / 2, norm(piece.box.high - piece.box.low) / 2},
            reach);
      }
    }
  }
}

std::array<Arena::Index, 2> Arena::column_and_row(Vec2 point) const {
  const Vec2 place = (point - origin_) / side_;
  return {static_cast<Index>(std::clamp(place.x, 0.0, columns_ - 1.0)),
          static_cast<Index>(std::clamp(place.y, 0.0, rows_ - 1.0))};
}

Box Arena::box_of(Index cell) const {
  const Index row = cell / columns_;
  const Vec2 place{static_cast<double>(cell % columns_), static_cast<double>(row)};
  return {origin_ + side_ * place, origin_ + side_ * (place + Vec2{1, 1})};
}

bool Arena::is_border(Index cell) const {
  return cell < columns_ || cell >= columns_ * (rows_ - 1) || (cell + 1) % columns_ < 2;
}

void Arena::add(const Obstacle& obstacle, double reach) {
  const Piece* wall = obstacle.wall;
  const Box box = (wall != nullptr ? wall->box : Box{obstacle.centre, obstacle.centre}).grown(obstacle.radius + reach);
  const auto [left, bottom] = column_and_row(box.low);
  const auto [right, top] = column_and_row(box.high);
  for (Index row = bottom; row <= top; ++row) {
    for (Index cell = row * columns_ + left; cell <= row * columns_ + right; ++cell) {
      if (wall != nullptr && std::abs(cross(wall->start_tangent, box_of(cell).low - wall->start)) > 1.5 * side_ + reach)
        continue;
      obstacles_in_[cell].push_back(static_cast<Index>(obstacles_.size()));
    }
  }
  obstacles_.push_back(obstacle);
}

void Arena::insert(Index body, Index cell) {
  cell_of_[body] = cell;
  next_[body] = first_in_[cell];
  first_in_[cell] = body;
}

bool Arena::move_to(Index body, Vec2 point) {
  if (!is_finite(point)) return false;
  const auto [column, row] = column_and_row(point);
  const Index cell = row * columns_ + column;
  if (is_border(cell)) return false;
  if (cell != cell_of_[body]) move(body, cell);
  return true;
}

void Arena::move(Index body, Index cell) {
  Index* link = &first_in_[cell_of_[body]];
  while (*link != body) link = &next_[*link];
  *link = next_[body];
  insert(body, cell);
}

}  // namespace fb
