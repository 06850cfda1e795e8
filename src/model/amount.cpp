#include "model/amount.h"
#include <algorithm>
#include "formula/characters.h"
#include "formula/expression.h"
#include "formula/text.h"
#include "formula/tokens.h"

namespace fb {
namespace {

std::string without_spaces_around(std::string_view text) {
  text.remove_prefix(space_length(text));
  while (!text.empty() && space_length(last_characters(text, 1)) > 0)
    text.remove_suffix(last_characters(text, 1).size());
  return std::string(text);
}

bool starts_a_unit(const Token& token) {
  return (token.kind == TokenKind::Name && token.text != "pi") || token.text == "°" || token.kind == TokenKind::Last;
}

// A unit after 2 + 3 would belong to the 3 alone.
bool is_one_number(const Expression& tree) {
  using enum Operation;
  return std::ranges::count(std::array{Number, Name, Negate, Multiply, Divide, Power, Sqrt}, tree->operation) > 0;
}

}  // namespace

std::optional<Amount> amount_in(std::string_view text) {
  try {
    const std::vector<Token> tokens = tokens_of(text);
    const auto first = std::ranges::find_if(tokens, starts_a_unit);
    if (first == tokens.begin() || first->kind == TokenKind::Last) return std::nullopt;
    const Token& last = *std::prev(first);
    if (last.kind == TokenKind::Symbol && last.text != ")") return std::nullopt;
    if (std::ranges::count(tokens, TokenKind::Unit, &Token::kind) > 0) return std::nullopt;
    if ((first->text == "°" || first->text == "deg") && std::next(first)->kind == TokenKind::Last) return std::nullopt;
    Amount amount{without_spaces_around(text.substr(0, first->spot.offset)),
                  without_spaces_around(text.substr(first->spot.offset))};
    const std::optional<WrittenUnit> unit = parse_unit(amount.symbol);
    if (!unit || !is_one_number(parse_formula(amount.number))) return std::nullopt;
    amount.unit = *unit;
    return amount;
  } catch (const InputError&) {
    return std::nullopt;  // Reading it as a formula says what is wrong.
  }
}

bool is_bare(const Scalar& scalar) {
  const auto* text = std::get_if<std::string>(&scalar);
  return text == nullptr || std::ranges::none_of(tokens_of(*text), [](const Token& token) {
           return token.kind == TokenKind::Name || token.kind == TokenKind::Unit || token.text == "°";
         });
}

std::string symbol_in_brackets(const std::string& name) {
  const std::size_t start = name.find('[') + 1;
  return without_spaces_around(std::string_view(name).substr(start, name.size() - start - 1));
}

std::optional<WrittenUnit> bracketed_unit(const std::string& name) {
  if (!name.ends_with(']')) return std::nullopt;
  const std::string symbol = symbol_in_brackets(name);
  if (const std::optional<WrittenUnit> unit = parse_unit(symbol)) return unit;
  const bool is_miscased = parse_unit(symbol, UnitStyle::Header).has_value();
  throw InputError(
      in_quotes(symbol) + " is not a unit that Freebody knows." +
      (is_miscased ? " Mind the capitals." : " Square brackets hold a unit, as in 72 [km/h]; round ones group."));
}

}  // namespace fb
