#pragma once

#include <optional>

#include "app/view/scene.h"
#include "document/recording.h"

namespace fb {

/// The bounds that the world's view gives, with `otherwise` for an axis that it leaves open.
Box view_bounds(const World& world, const Box& otherwise);

/// How many samples are worth showing: all, unless the bodies never stop and keep flying apart.
std::size_t samples_worth_framing(const Recording& recording);

/// What a view should show: the bodies now and over the coming run, their links, and tracks of a like size.
Box interesting_region(const World& world, const Looks& looks, const System& system, const Snapshot& now,
                       const Recording& recording);

/// Scales that give the run's typical largest force and speed a comfortable length. A `kept` scale stays for as long as
/// it serves, so that arrows do not jump after each edit.
ArrowScales arrow_scales(const Recording& recording, const Camera& camera, std::optional<ArrowScales> kept);

}  // namespace fb
