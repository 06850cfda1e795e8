#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/core/events.h"
#include "engine/integrators/margin_trends.h"

namespace fb {

struct Flight;

/// An event inside a step.
struct Bounce {
  double elapsed = 0;
  Event event;
  bool is_in_a_knot = false;
};

/// One step as a polynomial in θ = elapsed / length, for each component of the phase:
///   y = y₀ + θ (F₀ + (1 − θ) (F₁ + θ (F₂ + (1 − θ) (F₃ + …)))).
/// F₀ is the whole change; with F₁ and F₂ this is the cubic that also has the right slopes at both ends.
struct Step {
  Motion start;
  double length = 0;
  std::size_t terms = 0;
  std::vector<Vec2> coefficients;
  std::shared_ptr<const Flight> flight;  ///< if there is one, it stands in for the polynomial
  std::vector<MarginTrend> trends;       ///< empty if the method that took it gives none

  /// Sets F₀, F₁ and F₂, and leaves room for the rest.
  void fit_cubic(std::size_t term_count, std::span<const Vec2> change, std::span<const Vec2> start_rate,
                 std::span<const Vec2> end_rate);
  /// With five terms: makes each position a quintic with the right accelerations, and each velocity its derivative.
  void raise_to_quintic(std::span<const Vec2> start_rate, std::span<const Vec2> end_rate);

  [[nodiscard]] Vec2& coefficient(std::size_t component, std::size_t term) {
    return coefficients[component * terms + term];
  }
  [[nodiscard]] Vec2 coefficient(std::size_t component, std::size_t term) const {
    return coefficients[component * terms + term];
  }
  [[nodiscard]] Vec2 component_at(std::size_t component, double elapsed) const;

  /// Sets the time and one node, or all, of `motion`, which must have the right size for one.
  void place(const System& system, const Modes& modes, double elapsed, std::size_t node, Motion& motion) const;
  void place_all(const System& system, const Modes& modes, double elapsed, Motion& motion) const;

  /// The events of its flight before `elapsed`.
  [[nodiscard]] std::span<const Bounce> bounces_before(double elapsed) const;
  /// When one node's motion goes over from one formula to another before `elapsed`.
  [[nodiscard]] std::vector<double> kinks_of(std::size_t node, double elapsed) const;
  /// A box that holds a node's centre throughout.
  [[nodiscard]] Box sweep(std::size_t node) const;
};

}  // namespace fb
