#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formula/input_error.h"

namespace fb {

enum class TokenKind { Number, Name, Unit, Symbol, Superscript, Last };

struct Token {
  TokenKind kind = TokenKind::Last;
  std::string text;   ///< a Name with its dots, a Unit with its brackets, or the plain spelling of a Symbol: "*" for ×
  double number = 0;  ///< of a Number or Superscript
  Spot spot;
};

/// The tokens of a formula, the last being Last. Throws InputError.
std::vector<Token> tokens_of(std::string_view formula);

}  // namespace fb
