#pragma once

#include <optional>

#include "app/input/gesture_recognizer.h"
#include "app/view/scene.h"

namespace fb {

enum class Handle { Body, VelocityTip, Anchor, Corner, Line, Turn, Spin, Size, ZeroLine };

struct Hit {
  Handle handle = Handle::Body;
  PartRef part;
  std::size_t end = 0;  ///< which of a link's points, for an anchor or pulley; or which corner
};

/// The body nearest to a finger at `at`, if one is within reach.
std::optional<std::size_t> body_at(const Scene& scene, QPointF at);
/// All that are within reach.
std::vector<std::size_t> bodies_at(const Scene& scene, QPointF at);

/// What the keyboard drags: the selected body or, for a held drag, its arrow; or a selected link's first fixed point.
std::optional<Hit> handle_of_selection(const Scene& scene, DragKind kind);

/// What a finger at `at` touches: the nearest body, velocity handle or anchor, else the nearest link or track.
std::optional<Hit> hit_test(const Scene& scene, QPointF at);

}  // namespace fb
