#include "analysis/least_squares.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <unsupported/Eigen/LevenbergMarquardt>
#include "numerics/tolerances.h"

namespace fb {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

VectorXd as_column(const std::vector<double>& values) {
  return Eigen::Map<const VectorXd>(values.data(), static_cast<Index>(values.size()));
}

// The minimiser knows no bounds, so it moves angles, with share = (1 + sin angle) / 2.
Shares shares_of(const VectorXd& angles) {
  Shares shares(angles.size());
  for (Index index = 0; index < angles.size(); ++index) shares[index] = (1 + std::sin(angles[index])) / 2;
  return shares;
}

class BoundedProblem : public Eigen::DenseFunctor<double> {
 public:
  BoundedProblem(const ResidualFunction& residuals, const VectorXd& start)
      : BoundedProblem(residuals, start, as_column(residuals(shares_of(start)))) {}

  int operator()(const VectorXd& angles, VectorXd& values) {
    if (angles != last_angles_) last_values_ = as_column(residuals_(shares_of(angles)));
    last_angles_ = angles;
    values = last_values_;
    return 0;
  }

  int df(const VectorXd& angles, MatrixXd& jacobian) {
    VectorXd here;
    (*this)(angles, here);
    for (Index index = 0; index < angles.size(); ++index) {
      Shares moved = shares_of(angles);
      const double step = moved[index] < 0.5 ? tolerance::slope_step : -tolerance::slope_step;
      moved[index] += step;
      jacobian.col(index) = (as_column(residuals_(moved)) - here) * (std::cos(angles[index]) / 2 / step);
    }
    return 0;
  }

 private:
  BoundedProblem(const ResidualFunction& residuals, const VectorXd& start, VectorXd values)
      : DenseFunctor(static_cast<int>(start.size()), static_cast<int>(values.size())),
        residuals_(residuals),
        last_angles_(start),
        last_values_(std::move(values)) {}

  const ResidualFunction& residuals_;
  VectorXd last_angles_;
  VectorXd last_values_;
};

}  // namespace

LocalMinimum descend(const ResidualFunction& residuals, const Shares& start, int most_steps, double gain) {
  // Off the bounds, where the slope by an angle vanishes. The whole turn gives the relative tolerances a scale.
  VectorXd angles = as_column(start).unaryExpr([](double share) {
    return 2 * std::numbers::pi +
           std::asin(2 * std::clamp(share, tolerance::slope_step, 1 - tolerance::slope_step) - 1);
  });
  BoundedProblem problem(residuals, angles);
  Eigen::LevenbergMarquardt<BoundedProblem> minimiser(problem);
  // Measured in ranges, a step does not throw a number far on which the data say little.
  minimiser.setExternalScaling(true);
  minimiser.diag() = VectorXd::Ones(angles.size());
  minimiser.setFactor(0.5 / angles.norm());
  minimiser.setFtol(gain);
  minimiser.setXtol(tolerance::least_move * gain);
  minimiser.setMaxfev(3 * most_steps);
  minimiser.minimizeInit(angles);
  for (int step = 0; step < most_steps; ++step) {
    if (minimiser.minimizeOneStep(angles) != Eigen::LevenbergMarquardtSpace::Running) break;
  }
  return {shares_of(angles), minimiser.fvec().squaredNorm()};
}

Shares standard_errors_at(const ResidualFunction& residuals, const LocalMinimum& minimum, double negligible) {
  const auto count = static_cast<Index>(minimum.point.size());
  MatrixXd jacobian;
  VectorXd sizes(count);
  for (Index index = 0; index < count; ++index) {
    Shares below = minimum.point;
    Shares above = minimum.point;
    below[index] = std::max(below[index] - tolerance::central_slope_step, 0.0);
    above[index] = std::min(above[index] + tolerance::central_slope_step, 1.0);
    const VectorXd slope = (as_column(residuals(above)) - as_column(residuals(below))) / (above[index] - below[index]);
    if (index == 0) jacobian.resize(slope.size(), count);
    sizes[index] = slope.norm();
    jacobian.col(index) = slope * (sizes[index] > negligible ? 1 / sizes[index] : 0);
  }
  // With columns of unit length, a little damping leaves sound variances alone and makes the others huge.
  constexpr double damping = tolerance::normal_damping;
  const MatrixXd normal = jacobian.transpose() * jacobian + damping * MatrixXd::Identity(count, count);
  const MatrixXd inverse = normal.colPivHouseholderQr().inverse();
  const double variance = minimum.cost / static_cast<double>(jacobian.rows() - count);
  Shares errors(count);
  for (Index index = 0; index < count; ++index) {
    const double inflation = inverse(index, index);
    const bool determined = inflation > 0 && inflation < tolerance::undetermined / damping;
    errors[index] =
        determined ? std::sqrt(variance * inflation) / sizes[index] : std::numeric_limits<double>::infinity();
  }
  return errors;
}

}  // namespace fb
