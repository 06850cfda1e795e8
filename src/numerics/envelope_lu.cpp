#include "numerics/envelope_lu.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include "numerics/double_double.h"

namespace fb {
namespace {

double size_of(double value) { return std::abs(value); }
double size_of(DoubleDouble value) { return std::abs(static_cast<double>(value)); }
double size_of(std::complex<double> value) { return std::abs(value.real()) + std::abs(value.imag()); }

// Four sums at once, so that no addition waits for the one before.
template <class Real>
Real long_inner_product(const Real* a, const Real* b, std::size_t count) {
  std::array<Real, 4> sums{};
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    sums[0] += a[i] * b[i];
    sums[1] += a[i + 1] * b[i + 1];
    sums[2] += a[i + 2] * b[i + 2];
    sums[3] += a[i + 3] * b[i + 3];
  }
  for (; i < count; ++i) sums[0] += a[i] * b[i];
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

// A chain's rows are this short. It gives the same bits.
template <class Real>
inline Real inner_product(const Real* a, const Real* b, std::size_t count) {
  if (count >= 4) return long_inner_product(a, b, count);
  Real sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

}  // namespace

template <class Real>
void EnvelopeLu<Real>::reset(std::span<const std::size_t> first) {
  first_.assign(first.begin(), first.end());
  starts_.resize(first.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    starts_[i] = count;
    count += i - first[i];
  }
  lower_.assign(count, 0);
  upper_.assign(count, 0);
  pivots_.assign(first.size(), 0);
}

template <class Real>
bool EnvelopeLu<Real>::factor(Symmetry symmetry, double least_pivot) {
  const auto product = [&](std::size_t row, std::size_t column, std::size_t from, std::size_t to) {
    return inner_product(lower_.data() + place(row, from), upper_.data() + place(column, from), to - from);
  };
  for (std::size_t i = 0; i < first_.size(); ++i) {
    for (std::size_t j = first_[i]; j < i; ++j) {
      const std::size_t from = std::max(first_[i], first_[j]);
      above(i, j) -= product(j, i, from, j);
      below(i, j) = (symmetry == Symmetry::Symmetric ? above(i, j) : below(i, j) - product(i, j, from, j)) * pivots_[j];
    }
    const Real pivot = pivots_[i] - product(i, i, first_[i], i);
    if (!(size_of(pivot) > least_pivot)) return false;
    pivots_[i] = Real(1) / pivot;
  }
  return true;
}

template <class Real>
void EnvelopeLu<Real>::solve(std::span<Real> in_and_out) const {
  Real* x = in_and_out.data();
  for (std::size_t i = 0; i < in_and_out.size(); ++i)
    x[i] -= inner_product(lower_.data() + starts_[i], x + first_[i], i - first_[i]);
  for (std::size_t i = in_and_out.size(); i-- > 0;) {
    const Real value = x[i] = x[i] * pivots_[i];
    const Real* column = upper_.data() + starts_[i];
    for (std::size_t j = first_[i]; j < i; ++j) x[j] -= value * *column++;
  }
}

template class EnvelopeLu<double>;
template class EnvelopeLu<DoubleDouble>;
template class EnvelopeLu<std::complex<double>>;

}  // namespace fb
