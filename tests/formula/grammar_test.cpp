#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "formula/formula_support.h"
#include "formula/operations.h"
#include "formula/text.h"

namespace fb {
namespace {

using std::numbers::e;
using std::numbers::pi;

struct Known {
  std::string text;
  double value;
};

// With x = 3 and y = 4.
const std::vector<Known>& known_values() {
  // clang-format off
  static const std::vector<Known> all{
      {"-2^2", -4}, {"2^3^2", 512}, {"2^-1", 0.5}, {"2**3", 8}, {"1 - 2 - 3", -4}, {"12/2/3", 2}, {"x - (y - 1)", 0},
      {"6.371e6", 6371000}, {"1e-3", 0.001}, {"1E−3", 0.001}, {".5", 0.5}, {"2e", 2 * e}, {"2 e^x", 2 * e * e * e},
      {"2e-x", 2 * e - 3}, {"2x", 6}, {"2 pi x y", 24 * pi}, {"-x(y - 1)", -9}, {"(x)(y)", 12}, {"1/2 x y^2", 24},
      {"2πx", 6 * pi}, {"xπ", 3 * pi}, {"30°", pi / 6}, {"1/30°", 6 / pi}, {"x°", pi / 60}, {"30 deg", pi / 6},
      {"6 ÷ 2 × x · y − 1", 35}, {"x² + y³", 73}, {"-x²", -9}, {"y⁻¹", 0.25}, {"√y x", 6}, {"2√(x² + y²)", 10},
      {"x < y", 1}, {"x ≥ y", 0}, {"x == 3 && y != 3", 1}, {"0 && 0 || 1", 1}, {"x > y ? 1 : x > 2 ? 2 : 3", 2},
      {"(-x)^2", 9}, {"(x^y)^2", 6561}, {"x/(y x)", 0.25}, {"step(0)", 1}, {"step(-x)", 0}, {"sgn(-x)", -1},
      {"sgn(0)", 0}, {"mod(-x, y)", 1}, {"floor(-x/2)", -2}, {"ceil(x/2)", 2}, {"min(y, 7, x)", 3}, {"max(x, y)", 4},
      {"hypot(x, y, 12)", 13}, {"log(e^x)", 3}, {"log10(10^x)", 3}, {"log2(y)", 2}, {"cbrt(-9x)", -3},
      {"atan2(x, -x)", 3 * pi / 4}, {"sqrt((3 - x)/10)", 0}, {"x < 0 ? sqrt(-x) : 1", 1}, {"x < 0 && ln(-x) > 1", 0},
  };
  // clang-format on
  return all;
}

InputError refusal_of(const std::string& text) {
  try {
    in_x_and_y(text);
  } catch (const InputError& error) {
    return error;
  }
  return InputError("accepted");
}

TEST(Grammar, GivesKnownValues) {
  for (const auto& [text, value] : known_values()) EXPECT_DOUBLE_EQ(value_of(text, 3, 4), value) << text;
}

TEST(Grammar, ReadsBackWhatItPrints) {
  for (const auto& [text, value] : known_values()) {
    EXPECT_EQ(value_of(to_text(parse_formula(text)), 3, 4), value_of(text, 3, 4)) << text;
  }
}

TEST(Grammar, FoldsConstantsToWhatTheEvaluatorGives) {
  for (const std::string& name : function_names()) {
    const bool binary = rule_of(function_named(name).value_or(Operation::Sin)).arity() == 2;
    const std::string x = name == "acosh" ? "1.3" : "0.3";
    const Expression folded = in_x_and_y(name + "(" + x + (binary ? ", 0.7)" : ")"));
    ASSERT_EQ(folded->operation, Operation::Number) << name;
    EXPECT_EQ(folded->number, value_of(name + (binary ? "(x, y)" : "(x)"), value_of(x), 0.7)) << name;
  }
}

TEST(Grammar, IsNanWhereUndefined) {
  for (const char* text : {"sqrt(x)", "step(ln(x))", "max(0, sqrt(x))", "sqrt(x) > 0 ? 1 : 2", "0/0", "0 (1/0)"}) {
    EXPECT_TRUE(std::isnan(value_of(text, -1))) << text;
  }
}

TEST(Grammar, MarksTheSpotOfEachMistake) {
  struct Mistake {
    std::string text;
    std::size_t offset;
    std::string cause;
  };
  const std::vector<Mistake> mistakes{
      {"9,81", 1, "point"},         {"x = 5", 2, "=="},          {"1 000", 2, "side by side"},
      {"1.2.3", 3, "side by side"}, {"2 (x", 2, "never closed"}, {"x)", 1, "never opened"},
      {"x +", 3, "too soon"},       {"2 * / 3", 4, "should"},    {"sin x", 0, "brackets"},
      {"sin(1,5)", 0, "one"},       {"2 mod(1)", 2, "two"},      {"π + z", 5, "Unknown"},
      {"sine(x)", 0, "\"sin\"?"},   {"x $", 2, "cannot"},        {"0 < x < 1", 6, "&&"},
      {"1e999", 0, "too large"},    {"x ? 1", 2, ":"},           {" ", 1, "empty"},
      {"0 z", 2, "Unknown"},        {"x.5", 0, "dot"},           {"2 km", 2, "2 [km]"},
  };
  for (const auto& [text, offset, cause] : mistakes) {
    const InputError error = refusal_of(text);
    EXPECT_NE(error.cause().find(cause), std::string::npos) << error.what();
    EXPECT_EQ(error.spot().value_or(Spot{99, 0}).offset, offset) << text;
  }
}

TEST(Grammar, ShowsPlaceCauseAndMark) {
  EXPECT_STREQ(refusal_of("2π zz").within("mass").within("body A").what(),
               "body A, mass: Unknown name \"zz\".\n  2π zz\n     ^^");
}

TEST(Grammar, ConditionsCompareWithOneEqualsSign) {
  EXPECT_EQ(parse_condition("A.y = 0")->operation, Operation::Equal);
}

TEST(Grammar, RefusesWhatIsTooLongOrDeep) {
  EXPECT_EQ(value_of(repeated("(", 200) + "x" + repeated(")", 200), 3), 3);
  for (const char* opening : {"(", "-", "x^", "sin(", "x?1:"}) {
    EXPECT_NE(refusal_of(repeated(opening, 201) + "x").cause().find("200 levels"), std::string::npos) << opening;
  }
  EXPECT_NE(refusal_of(repeated("x+", 5000) + "x").cause().find("10000 characters"), std::string::npos);
  EXPECT_NE(refusal_of("x" + repeated("°", 9000)).cause().find("too large"), std::string::npos);
}

TEST(Grammar, HandlesTheLongestFlatFormulas) {
  const Expression sum = in_x_and_y(repeated("x-y+", 2499) + "x");
  EXPECT_EQ(value_at(sum, 3, 1), 2 * 2499 + 3);
  EXPECT_EQ(value_at(derivative(sum, 1), 3, 1), -2499);
  EXPECT_EQ(value_of(repeated("x/y*", 2499) + "x", 2, 2), 2);
}

TEST(Names, MayBeDottedOrOfAnyScript) {
  std::vector<std::string> names;
  for (const Expression& name : names_in(parse_formula("ω₀ 球.rope.x + distance( A , μπάλα )/масса"))) {
    names.push_back(name->name);
  }
  EXPECT_EQ(names, (std::vector<std::string>{"ω₀", "球.rope.x", "distance(A,μπάλα)", "масса"}));
  for (const char* word : {"", "2a", "a b", "a.b", "a²", "π", "a−b", "\xff"}) EXPECT_FALSE(is_valid_name(word)) << word;
  for (const char* word : {"sin", "log", "t", "g", "pi", "deg", "world"}) EXPECT_TRUE(is_reserved_name(word)) << word;
  EXPECT_FALSE(is_reserved_name("e"));
}

TEST(Names, AScopeHidesTheConstantE) {
  const Scope scope = [](const std::string&) { return number(0.5); };
  EXPECT_EQ(bind_names(parse_formula("2e"), "2e", scope)->number, 1);
}

TEST(Names, AreRenamedAndTheRestKeptAsTyped) {
  EXPECT_EQ(rename_in_formula("2A.x+AB.y − distance( A,B)", "A", "ball"), "2ball.x+AB.y − distance( ball,B)");
  EXPECT_EQ(rename_in_formula("A.R.x + R.tension + A.normal.R", "R", "S"), "A.S.x + S.tension + A.normal.S");
  EXPECT_EQ(rename_in_formula("x.x + B.x + B.normal.x", "x", "C"), "C.x + B.x + B.normal.x");
  EXPECT_EQ(rename_in_formula("1e3 e3", "e3", "k"), "1e3 k");
}

TEST(Text, WritesNumbersPlainly) {
  EXPECT_EQ(exact_text(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(exact_text(100000), "100000");
  EXPECT_EQ(exact_text(5.972e24), "5.972e24");
  EXPECT_EQ(exact_text(-1e-7), "-1e-7");
  EXPECT_EQ(exact_text(-0.0), "0");
  EXPECT_EQ(rounded_text(pi, 3), "3.14");
}

TEST(Text, SuggestsOnlyNearWords) {
  const std::vector<std::string> keys{"mass", "velocity", "x"};
  EXPECT_EQ(did_you_mean("velcoity", keys), " Did you mean \"velocity\"?");
  EXPECT_EQ(did_you_mean("X", keys), " Did you mean \"x\"?");
  EXPECT_EQ(did_you_mean("theta0", std::vector<std::string>{"θ", "θ0"}), " Did you mean \"θ0\"?");
  EXPECT_EQ(did_you_mean("y", keys), "");
  EXPECT_EQ(did_you_mean("kx", keys), "");
  EXPECT_EQ(did_you_mean("colour", keys), "");
}

}  // namespace
}  // namespace fb
