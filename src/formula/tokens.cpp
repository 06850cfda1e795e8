#include "formula/tokens.h"

#include <algorithm>
#include <array>
#include <optional>

#include "formula/characters.h"
#include "formula/decimal.h"
#include "formula/expression.h"
#include "formula/text.h"

namespace fb {
namespace {

struct Spelling {
  std::string_view typed;
  std::string_view plain;
};

// A spelling comes before any shorter one with which it starts.
constexpr auto symbol_spellings = std::to_array<Spelling>({
    {"**", "^"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"&&", "&&"}, {"||", "||"}, {"+", "+"},
    {"-", "-"},  {"*", "*"},   {"/", "/"},   {"^", "^"},   {"<", "<"},   {">", ">"},   {"=", "="},   {"?", "?"},
    {":", ":"},  {"(", "("},   {")", ")"},   {",", ","},   {"−", "-"},   {"–", "-"},   {"×", "*"},   {"·", "*"},
    {"⋅", "*"},  {"÷", "/"},   {"≤", "<="},  {"≥", ">="},  {"≠", "!="},  {"√", "√"},   {"°", "°"},   {"º", "°"},
});

// clang-format off
constexpr auto superscript_spellings = std::to_array<Spelling>({
    {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"}, {"⁶", "6"}, {"⁷", "7"}, {"⁸", "8"},
    {"⁹", "9"}, {"⁻", "-"},
});
// clang-format on

const Spelling* spelling_at(std::span<const Spelling> spellings, std::string_view text) {
  const auto found = std::ranges::find_if(spellings, [text](Spelling each) { return text.starts_with(each.typed); });
  return found == spellings.end() ? nullptr : &*found;
}

class Scanner {
 public:
  explicit Scanner(std::string_view formula) : formula_(formula) {}

  Token next() {
    position_ += space_length(rest());
    start_ = position_;
    if (rest().empty()) return token(TokenKind::Last, "");
    if (is_digit(ahead(0)) || (ahead(0) == '.' && is_digit(ahead(1)))) return read_number();
    if (skip("π")) return token(TokenKind::Name, "pi");
    if (name_length(rest()) > 0) return read_name();
    if (skip("[")) return read_unit();
    if (spelling_at(superscript_spellings, rest()) != nullptr) return read_superscript();
    if (const Spelling* symbol = spelling_at(symbol_spellings, rest())) {
      skip(symbol->typed);
      return token(TokenKind::Symbol, symbol->plain);
    }
    const std::string_view stray = first_characters(rest(), 1);
    skip(stray);
    fail(in_quotes(stray) + " cannot be used in a formula.");
  }

 private:
  [[nodiscard]] std::string_view rest() const { return formula_.substr(position_); }
  [[nodiscard]] char ahead(std::size_t count) const { return count < rest().size() ? rest()[count] : '\0'; }
  [[nodiscard]] Spot spot() const { return {start_, position_ - start_}; }
  [[nodiscard]] Token token(TokenKind kind, std::string_view text) const {
    return {kind, std::string(text), 0, spot()};
  }
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(cause, std::string(formula_), spot()); }

  bool skip(std::string_view text) {
    if (!rest().starts_with(text)) return false;
    position_ += text.size();
    return true;
  }

  std::string read_digits() {
    std::string digits;
    while (is_digit(ahead(0))) digits += formula_[position_++];
    return digits;
  }

  // Empty if the "e" is the constant, as in 2e and 2e^x.
  std::string read_exponent() {
    const std::size_t before = position_;
    if (skip("e") || skip("E")) {
      const bool negative = skip("-") || skip("−");
      if (!negative) skip("+");
      if (is_digit(ahead(0))) return (negative ? "e-" : "e") + read_digits();
    }
    position_ = before;
    return "";
  }

  [[nodiscard]] Token numeric(TokenKind kind, const std::string& plain) const {
    Token result = token(kind, "");
    const std::optional<double> number = read_decimal(plain);
    if (!number) fail(kind == TokenKind::Number ? "This number is too large or too small." : "This is not a number.");
    result.number = *number;
    return result;
  }

  Token read_number() {
    std::string plain = read_digits();
    if (skip(".")) plain += "." + read_digits();
    plain += read_exponent();
    return numeric(TokenKind::Number, plain);
  }

  Token read_superscript() {
    std::string plain;
    while (const Spelling* raised = spelling_at(superscript_spellings, rest())) {
      skip(raised->typed);
      plain += raised->plain;
    }
    return numeric(TokenKind::Superscript, plain);
  }

  Token read_unit() {
    const std::size_t length = rest().find(']');
    if (length == std::string_view::npos) fail("This bracket is never closed. A unit is written as in 72 [km/h].");
    position_ += length + 1;
    return token(TokenKind::Unit, formula_.substr(start_, position_ - start_));
  }

  Token read_name() {
    do {
      const std::size_t length = name_length(rest());
      if (length == 0) fail("A name must follow the dot, as in A.x.");
      position_ += length;
    } while (skip("."));
    return token(TokenKind::Name, formula_.substr(start_, position_ - start_));
  }

  std::string_view formula_;
  std::size_t start_ = 0;
  std::size_t position_ = 0;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view formula) {
  if (character_count(formula) > max_formula_characters) {
    throw InputError("A formula may have at most " + std::to_string(max_formula_characters) + " characters.");
  }
  Scanner scanner(formula);
  std::vector<Token> tokens{scanner.next()};
  while (tokens.back().kind != TokenKind::Last) tokens.push_back(scanner.next());
  return tokens;
}

}  // namespace fb
