#pragma once

#include "app/input/drag.h"
#include "app/view/scene.h"

// Where on the figure a finger means to fix something.
namespace fb {

struct FigureSpot {
  std::optional<std::size_t> body;
  Vec2 position;
  Vec2 offset;  ///< from the body's centre, in its own frame
};

/// The centre, a mark or a corner that is near, or else a round distance along the body. On a body that cannot turn,
/// the centre.
FigureSpot spot_on(const Scene& scene, std::size_t body, QPointF pixel);
/// The same place, as a spot of another body.
FigureSpot spot_at(const Scene& scene, std::size_t body, Vec2 position);
/// On the body under the finger; else on a track's corner or surface that is near; else on the grid.
FigureSpot spot_near(const Scene& scene, QPointF pixel);

/// Adds a mark to its body, if it needs one.
End end_at(World& world, const FigureSpot& spot);

/// A pin, a weld or a motor at a tap: between the two bodies there, or between one and the ground. Throws InputError.
PartRef add_joint(World& world, const Scene& scene, Tool tool, QPointF pixel);

}  // namespace fb
