#include "app/forms/readable_formula.h"

#include <QRegularExpression>
#include <cmath>
#include <numeric>

#include "app/style/label.h"
#include "formula/text.h"

namespace fb {
namespace {

Expression gathered(const Expression& formula);

/// One side of a fraction.
struct Factors {
  double coefficient = 1;
  std::vector<Expression> others;

  [[nodiscard]] Expression product() const {
    Expression product = number(to_qt(rounded_text(coefficient, 10)).toDouble());
    for (const Expression& factor : others) product = combine(Operation::Multiply, {product, factor});
    return product;
  }
};

void sort_factors(const Expression& formula, Factors& above, Factors& below) {
  const std::vector<Expression>& sides = formula->arguments;
  if (formula->operation == Operation::Number) {
    above.coefficient *= formula->number;
  } else if (formula->operation == Operation::Negate) {
    above.coefficient *= -1;
    sort_factors(sides[0], above, below);
  } else if (formula->operation == Operation::Multiply) {
    for (const Expression& side : sides) sort_factors(side, above, below);
  } else if (formula->operation == Operation::Divide) {
    sort_factors(sides[0], above, below);
    sort_factors(sides[1], below, above);
  } else {
    above.others.push_back(gathered(formula));
  }
}

Expression gathered(const Expression& formula) {
  if (formula->arguments.empty()) return formula;
  if (formula->operation != Operation::Multiply && formula->operation != Operation::Divide &&
      formula->operation != Operation::Negate) {
    std::vector<Expression> arguments;
    for (const Expression& argument : formula->arguments) arguments.push_back(gathered(argument));
    return combine(formula->operation, arguments);
  }
  Factors above;
  Factors below;
  sort_factors(formula, above, below);
  const auto is_whole = [](double value) { return value != 0 && std::abs(value) < 1e9 && value == std::round(value); };
  const bool cancels = is_whole(above.coefficient) && is_whole(below.coefficient);
  const double common =
      cancels ? static_cast<double>(std::gcd(std::lround(above.coefficient), std::lround(below.coefficient))) : 1;
  const double divisor = std::copysign(common, below.coefficient);
  above.coefficient /= divisor;
  below.coefficient /= divisor;
  return combine(Operation::Divide, {above.product(), below.product()});
}

}  // namespace

QString readable_text(const Expression& formula) {
  QString text = to_qt(to_text(gathered(formula)));
  for (const auto& [pattern, sign] : {std::pair(R"(\^2(?![\d.^e]))", "²"),
                                      {R"(\^3(?![\d.^e]))", "³"},
                                      {R"(\bsqrt\b)", "√"},
                                      {R"(\*)", "·"},
                                      {"-", "−"}}) {
    text.replace(QRegularExpression(pattern), sign);
  }
  return text;
}

}  // namespace fb
