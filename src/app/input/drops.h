#pragma once

#include <functional>

#include "app/input/drag.h"
#include "app/view/scene.h"

// What is meant by letting a body go at a place.
namespace fb {

struct Drop {
  Vec2 position;
  QString hint;               ///< says which placing will be made, if any
  std::optional<Vec2> guide;  ///< to which a line shows what it hangs from or is in line with
  /// Writes that placing, once the body of this index is at the position. If empty, any track that it touches holds it.
  std::function<void(World& world, std::size_t body)> keep;
};

/// `body` is as it was before the drag, or is not yet in the world.
Drop drop_at(const Scene& scene, const Part& body, QPointF pixel);
void show_drop(WorldView& view, const Drop& drop);

/// A body of that form, dropped near a pixel, as one undo step. It gives `remark` anything else that it has done.
std::optional<InputError> add_body(Document& document, const Scene& scene, BodyForm form, QPointF pixel,
                                   QString& remark);
std::optional<InputError> add_dropped(Document& document, const Scene& scene, Part body, QPointF pixel);

}  // namespace fb
