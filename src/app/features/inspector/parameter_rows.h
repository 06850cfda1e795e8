#pragma once

#include "app/forms/page.h"

namespace fb {

/// A row for each of the world's parameters: an entry, and a slider for one that has a range. Its name opens the rest.
void add_parameter_rows(Page& page);

/// The same under a heading that is always there, with a button that adds a parameter.
void add_parameter_list(Page& page);

}  // namespace fb
