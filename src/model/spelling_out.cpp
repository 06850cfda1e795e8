#include "model/spelling_out.h"
#include <algorithm>
#include "formula/reading_names.h"
#include "formula/text.h"
#include "formula/tokens.h"

namespace fb {
namespace {

bool is_relation(const Token& token) {
  constexpr auto relations = std::to_array<std::string_view>({"=", "==", "!=", "<", "<=", ">", ">="});
  return token.kind == TokenKind::Symbol && std::ranges::count(relations, token.text) > 0;
}

bool ends_a_side(const Token& token) {
  constexpr auto others = std::to_array<std::string_view>({"&&", "||", "?", ":", ","});
  return token.kind == TokenKind::Last || is_relation(token) || std::ranges::count(others, token.text) > 0;
}

/// The text of the operand that lies on one side of a token: before it for a `way` of −1, after it for 1.
Spot operand_beside(const std::vector<Token>& tokens, std::size_t index, int way) {
  std::size_t from = std::string::npos;
  std::size_t to = 0;
  int depth = 0;
  for (auto at = static_cast<std::ptrdiff_t>(index) + way; at >= 0 && at < std::ssize(tokens); at += way) {
    const Token& token = tokens[static_cast<std::size_t>(at)];
    depth += way * ((token.text == "(" ? 1 : 0) - (token.text == ")" ? 1 : 0));
    if (depth < 0 || token.kind == TokenKind::Last || (depth == 0 && ends_a_side(token))) break;
    from = std::min(from, token.spot.offset);
    to = std::max(to, token.spot.offset + token.spot.length);
  }
  return from < to ? Spot{from, to - from} : Spot{};
}

Wanted likely_dimension(const std::string& text, const Vocabulary& vocabulary) {
  try {
    return dimension_of(parse_formula(text), [&](const std::string& name) {
      return NameDimension{vocabulary(name).value_or(std::nullopt)};
    });
  } catch (const InputError&) {
    return std::nullopt;  // Parsing the whole says what is wrong, and where.
  }
}

std::optional<std::string> bracketed_if_unit(const std::string& text, const std::function<Wanted()>& find_wanted,
                                             const Vocabulary& vocabulary) {
  const std::optional<Amount> amount = amount_in(text);
  if (!amount) return std::nullopt;
  const Wanted wanted = find_wanted();
  const std::vector<Dimension> dimensions(wanted ? 1 : 0, wanted.value_or(Dimension{}));
  if (meaning_of(*amount, dimensions, vocabulary) != AmountMeaning::Unit) return std::nullopt;
  return amount->bracketed();
}

struct Rewriting {
  Spot spot;
  std::string text;
};

/// They must not overlap.
void rewrite(std::string& text, std::vector<Rewriting> all) {
  std::ranges::sort(all, std::greater(), [](const Rewriting& each) { return each.spot.offset; });
  for (const Rewriting& each : all) text.replace(each.spot.offset, each.spot.length, each.text);
}

void spell_out_words(std::string& text, const Vocabulary& vocabulary) {
  const std::vector<Token> tokens = tokens_of(text);
  std::vector<Rewriting> found;
  std::size_t done = 0;
  for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
    const Token& word = tokens[index];
    if (word.kind != TokenKind::Name || word.spot.offset < done) continue;
    if (reading_named(word.text) && tokens[index + 1].text == "(" && vocabulary(word.text))
      found.push_back({word.spot, word.text + "*"});
    if (word.text != "in" || vocabulary(word.text)) continue;
    const Spot before = operand_beside(tokens, index, -1);
    const Spot after = operand_beside(tokens, index, 1);
    const std::string symbol = text.substr(after.offset, after.length);
    if (is_bare(text.substr(before.offset, before.length)) || symbol.empty()) continue;
    if (!parse_unit(symbol)) {
      if (tokens[index + 1].kind != TokenKind::Name) continue;
      throw InputError(in_quotes(symbol) + R"( is not a unit. "in" and a unit go last, as in (A.x in ft) + 1.)", text,
                       after);
    }
    found.push_back({after, "[" + symbol + "]"});
    done = after.offset + after.length;
  }
  rewrite(text, std::move(found));
}

void spell_out_sides(std::string& text, const Vocabulary& vocabulary) {
  const std::vector<Token> tokens = tokens_of(text);
  std::vector<Rewriting> found;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (!is_relation(tokens[index])) continue;
    for (const int way : {-1, 1}) {
      const Spot side = operand_beside(tokens, index, way);
      const Spot other = operand_beside(tokens, index, -way);
      if (!found.empty() && found.back().spot.offset == side.offset) continue;
      const auto wanted = [&] { return likely_dimension(text.substr(other.offset, other.length), vocabulary); };
      if (auto unit = bracketed_if_unit(text.substr(side.offset, side.length), wanted, vocabulary))
        found.push_back({side, std::move(*unit)});
    }
  }
  rewrite(text, std::move(found));
}

/// Those of its outermost sum, without their signs.
std::vector<std::string> terms_of(const std::string& text) {
  std::vector<std::string> terms;
  std::size_t from = 0;
  int depth = 0;
  bool follows_a_value = false;
  for (const Token& token : tokens_of(text)) {
    depth += (token.text == "(" ? 1 : 0) - (token.text == ")" ? 1 : 0);
    if (token.kind == TokenKind::Last || (depth == 0 && follows_a_value && (token.text == "+" || token.text == "-"))) {
      terms.push_back(text.substr(from, token.spot.offset - from));
      from = token.spot.offset + token.spot.length;
    }
    follows_a_value = token.kind != TokenKind::Symbol || token.text == ")" || token.text == "°";
  }
  return terms;
}

void find_doubts_in_sum(const std::string& text, Wanted wanted, const Vocabulary& vocabulary,
                        std::vector<Amount>& doubts) {
  const std::vector<std::string> terms = terms_of(text);
  for (const std::string& term : terms) {
    const std::optional<Amount> amount = amount_in(term);
    if (!amount || !wanted) continue;
    const AmountMeaning meaning = meaning_of(*amount, {&*wanted, 1}, vocabulary);
    if (meaning == AmountMeaning::InDoubt || (meaning == AmountMeaning::Unit && terms.size() > 1))
      doubts.push_back(*amount);
  }
}

bool holds_any(const std::string& text, std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

}  // namespace

AmountMeaning meaning_of(const Amount& amount, std::span<const Dimension> wanted, const Vocabulary& vocabulary) {
  const std::vector<Token> tokens = tokens_of(amount.symbol);
  if (std::ranges::any_of(tokens, [&](const Token& token) {
        return token.kind == TokenKind::Name && token.text != "deg" && !vocabulary(token.text);
      }))
    return AmountMeaning::Unit;
  const auto fits = [&](Dimension dimension) {
    return std::ranges::any_of(wanted, [&](Dimension each) { return is_same_kind(each, dimension); });
  };
  if (!fits(amount.unit.dimension)) return AmountMeaning::Formula;
  const Wanted of_formula = likely_dimension("1 " + amount.symbol, vocabulary);
  if (!of_formula) return AmountMeaning::InDoubt;
  return fits(*of_formula) ? AmountMeaning::Formula : AmountMeaning::Unit;
}

std::vector<Amount> doubtful_amounts(const std::string& text, Wanted wanted, const Vocabulary& vocabulary) {
  std::vector<Amount> doubts;
  find_doubts_in_sum(text, wanted, vocabulary, doubts);
  const std::vector<Token> tokens = tokens_of(text);
  const auto beside = [&](std::size_t index, int way) {
    const Spot side = operand_beside(tokens, index, way);
    return text.substr(side.offset, side.length);
  };
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    if (tokens[index].text == "(" && (tokens[index - 1].text == "at" || tokens[index - 1].text == "after"))
      find_doubts_in_sum(beside(index, 1), dimension::time, vocabulary, doubts);
    if (!is_relation(tokens[index])) continue;
    for (const int way : {-1, 1})
      find_doubts_in_sum(beside(index, way), likely_dimension(beside(index, -way), vocabulary), vocabulary, doubts);
  }
  return doubts;
}

bool has_an_amount(const std::string& text) {
  try {
    return std::ranges::any_of(terms_of(text), [](const std::string& term) { return amount_in(term).has_value(); });
  } catch (const InputError&) {
    return false;  // Reading it as a formula says what is wrong.
  }
}

std::string spelt_out(std::string text, Wanted wanted, const Vocabulary& vocabulary) {
  if (std::optional<std::string> whole = bracketed_if_unit(
          text, [&] { return wanted; }, vocabulary))
    return std::move(*whole);
  if (text.find("in") != std::string::npos || holds_any(text, reading_words)) spell_out_words(text, vocabulary);
  if (holds_any(text, std::to_array<std::string_view>({"=", "<", ">", "≤", "≥", "≠"})))
    spell_out_sides(text, vocabulary);
  return text;
}

}  // namespace fb
