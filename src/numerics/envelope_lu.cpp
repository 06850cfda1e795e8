#include "numerics/envelope_lu.h"

#include <algorithm>

namespace fb {
namespace {

// The real and imaginary parts of b are kept apart until the end, so that each product takes two instructions.
std::complex<double> inner_product(const std::complex<double>* a, const std::complex<double>* b, std::size_t count) {
  std::complex<double> by_real;
  std::complex<double> by_imaginary;
  for (std::size_t i = 0; i < count; ++i) {
    by_real += a[i] * b[i].real();
    by_imaginary += a[i] * b[i].imag();
  }
  return {by_real.real() - by_imaginary.imag(), by_real.imag() + by_imaginary.real()};
}

}  // namespace

void EnvelopeLu::reset(std::span<const std::size_t> first) {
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

bool EnvelopeLu::factor() {
  const auto product = [&](std::size_t row, std::size_t column, std::size_t from, std::size_t to) {
    return inner_product(lower_.data() + place(row, from), upper_.data() + place(column, from), to - from);
  };
  for (std::size_t i = 0; i < first_.size(); ++i) {
    for (std::size_t j = first_[i]; j < i; ++j) {
      const std::size_t from = std::max(first_[i], first_[j]);
      upper_[place(i, j)] -= product(j, i, from, j);
      lower_[place(i, j)] = (lower_[place(i, j)] - product(i, j, from, j)) * pivots_[j];
    }
    const Complex pivot = pivots_[i] - product(i, i, first_[i], i);
    if (!(std::norm(pivot) > 0)) return false;
    pivots_[i] = std::conj(pivot) / std::norm(pivot);
  }
  return true;
}

void EnvelopeLu::solve(std::span<Complex> in_and_out) const {
  Complex* x = in_and_out.data();
  for (std::size_t i = 0; i < in_and_out.size(); ++i)
    x[i] -= inner_product(lower_.data() + starts_[i], x + first_[i], i - first_[i]);
  for (std::size_t i = in_and_out.size(); i-- > 0;) {
    const Complex value = x[i] = x[i] * pivots_[i];
    const Complex turned(-value.imag(), value.real());
    const Complex* column = upper_.data() + starts_[i];
    for (std::size_t j = first_[i]; j < i; ++j, ++column) x[j] -= value * column->real() + turned * column->imag();
  }
}

}  // namespace fb
