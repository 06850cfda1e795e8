#pragma once

#include "elements/part_reader.h"

namespace fb {

/// Once every body has its node: gives one its shape, its angle and its marks.
void read_shape(PartReader& reader, System& system);
/// After that.
void read_path(PartReader& reader, System& system);

}  // namespace fb
