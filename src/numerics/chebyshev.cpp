#include "numerics/chebyshev.h"
#include <boost/math/special_functions/chebyshev.hpp>
#include <cmath>
#include <numbers>

namespace fb {
namespace {

constexpr std::size_t fit_degree = ChebyshevFit::degree;

/// −cos(π k / n), which rises from −1 to 1 as k goes from 0 to n.
double rising_cosine(std::size_t k) {
  static const auto table = [] {
    std::array<double, 2 * fit_degree> all{};
    for (std::size_t i = 0; i < all.size(); ++i)
      all.at(i) = -std::cos(std::numbers::pi * static_cast<double>(i) / fit_degree);
    return all;
  }();
  return table.at(k % table.size());
}

}  // namespace

// The signal is a₀/2 + Σ aⱼ Tⱼ(x). Its first sample is taken off first, so that a small change keeps its digits.
ChebyshevFit::ChebyshevFit(const Signal& signal, double from, double to) : from_(from), to_(to) {
  for (std::size_t k = 0; k <= degree; ++k) samples_.at(k) = signal(std::lerp(from, to, (1 + rising_cosine(k)) / 2));
  for (std::size_t j = 0; j <= degree; ++j) {
    double sum = 0;
    for (std::size_t k = 1; k <= degree; ++k)
      sum += (k == degree ? 0.5 : 1) * (samples_.at(k) - samples_[0]) * rising_cosine(j * k);
    terms_.at(j) = (j % 2 == 0 ? -sum : sum) * (j == degree ? 1 : 2) / degree;
  }
  terms_[0] += 2 * samples_[0];
  for (std::size_t j = degree; j > 0; --j)
    slope_terms_.at(j - 1) = slope_terms_.at(j + 1) + 2 * static_cast<double>(j) * terms_.at(j);
}

double ChebyshevFit::error() const {
  const double tail = std::abs(terms_[degree]) + std::abs(terms_[degree - 1]);
  return std::isfinite(tail) ? tail : std::numeric_limits<double>::quiet_NaN();
}

// ∫ Tⱼ dx over (−1, 1) is 2 / (1 − j²) for even j.
double ChebyshevFit::integral() const {
  double sum = terms_[0];
  for (std::size_t j = 2; j <= degree; j += 2) sum += 2 * terms_.at(j) / (1 - static_cast<double>(j * j));
  return sum * (to_ - from_) / 2;
}

double ChebyshevFit::slope(double at) const {
  const double half = (to_ - from_) / 2;
  return boost::math::chebyshev_clenshaw_recurrence(slope_terms_.data(), degree, (at - from_) / half - 1) / half;
}

std::vector<double> ChebyshevFit::turning_points() const {
  constexpr int cells = 4 * degree;
  std::vector<double> found;
  double sign = slope(from_) < 0 ? -1 : 1;
  const Signal onward = [&](double at) { return sign * slope(at); };
  for (int cell = 1; cell <= cells; ++cell) {
    const double end = std::lerp(from_, to_, cell / double{cells});
    if (!(onward(end) < 0)) continue;
    found.push_back(locate_crossing(onward, std::lerp(from_, to_, (cell - 1) / double{cells}), end, 0));
    sign = -sign;
  }
  return found;
}

}  // namespace fb
