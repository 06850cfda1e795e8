#include "numerics/collocation.h"

#include <Eigen/LU>
#include <boost/math/special_functions/legendre.hpp>
#include <vector>

#include "numerics/roots.h"

namespace fb {
namespace {

constexpr int stage_count = Collocation::stages;
using Square = Eigen::Matrix<double, stage_count, stage_count>;
using Complex = std::complex<double>;

// The zeros of P₇ − P₆, of which the last is 1.
Collocation::Row radau_nodes() {
  const Signal radau = [](double theta) {
    return boost::math::legendre_p(stage_count, 2 * theta - 1) -
           boost::math::legendre_p(stage_count - 1, 2 * theta - 1);
  };
  Collocation::Row nodes{};
  double from = 0;
  for (double& node : nodes) {
    const double sign = radau(from) > 0 ? 1 : -1;
    from = node = first_below([&](double theta) { return sign * radau(theta); }, from, 0.99, 0).value_or(1);
    from += 0.01;
  }
  return nodes;
}

// Lagrange's polynomial through 0 and the nodes that is 1 at node j, and its slope.
std::pair<double, double> lagrange(const Collocation::Row& nodes, std::size_t j, long double theta) {
  long double value = theta / nodes.at(j);
  long double slope = 1.0L / nodes.at(j);
  for (const long double other : nodes) {
    if (other == nodes.at(j)) continue;
    slope = (slope * (theta - other) + value) / (nodes.at(j) - other);
    value *= (theta - other) / (nodes.at(j) - other);
  }
  return {static_cast<double>(value), static_cast<double>(slope)};
}

// With ω = Π (θ − node), the polynomial p = Σ ω⁽ᵏ⁾ / λᵏ has p′ = λ p at the nodes. So it is an eigenvector if p(0) = 0.
Complex eigenfunction(const Collocation::Row& nodes, Complex eigenvalue, double theta) {
  std::vector<double> taylor{1};
  for (const double node : nodes) {
    taylor.insert(taylor.begin(), 0);
    for (std::size_t k = 0; k + 1 < taylor.size(); ++k) taylor[k] += (theta - node) * taylor[k + 1];
  }
  Complex sum;
  for (std::size_t k = taylor.size(); k-- > 0;) sum = taylor[k] + static_cast<double>(k + 1) * sum / eigenvalue;
  return sum;
}

void find_modes(Collocation& method) {
  method.eigenvalues = {{{8.9, 0}, {8.5, 3.3}, {7.1, 6.6}, {4.4, 10.2}}};
  Square vectors;
  for (std::size_t k = 0; k < Collocation::modes; ++k) {
    Complex& eigenvalue = method.eigenvalues.at(k);
    for (int round = 0; round < 8; ++round) {
      constexpr double nudge = 1e-6;
      const Complex miss = eigenfunction(method.nodes, eigenvalue, 0);
      eigenvalue -= nudge * miss / (eigenfunction(method.nodes, eigenvalue + nudge, 0) - miss);
    }
    for (int i = 0; i < stage_count; ++i) {
      const Complex entry = method.from_mode.at(k).at(i) = eigenfunction(method.nodes, eigenvalue, method.nodes.at(i));
      vectors(i, 2 * static_cast<int>(k)) = entry.real();
      if (k > 0) vectors(i, 2 * static_cast<int>(k) - 1) = -entry.imag();
    }
  }
  const Square inverse = vectors.inverse();
  for (int k = 0; k < static_cast<int>(Collocation::modes); ++k) {
    for (int i = 0; i < stage_count; ++i)
      method.to_mode.at(k).at(i) = {inverse(2 * k, i), k > 0 ? inverse(2 * k - 1, i) : 0};
  }
}

void find_nested_form(Collocation& method) {
  Square basis;
  for (int i = 0; i < stage_count; ++i) {
    const double theta = method.nodes.at(i);
    for (int k = 0; k < stage_count; ++k)
      basis(i, k) = (k > 0 ? basis(i, k - 1) : 1) * (k % 2 == 0 ? theta : 1 - theta);
  }
  const Square inverse = basis.inverse();
  for (int k = 0; k < stage_count; ++k) {
    for (int i = 0; i < stage_count; ++i) method.nested.at(k).at(i) = inverse(k, i);
  }
}

Collocation make_radau() {
  Collocation method{radau_nodes()};
  for (std::size_t j = 0; j < Collocation::stages; ++j) {
    for (std::size_t i = 0; i < Collocation::stages; ++i)
      method.slopes.at(i).at(j) = lagrange(method.nodes, j, method.nodes.at(i)).second;
    std::tie(method.probe_value.at(j), method.probe_slope.at(j)) = lagrange(method.nodes, j, method.probe);
  }
  find_modes(method);
  find_nested_form(method);
  return method;
}

}  // namespace

const Collocation& radau_collocation() {
  static const Collocation method = make_radau();
  return method;
}

}  // namespace fb
