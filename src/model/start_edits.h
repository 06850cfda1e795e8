#pragma once

#include "model/parameters.h"

namespace fb {

// A body's start can be written in several ways, of which it uses one.

/// Writes its velocity as components, or as a speed and an angle, whichever the field of this key belongs to. Formulas
/// keep their parameters.
void rewrite_velocity_for(const ParameterValues& values, Part& body, std::string_view key);
/// Must come before a field is given a value: does that, and takes away any other place on the body's track.
void make_way_for(const World& world, Part& part, std::string_view key);

}  // namespace fb
