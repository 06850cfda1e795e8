#pragma once

#include <string>

#include "analysis/working/equation.h"

namespace fb {

/// "ΣF_x = T − mg sin θ = ma_x".
std::string plain_text(const MathLine& line);

/// For math mode. The user's names stay text.
std::string latex_text(const MathLine& line);

/// Words for LaTeX's text mode.
std::string latex_words(const std::string& words);

}  // namespace fb
