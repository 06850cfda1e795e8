#pragma once

#include <array>
#include <complex>
#include <cstddef>

namespace fb {

/// Radau IIA with seven stages, which has order 13. On θ = 0 … 1, a step is the polynomial z with z(0) = 0 whose slope
/// is the rate at each node. Its values Z there are the unknowns.
struct Collocation {
  static constexpr std::size_t stages = 7;
  /// `slopes` has one real eigenvalue, which comes first, and three pairs. One of each pair does for both.
  static constexpr std::size_t modes = 4;
  using Row = std::array<double, stages>;
  using Mode = std::array<std::complex<double>, stages>;

  Row nodes{};
  std::array<Row, stages> slopes{};  ///< z′ at node i is slopes[i]·Z
  std::array<std::complex<double>, modes> eigenvalues{};
  std::array<Mode, modes> to_mode{};    ///< a mode's share of Z is to_mode[k]·Z
  std::array<Mode, modes> from_mode{};  ///< Z is the real part of Σ share·from_mode[k]

  /// Between two nodes, where the polynomial strays about the most, and the weights of Z in z and z′ there.
  double probe = 0.45;
  Row probe_value{};
  Row probe_slope{};

  /// z = θ (F₀ + (1 − θ) (F₁ + θ (F₂ + …))), where F₀ = z(1), and Fₖ = nested[k]·(Z − nodes·F₀) for the rest.
  std::array<Row, stages> nested{};
};

const Collocation& radau_collocation();

}  // namespace fb
