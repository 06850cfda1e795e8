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
inline constexpr Key<std::string> components{"show.components"};
inline constexpr Key<Scalar> size{"show.size"};
inline constexpr Key<bool> wheels{"show.wheels"};
}  // namespace show_key

namespace axis_key {
inline constexpr Key<Point> range{"range"};
inline constexpr Key<bool> centered{"centered"};
}  // namespace axis_key

namespace view_key {
inline constexpr Key<Point> x{"x"};
inline constexpr Key<Point> y{"y"};
inline constexpr Key<Scalar> rate{"rate"};
inline constexpr Key<Scalar> duration{"duration"};
inline constexpr Key<bool> lock{"lock"};
inline constexpr Key<bool> grid{"grid"};
inline constexpr Key<bool> snap{"snap"};
inline constexpr Key<bool> trails{"trails"};
inline constexpr Key<bool> strobe{"strobe"};
inline constexpr Key<bool> clock{"clock"};
inline constexpr Key<bool> energy{"energy"};
inline constexpr Key<bool> angles{"angles"};
inline constexpr Key<Scalar> force_scale{"force_scale"};
inline constexpr Key<Scalar> trail_width{"trail_width"};
inline constexpr Key<bool> antialias{"antialias"};
inline constexpr Key<bool> zoom_markers{"zoom_markers"};
inline constexpr Key<bool> headings{"headings"};
inline constexpr Key<std::string> background{"background"};
inline constexpr Key<Scalar> energy_zero{"energy_zero"};
inline constexpr Key<Point> live_frequency{"live_frequency"};
}  // namespace view_key

}  // namespace fb
