#pragma once

#include "app/forms/page.h"

namespace fb {

/// The world's question, its parameters and a list of all that is in it.
void fill_overview_page(Page& page);

/// The forms of the world and of its view, above the same parameters.
void fill_settings_page(Page& page);

}  // namespace fb
