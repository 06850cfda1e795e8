#pragma once

#include <QString>
#include <variant>

#include <functional>
#include "model/world.h"

namespace fb {

class Document;

struct UsualHalt {
  QString name;
  /// A whole halt, or a quantity that still needs the value to stop at.
  std::variant<Part, std::string> halt;
  /// What else the question needs, once the halt is the world's last. One that has any is no moment for an action.
  std::function<void(World&)> complete;
};

/// What problems usually ask about, for the selected body or else the first that moves.
std::vector<UsualHalt> usual_halts(const Document& document);

}  // namespace fb
