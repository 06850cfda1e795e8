#pragma once

#include <array>
#include <optional>
#include <vector>

#include "formula/switched_formula.h"

namespace fb {

/// The potential energy of a repulsion that depends on distance alone, by quadrature. It is zero infinitely far away if
/// the work to get there is finite; else where the force vanishes; else at distance 0; else at distance 1.
/// One thread at a time may use it.
class RadialPotential {
 public:
  /// `repulsion` has the distance in slot 0, and `variables` are the values of all its slots at the start.
  RadialPotential(const Expression& repulsion, std::vector<double> variables);

  [[nodiscard]] double at(double distance) const;

 private:
  /// Distances from the start outward (index > 0) and inward, at ratios that grow.
  [[nodiscard]] double mark(int index) const;
  [[nodiscard]] std::vector<double> modes_at(double distance) const;
  [[nodiscard]] double force(double distance) const;

  struct Work {
    double value = 0;
    double error = 0;
    double gross = 0;
  };
  [[nodiscard]] Work work_between(double from, double to) const;
  [[nodiscard]] double work_to_mark(int index) const;
  [[nodiscard]] double work_to(double distance) const;

  [[nodiscard]] bool fades_toward(int last) const;
  [[nodiscard]] std::optional<double> nearest_balance() const;
  [[nodiscard]] double work_to_zero_level() const;

  SwitchedFormula repulsion_;
  double start_;
  mutable std::vector<double> variables_;
  mutable std::array<std::vector<double>, 2> work_to_marks_{{{0}, {0}}};  ///< outward and inward, as far as needed
  mutable std::optional<double> zero_level_;
};

}  // namespace fb
