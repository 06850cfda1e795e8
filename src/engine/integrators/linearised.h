#pragma once

#include <complex>
#include <memory>

#include "engine/dynamics/dynamics.h"
#include "engine/integrators/sparsity.h"
#include "numerics/envelope_lu.h"

namespace fb {

/// The accelerations near one motion, Δa = K Δx + D Δv, by finite differences. So they take in constraints, contacts
/// and users' formulas alike.
struct Linearised {
  struct Entry {
    std::size_t row = 0;
    std::size_t column = 0;
    double by_position = 0;
    double by_velocity = 0;
  };

  Linearised(Dynamics& dynamics, std::shared_ptr<const Sparsity> pattern, const Scales& scales, const Motion& motion);

  /// By node: how far the rounding of positions may throw its velocity, in a step that follows rates up to `rate`. What
  /// the time drives is also out by its speed × the last bit of `clock`.
  void find_noise(const Scales& scales, const Motion& motion, double rate, double clock,
                  std::vector<double>& noise) const;

  std::shared_ptr<const Sparsity> sparsity;
  std::vector<Entry> entries;  ///< those that are not zero
  double fastest_rate = 0;     ///< a bound on the eigenvalues of the motion
};

/// A complex number for each component of the phase.
struct ComplexPhase {
  std::vector<Vec2> real;
  std::vector<Vec2> imaginary;
};

/// Solves (σ − ∂rate/∂phase) Δ = r. With Δx = (rₓ + Δv) / σ that is (σ − D − K/σ) Δv = rᵥ + K rₓ / σ, of half the size.
class ShiftedSolver {
 public:
  /// False if the matrix is singular.
  bool factor(const std::shared_ptr<const Linearised>& linearised, std::complex<double> shift);
  void solve(ComplexPhase& in_and_out);

 private:
  std::shared_ptr<const Linearised> linearised_;
  std::complex<double> shift_;
  bool is_regular_ = false;
  EnvelopeLu matrix_;
  std::vector<std::complex<double>> positions_;
  std::vector<std::complex<double>> velocities_;
};

}  // namespace fb
