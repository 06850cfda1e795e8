#pragma once

#include <QString>
#include <string>
#include <vector>

namespace fb {

/// What a solve has found for one unknown, in the world's units.
struct SolvedValue {
  QString title;
  std::vector<double> values;
  std::string unit;
};

}  // namespace fb
