#pragma once

#include <QString>
#include <string>

#include "model/world.h"

namespace fb {

/// "the ball", but "A".
QString spoken_name(const std::string& name);

/// A formula as a textbook would say it: "Speed of the ball", "Greatest tension in the rope". One that has no such
/// words is given as typed.
QString quantity_words(const World& world, const std::string& formula);

/// The same, unless the world's report has a label for it.
QString reported_words(const World& world, const std::string& formula);

/// What one member of a part is called on a chip: "momentum x" for "px".
QString member_words(const std::string& member);

}  // namespace fb
