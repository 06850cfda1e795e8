#pragma once

#include <QString>
#include <variant>

#include "model/world.h"

namespace fb {

class Document;

struct UsualHalt {
  QString name;
  /// A whole halt, or a quantity that still needs the value to stop at.
  std::variant<Part, std::string> halt;
};

/// What problems usually ask about, for the selected body or else the first that moves.
std::vector<UsualHalt> usual_halts(const Document& document);

}  // namespace fb
