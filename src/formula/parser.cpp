#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "formula/expression.h"
#include "formula/operations.h"
#include "formula/reading_names.h"
#include "formula/text.h"
#include "formula/tokens.h"

// choice     = either ["?" choice ":" choice]
// either     = both {"||" both}
// both       = comparison {"&&" comparison}
// comparison = converted [("<" | "<=" | ">" | ">=" | "==" | "!=") converted]
// converted  = sum ["in" unit]
// sum        = product {("+" | "-") product}
// product    = amount {["*" | "/"] amount}
// amount     = signed {signed that starts with a unit}
// signed     = ("+" | "-" | "√") signed | postfix ["^" signed]
// postfix    = primary {"°" | superscript}
// primary    = number | name | unit | (function | reading) "(" choice {"," choice} ")" | "(" choice ")"
namespace fb {
namespace {

struct Term {
  Expression value;
  bool inverted = false;  // subtracted, or a divisor
};

// Terms joined from the left, with their inversions taken relative to the first. A long run is split in halves, so that
// the tree stays shallow.
Expression joined(std::span<const Term> terms, Operation direct, Operation inverse) {
  constexpr std::size_t longest_run = 16;
  const auto operation = [&](const Term& term) { return term.inverted == terms.front().inverted ? direct : inverse; };
  if (terms.size() > longest_run) {
    const std::size_t half = terms.size() / 2;
    return plain_node(operation(terms[half]),
                      {joined(terms.first(half), direct, inverse), joined(terms.subspan(half), direct, inverse)});
  }
  Expression result = terms.front().value;
  for (const Term& term : terms.subspan(1)) result = plain_node(operation(term), {result, term.value});
  return result;
}

Expression name_node(std::string name, Spot spot) {
  return std::make_shared<const Node>(Node{.operation = Operation::Name, .name = std::move(name), .spot = spot});
}

enum class LoneEquals { IsAnError, Compares };

class FormulaParser {
 public:
  FormulaParser(std::string_view text, LoneEquals equals) : text_(text), tokens_(tokens_of(text)), equals_(equals) {}

  Expression whole() {
    if (peek().kind == TokenKind::Last) fail("The formula is empty.");
    Expression result = choice();
    if (peek().kind != TokenKind::Last) fail_at_surplus();
    return result;
  }

 private:
  using Rule = Expression (FormulaParser::*)();

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] bool sees(std::string_view symbol, std::size_t ahead = 0) const {
    return peek(ahead).kind == TokenKind::Symbol && peek(ahead).text == symbol;
  }
  bool accept(std::string_view symbol) {
    if (!sees(symbol)) return false;
    ++position_;
    return true;
  }

  [[noreturn]] void fail(const std::string& cause, Spot spot) const {
    throw InputError(cause, std::string(text_), spot);
  }
  [[noreturn]] void fail(const std::string& cause) const { fail(cause, peek().spot); }

  [[noreturn]] void fail_at_surplus() const {
    if (sees(",")) fail("A comma cannot stand here. Write decimals with a point, as in 9.81, and thousands as 1100.");
    if (sees("=")) fail("Write only the value, with no \"=\". To compare two values, write \"==\".");
    if (sees(")")) fail("This bracket was never opened.");
    fail(in_quotes(text_.substr(peek().spot.offset, peek().spot.length)) + " cannot stand here.");
  }

  void close_bracket(Spot opening) {
    if (peek().kind == TokenKind::Last) fail("This bracket is never closed.", opening);
    if (!accept(")")) fail_at_surplus();
  }

  Expression nested(Rule rule) {
    if (++level_ > max_formula_levels) {
      fail("A formula may be nested at most " + std::to_string(max_formula_levels) + " levels deep.");
    }
    Expression result = (this->*rule)();
    --level_;
    return result;
  }

  Expression run_of(Rule operand, Operation direct, Operation inverse) {
    std::vector<Term> terms{{(this->*operand)()}};
    while (true) {
      const bool inverted = !accept(rule_of(direct).text);
      if (inverted && !accept(rule_of(inverse).text)) return joined(terms, direct, inverse);
      terms.push_back({(this->*operand)(), inverted});
    }
  }

  Expression choice() {
    Expression condition = either();
    const Spot question = peek().spot;
    if (!accept("?")) return condition;
    Expression if_true = nested(&FormulaParser::choice);
    if (!accept(":")) fail("A \"?\" needs its \":\", as in x > 0 ? 1 : 2.", question);
    return plain_node(Operation::Choose, {condition, if_true, nested(&FormulaParser::choice)});
  }

  Expression either() { return run_of(&FormulaParser::both, Operation::Or, Operation::Or); }
  Expression both() { return run_of(&FormulaParser::comparison, Operation::And, Operation::And); }

  [[nodiscard]] std::optional<Operation> relation() const {
    using enum Operation;
    if (equals_ == LoneEquals::Compares && sees("=")) return Equal;
    for (const Operation operation : {Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual}) {
      if (sees(rule_of(operation).text)) return operation;
    }
    return std::nullopt;
  }

  Expression comparison() {
    Expression left = converted();
    const std::optional<Operation> operation = relation();
    if (!operation) return left;
    ++position_;
    Expression result = plain_node(*operation, {left, converted()});
    if (relation()) fail("Compare two values at a time, as in a < x && x < b.");
    return result;
  }

  [[nodiscard]] bool sees_conversion() const { return peek().text == "in" && peek(1).kind == TokenKind::Unit; }

  Expression converted() {
    Expression value = sum();
    if (!sees_conversion()) return value;
    const Token& unit = peek(1);
    position_ += 2;
    return plain_node(Operation::Divide, {value, name_node("in" + unit.text, unit.spot)});
  }

  Expression sum() { return run_of(&FormulaParser::product, Operation::Add, Operation::Subtract); }

  [[nodiscard]] bool sees_unmarked_factor() const {
    if (peek().kind == TokenKind::Number && tokens_[position_ - 1].kind == TokenKind::Number) {
      fail("Two numbers stand side by side. Join them, or put an operator between them.");
    }
    if (sees_conversion()) return false;
    return peek().kind == TokenKind::Number || peek().kind == TokenKind::Name || sees("(") || sees("√");
  }

  // A unit belongs to the number before it, so that 100 [m] / 20 [s] is a speed.
  Expression amount() {
    Expression result = signed_power();
    while (peek().kind == TokenKind::Unit) result = plain_node(Operation::Multiply, {result, signed_power()});
    return result;
  }

  Expression product() {
    std::vector<Term> factors{{amount()}};
    while (true) {
      const bool divides = accept("/");
      if (!divides && !accept("*") && !sees_unmarked_factor()) break;
      factors.push_back({amount(), divides});
    }
    return joined(factors, Operation::Multiply, Operation::Divide);
  }

  Expression signed_power() {
    if (accept("+")) return nested(&FormulaParser::signed_power);
    if (accept("-")) return plain_node(Operation::Negate, {nested(&FormulaParser::signed_power)});
    if (accept("√")) return plain_node(Operation::Sqrt, {nested(&FormulaParser::signed_power)});
    Expression base = postfix();
    return accept("^") ? plain_node(Operation::Power, {base, nested(&FormulaParser::signed_power)}) : base;
  }

  Expression postfix() {
    Expression result = primary();
    while (true) {
      if (accept("°")) {
        result = result->operation == Operation::Number ? number(result->number * one_degree)
                                                        : plain_node(Operation::Multiply, {result, number(one_degree)});
      } else if (peek().kind == TokenKind::Superscript) {
        result = plain_node(Operation::Power, {result, number(tokens_[position_++].number)});
      } else {
        return result;
      }
    }
  }

  Expression primary() {
    const Token& token = peek();
    if (accept("(")) {
      Expression inner = nested(&FormulaParser::choice);
      close_bracket(token.spot);
      return inner;
    }
    if (token.kind == TokenKind::Last) fail("The formula ends too soon.");
    if (token.kind == TokenKind::Symbol || token.kind == TokenKind::Superscript) {
      if (sees("=")) fail_at_surplus();
      fail("A number, a name or a bracket should stand here.");
    }
    ++position_;
    if (token.kind == TokenKind::Number) return number(token.number);
    if (token.text == "min" && !sees("(")) return name_node(token.text, token.spot);  // It may be minutes.
    if (const std::optional<Operation> function = function_named(token.text)) return call(*function, token);
    if (reading_named(token.text) && sees("(")) return reading(token);
    if (token.text == "distance" && sees("(") && sees(",", 2)) return distance(token);
    return name_node(token.text, token.spot);
  }

  Expression distance(const Token& word) {
    if (peek(1).kind != TokenKind::Name || peek(3).kind != TokenKind::Name || !sees(")", 4)) {
      fail("distance takes the names of two bodies, as in distance(A, B).", word.spot);
    }
    const Spot spot{word.spot.offset, peek(4).spot.offset + 1 - word.spot.offset};
    std::string name = "distance(" + peek(1).text + "," + peek(3).text + ")";
    position_ += 5;
    return name_node(std::move(name), spot);
  }

  Expression reading(const Token& word) {
    const Spot opening = tokens_[position_++].spot;
    Node node{.operation = Operation::Name, .name = word.text + "("};
    do {
      const std::size_t from = peek().spot.offset;
      node.arguments.push_back(nested(&FormulaParser::choice));
      node.name.append(text_.substr(from, end_of_last() - from)).append(sees(",") ? "," : ")");
    } while (accept(","));
    close_bracket(opening);
    node.spot = {word.spot.offset, end_of_last() - word.spot.offset};
    return std::make_shared<const Node>(std::move(node));
  }

  [[nodiscard]] std::size_t end_of_last() const {
    return tokens_[position_ - 1].spot.offset + tokens_[position_ - 1].spot.length;
  }

  Expression call(Operation function, const Token& word) {
    const Spot opening = peek().spot;
    if (!accept("(")) fail(word.text + " is a function: put brackets after it, as in " + word.text + "(x).", word.spot);
    std::vector<Term> arguments{{nested(&FormulaParser::choice)}};
    while (accept(",")) arguments.push_back({nested(&FormulaParser::choice)});
    close_bracket(opening);

    if (rule_of(function).arity() == 1) {
      if (arguments.size() != 1) fail(word.text + " takes one value. Write decimals with a point.", word.spot);
      return plain_node(function, {arguments.front().value});
    }
    const bool takes_more = function == Operation::Min || function == Operation::Max || function == Operation::Hypot;
    if (arguments.size() < 2 || (arguments.size() > 2 && !takes_more)) {
      const bool is_extreme = takes_more && function != Operation::Hypot;
      fail(word.text + (takes_more ? " takes two or more values." : " takes two values.") +
               (is_extreme ? " For an extreme over the run, write highest(…) or lowest(…)." : ""),
           word.spot);
    }
    return joined(arguments, function, function);
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  LoneEquals equals_;
  std::size_t position_ = 0;
  std::size_t level_ = 0;
};

}  // namespace

Expression parse_formula(std::string_view text) { return FormulaParser(text, LoneEquals::IsAnError).whole(); }

Expression parse_condition(std::string_view text) { return FormulaParser(text, LoneEquals::Compares).whole(); }

}  // namespace fb
