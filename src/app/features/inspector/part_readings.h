#pragma once

#include "app/forms/page.h"
#include "model/world.h"

namespace fb {

/// Adds a part's numbers at the instant shown: a body's motion, a link's tension and length, a track's contacts.
/// The page must have a view.
void add_part_readings(Page& page, PartRef ref);

}  // namespace fb
