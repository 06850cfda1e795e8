#include "elements/forces/radial_potential.h"

#include <algorithm>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "numerics/tolerances.h"

namespace fb {
namespace {

// The marks lie 3% apart near the start, and reach 1e32 times further and nearer.
constexpr int last_mark = 160;
constexpr double marks_to_a_factor_e = 32;

// The neighbouring distances between which `holds` stops being true.
template <class Test>
std::pair<double, double> edge_between(double inside, double outside, const Test& holds) {
  for (int round = 0; round < cap::root_iterations; ++round) {
    const double middle = std::midpoint(inside, outside);
    if (middle == inside || middle == outside) break;
    (holds(middle) ? inside : outside) = middle;
  }
  return {inside, outside};
}

}  // namespace

RadialPotential::RadialPotential(const Expression& repulsion, std::vector<double> variables)
    : repulsion_(repulsion, variables.size()),
      start_(variables.front() > 0 ? variables.front() : 1),
      variables_(std::move(variables)) {}

double RadialPotential::at(double distance) const {
  if (!zero_level_) zero_level_ = work_to_zero_level();
  return *zero_level_ - work_to(distance);
}

double RadialPotential::mark(int index) const { return start_ * std::exp(std::sinh(index / marks_to_a_factor_e)); }

std::vector<double> RadialPotential::modes_at(double distance) const {
  std::vector<double> modes(repulsion_.switch_count());
  variables_.front() = distance;
  repulsion_.choose_modes(variables_, modes);
  return modes;
}

double RadialPotential::force(double distance) const { return repulsion_.value(variables_, modes_at(distance)); }

// Piece by piece between the jumps and kinks of the force.
RadialPotential::Work RadialPotential::work_between(double from, double to) const {
  using Quadrature = boost::math::quadrature::gauss_kronrod<double, 15>;
  constexpr unsigned most_halvings = 9;
  constexpr int most_pieces = 32;
  Work work;
  for (int piece = 1; from != to; ++piece) {
    const std::vector<double> modes = modes_at(from);
    const auto is_on_the_branch = [&](double distance) { return modes_at(distance) == modes; };
    const bool is_last = piece == most_pieces || is_on_the_branch(to);
    const double end = is_last ? to : edge_between(from, to, is_on_the_branch).second;
    const double half = (end - from) / 2;
    const auto integrand = [&](double x) { return force(from + half * (x + 1)); };
    double error = 0;
    double gross = 0;
    work.value += half * Quadrature::integrate(integrand, -1.0, 1.0, most_halvings, tolerance::potential_quadrature,
                                               &error, &gross);
    work.error += std::abs(half) * error;
    work.gross += std::abs(half) * gross;
    from = end;
  }
  return work;
}

// NaN beyond a pole.
double RadialPotential::work_to_mark(int index) const {
  const int way = index < 0 ? -1 : 1;
  std::vector<double>& known = work_to_marks_.at(index < 0 ? 1 : 0);
  for (auto next = static_cast<int>(known.size()); next <= std::abs(index); ++next) {
    const double so_far = known.back();
    if (std::isnan(so_far)) return so_far;
    const Work work = work_between(mark(way * (next - 1)), mark(way * next));
    const bool is_sound = work.error <= tolerance::pole_in_a_potential * (work.gross + std::abs(so_far));
    known.push_back(is_sound ? so_far + work.value : std::numeric_limits<double>::quiet_NaN());
  }
  return known[std::abs(index)];
}

double RadialPotential::work_to(double distance) const {
  const double place = marks_to_a_factor_e * std::asinh(std::log(distance / start_));
  if (std::isnan(place)) return place;
  int index = static_cast<int>(std::clamp<double>(place, -last_mark, last_mark));
  // A body does not pass a true pole, so where it has got to, a rough sum is better than none.
  while (std::isnan(work_to_mark(index))) index -= index < 0 ? -1 : 1;
  return work_to_mark(index) + work_between(mark(index), distance).value;
}

bool RadialPotential::fades_toward(int last) const {
  const auto size_at = [&](int index) { return std::abs(force(mark(index)) * mark(index)); };
  double largest = 0;
  for (int index = 0; index != last; index += last < 0 ? -1 : 1) largest = std::max(largest, size_at(index));
  return std::isfinite(largest) && size_at(last) <= tolerance::vanishing_work * largest &&
         std::isfinite(work_to_mark(last));
}

std::optional<double> RadialPotential::nearest_balance() const {
  const double at_start = force(start_);
  if (at_start == 0) return start_;
  const auto keeps_its_sign = [&](double distance) { return force(distance) / at_start > 0; };
  for (int away = 1; away <= last_mark; ++away) {
    for (const int way : {-1, 1}) {
      const double inner = mark(way * (away - 1));
      const double outer = mark(way * away);
      if (!keeps_its_sign(inner) || keeps_its_sign(outer) || std::isnan(work_to_mark(way * away))) continue;
      return edge_between(inner, outer, keeps_its_sign).second;
    }
  }
  return std::nullopt;
}

double RadialPotential::work_to_zero_level() const {
  if (fades_toward(last_mark)) return work_to_mark(last_mark);
  if (const std::optional<double> balance = nearest_balance()) return work_to(*balance);
  if (fades_toward(-last_mark)) return work_to_mark(-last_mark);
  const Work to_one = work_between(start_, 1);
  return to_one.error <= tolerance::pole_in_a_potential * to_one.gross ? work_to(1) : 0;
}

}  // namespace fb
