#include "engine/integrators/step.h"
#include "engine/integrators/flight.h"

namespace fb {

void Step::fit_cubic(std::size_t term_count, std::span<const Vec2> change, std::span<const Vec2> start_rate,
                     std::span<const Vec2> end_rate) {
  terms = term_count;
  coefficients.resize(terms * change.size());
  for (std::size_t i = 0; i < change.size(); ++i) {
    coefficient(i, 0) = change[i];
    coefficient(i, 1) = length * start_rate[i] - change[i];
    coefficient(i, 2) = 2 * change[i] - length * (start_rate[i] + end_rate[i]);
  }
}

void Step::raise_to_quintic(std::span<const Vec2> start_rate, std::span<const Vec2> end_rate) {
  const double half_square = length * length / 2;
  const double inverse_length = 1 / length;
  for (std::size_t x = 0; x < start_rate.size(); x += 2) {
    const std::size_t v = x + 1;
    coefficient(x, 3) = half_square * start_rate[v] + coefficient(x, 1) - coefficient(x, 2);
    coefficient(x, 4) = half_square * end_rate[v] + coefficient(x, 1) + 2 * coefficient(x, 2) - coefficient(x, 3);
    // The mean velocity, v₀ + F₀/2 + F₁/6 + F₂/12 + F₃/30, is the displacement over the length.
    coefficient(v, 3) = (-30 * inverse_length) * coefficient(x, 1) - 15 * coefficient(v, 0) - 5 * coefficient(v, 1) -
                        2.5 * coefficient(v, 2);
    coefficient(v, 4) = {};
  }
}

Vec2 Step::component_at(std::size_t component, double elapsed) const {
  if (elapsed == 0) return start.phase[component];
  if (flight) return flight->component_at(component, elapsed);
  const double theta = elapsed / length;
  Vec2 sum;
  for (std::size_t term = terms; term-- > 0;)
    sum = (term % 2 == 0 ? theta : 1 - theta) * (sum + coefficients[component * terms + term]);
  return start.phase[component] + sum;
}

void Step::place(const System& system, const Modes& modes, double elapsed, std::size_t node, Motion& motion) const {
  motion.time = start.time + elapsed;
  motion.position(node) = component_at(2 * node, elapsed);
  motion.velocity(node) = component_at(2 * node + 1, elapsed);
  if (system.nodes[node].path) place_on_path(system, modes, node, motion);
}

void Step::place_all(const System& system, const Modes& modes, double elapsed, Motion& motion) const {
  motion.time = start.time + elapsed;
  motion.phase.resize(start.phase.size());
  if (elapsed == length && elapsed > 0 && !flight) {
    for (std::size_t i = 0; i < start.phase.size(); ++i) motion.phase[i] = start.phase[i] + coefficients[i * terms];
    place_prescribed(system, modes, motion);
    return;
  }
  for (std::size_t node = 0; node < start.size(); ++node) place(system, modes, elapsed, node, motion);
}

std::span<const Bounce> Step::bounces_before(double elapsed) const {
  if (!flight) return {};
  return {flight->bounces.begin(), std::ranges::lower_bound(flight->bounces, elapsed, {}, &Bounce::elapsed)};
}

std::vector<double> Step::kinks_of(std::size_t node, double elapsed) const {
  std::vector<double> kinks;
  for (const Arc& arc : flight ? flight->arcs_before(node, elapsed).subspan(1) : std::span<const Arc>{})
    kinks.push_back(arc.parabola.begins);
  return kinks;
}

// The path strays from its chord by θ (1 − θ) ≤ ¼ times the sum of the later terms.
Box Step::sweep(std::size_t node) const {
  const std::span<const Vec2> own = std::span(coefficients).subspan(2 * node * terms, terms);
  Vec2 stray;
  for (const Vec2 term : own.subspan(1)) stray += Vec2{std::abs(term.x), std::abs(term.y)} / 4;
  Box box;
  box.include(start.position(node));
  box.include(start.position(node) + own[0]);
  return {box.low - stray, box.high + stray};
}

}  // namespace fb
