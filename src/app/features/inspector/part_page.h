#pragma once

#include "app/forms/page.h"
#include "model/world.h"

namespace fb {

/// Fills a page with a part's form, its live numbers and the world's parameters.
void fill_part_page(Page& page, PartRef ref);

/// A part's icon and title, and a button that ends the selection.
void add_part_title(Page& page, PartRef ref);

}  // namespace fb
