#include <algorithm>
#include <array>
#include <numbers>

#include "formula/expression.h"
#include "formula/operations.h"
#include "formula/reading_names.h"
#include "formula/text.h"
#include "formula/tokens.h"

namespace fb {
namespace {

Expression meaning_of(const std::string& name, const Scope& scope) {
  if (scope) {
    if (std::optional<Expression> meaning = scope(name)) return *std::move(meaning);
  }
  if (name == "pi") return number(std::numbers::pi);
  if (name == "e") return number(std::numbers::e);
  if (name == "deg") return number(one_degree);
  constexpr auto units = std::to_array<std::string_view>({"kg", "m", "cm", "mm", "km", "s", "N", "J", "Hz", "rad"});
  if (std::ranges::find(units, name) != units.end()) {
    throw InputError("Unknown name " + in_quotes(name) + ". If it is a unit, put it in square brackets, as in 2 [" +
                     name + "].");
  }
  if (name == "min") throw InputError("min is a function: put brackets after it, as in min(x, y). Minutes are [min].");
  if (reading_call(name)) throw InputError("A reading looks back over a run, so it cannot be used here.");
  std::vector<std::string> known = function_names();
  known.insert(known.end(), {"pi", "deg"});
  throw InputError("Unknown name " + in_quotes(name) + "." + did_you_mean(name, known));
}

void collect_names(const Expression& expression, std::vector<Expression>& names) {
  if (expression->operation == Operation::Name) names.push_back(expression);
  for (const Expression& argument : expression->arguments) collect_names(argument, names);
}

// What may follow the first dot of a quantity without being the name of a part.
bool is_quantity_word(std::string_view word) {
  // clang-format off
  constexpr auto words = std::to_array<std::string_view>({
      "x", "y", "vx", "vy", "speed", "heading", "ax", "ay", "acceleration", "px", "py", "momentum", "angular_momentum",
      "kinetic", "potential", "energy", "path", "mass", "gravity", "gravitation", "normal", "friction", "net",
      "tension", "length", "extension", "compression", "error", "cx", "cy", "drift", "impacts",
      "impact_loss", "thrust", "dx", "dy", "displacement", "thermal",
  });
  // clang-format on
  return std::ranges::find(words, word) != words.end();
}

// Parts are named first, second in "A.rope.x", and third in "A.normal.ramp".
std::string renamed_path(std::string_view path, std::string_view from, std::string_view to) {
  const bool is_on_mark = from.find('.') != std::string_view::npos && path.starts_with(std::string(from) + '.');
  if (is_on_mark) return std::string(to).append(path.substr(from.size()));
  std::string result;
  std::string_view previous;
  for (std::size_t index = 0, start = 0; start < path.size(); ++index) {
    const std::string_view word = path.substr(start, path.find('.', start) - start);
    const bool in_contact = index == 2 && (previous == "normal" || previous == "friction") && word != "x" &&
                            word != "y" && word != "work" && word != "power" && word != "impulse";
    const bool names_a_part = index == 0 || (index == 1 && !is_quantity_word(word)) || in_contact;
    if (index > 0) result += '.';
    result += names_a_part && word == from ? to : word;
    previous = word;
    start += word.size() + 1;
  }
  return result;
}

}  // namespace

Expression bind_names(const Expression& parsed, std::string_view text, const Scope& scope) {
  if (parsed->operation == Operation::Name) {
    try {
      return meaning_of(parsed->name, scope);
    } catch (const InputError& error) {
      throw InputError(error.cause(), std::string(text), parsed->spot);
    }
  }
  if (parsed->arguments.empty()) return parsed;
  std::vector<Expression> arguments;
  arguments.reserve(parsed->arguments.size());
  for (const Expression& argument : parsed->arguments) arguments.push_back(bind_names(argument, text, scope));
  return combine(parsed->operation, std::move(arguments));
}

std::vector<Expression> names_in(const Expression& parsed) {
  std::vector<Expression> names;
  collect_names(parsed, names);
  return names;
}

std::string rename_in_formula(std::string_view text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string_view::npos) return std::string(text);
  std::vector<Token> tokens;
  try {
    tokens = tokens_of(text);
  } catch (const InputError&) {
    return std::string(text);  // Not a formula, so it mentions nothing.
  }
  std::string result;
  std::size_t copied = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    const bool pair = token.text == "distance" && index + 3 < tokens.size() && tokens[index + 1].text == "(" &&
                      tokens[index + 3].text == ",";
    const bool is_reading = reading_named(token.text) && tokens[index + 1].text == "(";
    if (token.kind != TokenKind::Name || pair || is_reading || function_named(token.text)) continue;
    result += text.substr(copied, token.spot.offset - copied);
    result += renamed_path(text.substr(token.spot.offset, token.spot.length), from, to);
    copied = token.spot.offset + token.spot.length;
  }
  return result += text.substr(copied);
}

}  // namespace fb
