#pragma once

#include <vector>

#include "model/descriptor.h"

// Fields that say how a world is shown. None of them changes a result.
namespace fb {

/// The members of a body's "show" object.
std::vector<Field> body_display_fields();

namespace show_key {
inline constexpr Key<bool> diagram{"show.diagram"};
inline constexpr Key<bool> trail{"show.trail"};
}  // namespace show_key

}  // namespace fb
