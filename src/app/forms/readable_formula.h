#pragma once

#include <QString>

#include "formula/expression.h"

namespace fb {

/// A formula as a textbook prints it, with the numbers of each product gathered: "−x/√(4 − x²)".
QString readable_text(const Expression& formula);

}  // namespace fb
