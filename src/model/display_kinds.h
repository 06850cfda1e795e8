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
inline constexpr Key<bool> velocity{"show.velocity"};
inline constexpr Key<bool> acceleration{"show.acceleration"};
inline constexpr Key<bool> net_force{"show.net"};
}  // namespace show_key

namespace view_key {
inline constexpr Key<Point> x{"x"};
inline constexpr Key<Point> y{"y"};
inline constexpr Key<Scalar> rate{"rate"};
inline constexpr Key<Scalar> duration{"duration"};
inline constexpr Key<bool> grid{"grid"};
inline constexpr Key<bool> snap{"snap"};
}  // namespace view_key

}  // namespace fb
