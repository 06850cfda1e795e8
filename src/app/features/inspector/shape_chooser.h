#pragma once

#include "app/forms/page.h"
#include "model/world.h"

namespace fb {

/// For a track or an applied force, adds the choice of the ways in which it can be given. Other parts have only one.
void add_shape_chooser(Page& page, PartRef ref);

}  // namespace fb
