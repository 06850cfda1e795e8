#pragma once

#include <QString>
#include <functional>
#include <vector>

#include "model/world.h"

namespace fb {

class Document;

struct UsualEffect {
  QString name;
  std::string noun;  ///< after which its action is named
  std::function<void(World& world, Part& action)> give;
  bool has_numbers = false;  ///< that the user will want to change
};

/// What an action could do in this world, the likeliest first.
std::vector<UsualEffect> usual_effects(const Document& document);

/// Adds an action with this effect, which waits for the moment that a halt describes.
PartRef add_action_at(World& world, const Part& moment, const UsualEffect& effect);

}  // namespace fb
