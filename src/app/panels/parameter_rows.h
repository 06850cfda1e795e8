#pragma once

#include "app/panels/forms/page.h"

namespace fb {

/// A row for each of the world's parameters: an entry, and a slider for one that has a range.
void add_parameter_rows(Page& page);

}  // namespace fb
