#pragma once

#include <optional>

#include "app/view/scene.h"

namespace fb {

enum class Handle { Body, VelocityTip, Anchor, Line };

struct Hit {
  Handle handle = Handle::Body;
  PartRef part;
  std::size_t end = 0;  ///< which of a link's points, for an anchor or pulley
};

/// The body nearest to a finger at `at`, if one is within reach.
std::optional<std::size_t> body_at(const Scene& scene, QPointF at);

/// What a finger at `at` touches: the nearest body, velocity handle or anchor, else the nearest link or track.
std::optional<Hit> hit_test(const Scene& scene, QPointF at);

}  // namespace fb
