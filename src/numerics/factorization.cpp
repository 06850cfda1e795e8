#include "numerics/factorization.h"

#include <Eigen/LU>
#include <algorithm>

namespace fb {
namespace {

constexpr int most_dense_rows = 8;

Eigen::Map<Eigen::VectorXd> as_vector(double* data, std::size_t size) {
  return {data, static_cast<Eigen::Index>(size)};
}
Eigen::Map<const Eigen::VectorXd> as_vector(const double* data, std::size_t size) {
  return {data, static_cast<Eigen::Index>(size)};
}

class DenseLu : public Factorization {
 public:
  explicit DenseLu(Eigen::Index size) : matrix_(size, size), lu_(size) {}

  std::span<double> values() override { return {matrix_.data(), static_cast<std::size_t>(matrix_.size())}; }
  [[nodiscard]] std::size_t slot(std::size_t row, std::size_t column) const override {
    return column * static_cast<std::size_t>(matrix_.rows()) + row;
  }
  bool factor(double least_pivot) override {
    return (lu_.compute(matrix_).matrixLU().diagonal().array().abs() > least_pivot).all();
  }
  void solve(std::span<double> in_and_out) const override {
    auto result = as_vector(in_and_out.data(), in_and_out.size());
    const Eigen::Matrix<double, Eigen::Dynamic, 1, 0, most_dense_rows, 1> right_side = result;
    result = lu_.solve(right_side);
  }

 private:
  using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, most_dense_rows, most_dense_rows>;
  Matrix matrix_;
  Eigen::PartialPivLU<Matrix> lu_;
};

/// Doolittle's method inside the envelope, without pivoting: a chain costs time in proportion to its length.
/// Eigen's sparse Cholesky cannot take sliding friction, which makes the matrix unsymmetric.
class EnvelopeLu : public Factorization {
 public:
  explicit EnvelopeLu(const std::vector<std::size_t>& first) : first_(first) {
    for (std::size_t i = 0; i < first.size(); ++i) {
      starts_.push_back(half_);
      half_ += i - first[i];
    }
    values_.resize(2 * half_ + first.size());
  }

  std::span<double> values() override { return values_; }

  // The rows of L, then the columns of U, then the diagonal.
  [[nodiscard]] std::size_t slot(std::size_t row, std::size_t column) const override {
    if (row == column) return 2 * half_ + row;
    return row > column ? place(row, column) : half_ + place(column, row);
  }

  bool factor(double least_pivot) override {
    double* lower = values_.data();
    double* upper = lower + half_;
    double* inverse_pivot = upper + half_;
    const auto product = [&](std::size_t row, std::size_t column, std::size_t from, std::size_t to) {
      return as_vector(lower + place(row, from), to - from).dot(as_vector(upper + place(column, from), to - from));
    };
    for (std::size_t i = 0; i < first_.size(); ++i) {
      for (std::size_t j = first_[i]; j < i; ++j) {
        const std::size_t from = std::max(first_[i], first_[j]);
        upper[place(i, j)] -= product(j, i, from, j);
        lower[place(i, j)] = (lower[place(i, j)] - product(i, j, from, j)) * inverse_pivot[j];
      }
      const double pivot = inverse_pivot[i] - product(i, i, first_[i], i);
      if (!(std::abs(pivot) > least_pivot)) return false;
      inverse_pivot[i] = 1 / pivot;
    }
    return true;
  }

  void solve(std::span<double> x) const override {
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] -= as_vector(values_.data() + starts_[i], i - first_[i]).dot(as_vector(&x[first_[i]], i - first_[i]));
    }
    for (std::size_t i = x.size(); i-- > 0;) {
      x[i] *= values_[2 * half_ + i];
      as_vector(&x[first_[i]], i - first_[i]) -= x[i] * as_vector(values_.data() + half_ + starts_[i], i - first_[i]);
    }
  }

 private:
  [[nodiscard]] std::size_t place(std::size_t line, std::size_t index) const {
    return starts_[line] + index - first_[line];
  }

  std::vector<std::size_t> first_;
  std::vector<std::size_t> starts_;
  std::size_t half_ = 0;
  std::vector<double> values_;
};

}  // namespace

std::unique_ptr<Factorization> Factorization::create(const std::vector<std::size_t>& first) {
  // One row has nothing to pivot with.
  if (first.size() > 1 && first.size() <= most_dense_rows)
    return std::make_unique<DenseLu>(static_cast<Eigen::Index>(first.size()));
  return std::make_unique<EnvelopeLu>(first);
}

}  // namespace fb
