#pragma once

#include <vector>

#include "engine/integrators/integrator.h"
#include "engine/integrators/tableaux.h"

namespace fb {

bool all_finite(std::span<const Vec2> values);

/// The stages of one Runge–Kutta step.
class RungeKutta {
 public:
  explicit RungeKutta(const Tableau& tableau) : tableau_(tableau), rates_(tableau.nodes.size()) {}

  [[nodiscard]] const Tableau& tableau() const { return tableau_; }
  [[nodiscard]] const std::vector<Vec2>& start_rate() const { return rates_.front(); }
  [[nodiscard]] const std::vector<Vec2>& change() const { return change_; }
  /// Where the last stage was evaluated.
  [[nodiscard]] const Motion& stage() const { return stage_; }

  /// Evaluates the first stage. Throws RunFailure if it is not finite.
  void begin(Dynamics& dynamics, const Motion& start);
  /// Finds the change over `step.length`. False if a stage is not finite.
  bool attempt(Dynamics& dynamics, const Step& step);
  /// Fits the step's polynomial after a good attempt. False if a stage is not finite.
  bool finish(Dynamics& dynamics, Step& step);
  /// length · Σ weights[j] · stage[j].
  void weigh(const std::vector<double>& weights, double length, std::vector<Vec2>& sum) const;

 private:
  bool evaluate(Dynamics& dynamics, const Step& step, std::size_t from, std::size_t to);

  const Tableau& tableau_;
  std::vector<std::vector<Vec2>> rates_;
  std::vector<Vec2> change_;
  std::vector<Vec2> sum_;
  Motion stage_;
};

std::unique_ptr<Integrator> adaptive_integrator(const Tableau& tableau, double tolerance);

}  // namespace fb
