#include "analysis/working/equation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formula/text.h"

namespace fb {
namespace {

constexpr int shown_digits = 4;
constexpr double rounding_share = 1e-7;
/// Less than this would not show in the digits that are printed.
constexpr double least_share_missing = 1e-5;

int exponent_of(double value) {
  return value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-7));
}

/// The power of ten that is written after numbers of this size.
int written_power(double size) { return exponent_of(size) < -3 || exponent_of(size) > 5 ? exponent_of(size) : 0; }

MathPiece number_piece(const std::string& digits, int power) {
  MathPiece piece;
  piece << digits;
  if (power != 0) piece << MathRun{"×10", Face::Upright, "", (power < 0 ? "−" : "") + std::to_string(std::abs(power))};
  return piece;
}

/// Numbers as whole multiples of 10^place.
struct RoundedSum {
  std::vector<long long> terms;
  long long total = 0;
  int place = 0;
  int power = 0;

  [[nodiscard]] long long shortfall() const { return total - std::accumulate(terms.begin(), terms.end(), 0LL); }

  [[nodiscard]] MathPiece size_of(long long count) const {
    if (count == 0) return number_piece("0", 0);
    std::string digits = std::to_string(std::abs(count));
    if (place >= power) return number_piece(digits.append(static_cast<std::size_t>(place - power), '0'), power);
    const auto decimals = static_cast<std::size_t>(power - place);
    if (digits.size() <= decimals) digits.insert(0, decimals + 1 - digits.size(), '0');
    return number_piece(digits.insert(digits.size() - decimals, "."), power);
  }
};

// Rounded terms need not add up to their rounded total. A digit or two more usually mends that; failing which, the
// terms that were nearest to rounding the other way do so.
RoundedSum rounded_sum(const TermSum& balance, double total) {
  constexpr int most_more_digits = 2;
  double largest = std::abs(total);
  double left_out = total;
  for (const SumTerm& term : balance.terms) {
    largest = std::max(largest, std::abs(term.value));
    left_out -= term.value;
  }
  int place = exponent_of(largest) - shown_digits + 1;
  if (total != 0) place = std::clamp(exponent_of(total) - 2, place - 3, place);
  // No digit is printed that what was left out could change.
  const int finest = left_out == 0 ? place - most_more_digits : exponent_of(left_out) + 2;
  place = std::max(place, finest);
  const auto rounded_at = [&](int at) {
    RoundedSum sum{
        {}, std::llround(total / std::pow(10.0, at)), at, written_power(std::max(largest, std::pow(10.0, at)))};
    for (const SumTerm& term : balance.terms) sum.terms.push_back(std::llround(term.value / std::pow(10.0, at)));
    return sum;
  };
  for (int more = 0; more <= most_more_digits && place - more >= finest; ++more) {
    if (RoundedSum sum = rounded_at(place - more); sum.shortfall() == 0) return sum;
  }
  RoundedSum sum = rounded_at(place);
  for (std::size_t round = 0; round < sum.terms.size() && sum.shortfall() != 0; ++round) {
    const long long way = sum.shortfall() > 0 ? 1 : -1;
    std::vector<double> left;
    for (std::size_t index = 0; index < sum.terms.size(); ++index)
      left.push_back(static_cast<double>(way) *
                     (balance.terms[index].value / std::pow(10.0, place) - static_cast<double>(sum.terms[index])));
    sum.terms[static_cast<std::size_t>(std::ranges::max_element(left) - left.begin())] += way;
  }
  return sum;
}

MathPiece signed_piece(const SumTerm& term, bool is_negative, bool is_first, const MathPiece& size) {
  MathPiece piece{{}, term.force};
  return piece << (is_first ? (is_negative ? "−" : "") : (is_negative ? " − " : " + ")) << size;
}

MathPiece equals(const MathPiece& value) { return MathPiece() << " = " << value; }

}  // namespace

MathPiece& MathPiece::operator<<(MathRun run) {
  if (!run.text.empty()) runs.push_back(std::move(run));
  return *this;
}

MathPiece& MathPiece::operator<<(const MathPiece& more) {
  runs.insert(runs.end(), more.runs.begin(), more.runs.end());
  return *this;
}

MathPiece bracketed_amount(double value, const std::string& unit) {
  const int power = written_power(value);
  const std::string digits = rounded_text(rounded_to(std::abs(value) / std::pow(10.0, power), shown_digits), 7);
  return MathPiece() << (value < 0 ? "(−" : "(") << number_piece(digits, power) << " " + unit + ")";
}

void close_balance(TermSum& balance, const MathPiece& rest) {
  double missing = balance.total;
  for (const SumTerm& term : balance.terms) {
    missing -= term.value;
    balance.scale = std::max(balance.scale, std::abs(term.value));
  }
  balance.scale = std::max(balance.scale, std::abs(balance.total));
  const double noise = rounding_share * balance.scale;
  std::erase_if(balance.terms, [noise](const SumTerm& term) { return std::abs(term.value) <= noise; });
  if (std::abs(missing) > least_share_missing * balance.scale)
    balance.terms.push_back({std::nullopt, missing, rest, {}});
}

std::vector<MathLine> lines_of(const TermSum& balance) {
  if (balance.terms.empty()) return {{MathPiece(balance.sum) << " = 0", equals(balance.result)}};
  const bool is_zero = std::abs(balance.total) <= rounding_share * balance.scale;
  const RoundedSum rounded = rounded_sum(balance, is_zero ? 0 : balance.total);
  MathLine symbols{MathPiece(balance.sum) << " = "};
  MathLine substituted;
  MathLine numbers;
  for (std::size_t index = 0; index < balance.terms.size(); ++index) {
    const SumTerm& term = balance.terms[index];
    const MathPiece size = rounded.size_of(rounded.terms[index]);
    symbols.push_back(signed_piece(term, term.value < 0 && !term.carries_its_sign, index == 0, term.symbols));
    substituted.push_back(signed_piece(
        term, term.value < 0, index == 0,
        term.substituted.runs.empty() ? bracketed_amount(std::abs(term.value), balance.unit) : term.substituted));
    numbers.push_back(signed_piece(term, rounded.terms[index] < 0, index == 0, size));
  }
  symbols.push_back(equals(balance.result));
  // With long units, each bracket needs a line of its own.
  substituted.push_back(equals({}));
  for (const MathRun& run : balance.result_substituted.runs) {
    substituted.back() << run;
    if (run.text.ends_with(')') && &run != &balance.result_substituted.runs.back()) substituted.emplace_back();
  }
  numbers.push_back(
      equals(MathPiece() << (rounded.total < 0 ? "−" : "") << rounded.size_of(rounded.total) << " " + balance.unit));
  return {symbols, substituted, numbers};
}

}  // namespace fb
