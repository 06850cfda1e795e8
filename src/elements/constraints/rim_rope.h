#pragma once

#include <memory>

#include "elements/element.h"

namespace fb {

/// A cable that goes round rims. It cannot slip on one, so each stretch between them is a row with its own tension.
std::unique_ptr<const Constraint> rope_on_rims(PartReader& reader, RowLaw law);

}  // namespace fb
