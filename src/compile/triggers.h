#pragma once

#include "elements/part_reader.h"

namespace fb {

/// What a halt or an action waits for.
Halt read_trigger(const PartReader& reader);

}  // namespace fb
