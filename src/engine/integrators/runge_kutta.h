#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/integrators/integrator.h"
#include "engine/integrators/tableaux.h"

namespace fb {

/// The stages of one Runge–Kutta step.
class RungeKutta {
 public:
  explicit RungeKutta(const Tableau& tableau);

  [[nodiscard]] const Tableau& tableau() const { return tableau_; }
  [[nodiscard]] std::span<const Vec2> start_rate() const { return std::span(rates_).first(stage_.phase.size()); }
  [[nodiscard]] const std::vector<Vec2>& change() const { return change_; }
  /// Where the last stage was evaluated.
  [[nodiscard]] const Motion& stage() const { return stage_; }

  /// Evaluates the first stage, unless the last step ended with it. Throws RunFailure if it is not finite.
  void begin(Dynamics& dynamics, const Motion& start);
  /// Finds the change over `step.length`. False if a stage is not finite.
  bool attempt(Dynamics& dynamics, const Step& step);
  /// After a good attempt, the estimates of its error in one node's position and velocity, over the step's length.
  [[nodiscard]] std::array<Vec2, 2> error(std::size_t node) const { return weigh(error_, node); }
  [[nodiscard]] std::array<Vec2, 2> coarse_error(std::size_t node) const { return weigh(coarse_error_, node); }
  /// Kahan's summation: adds to the change what rounding has left out of earlier ones, and notes what it will of this.
  void carry_rounding(const Motion& start, std::vector<Vec2>& carry);
  /// Fits the step's polynomial after a good attempt. False if a stage is not finite.
  bool finish(Dynamics& dynamics, Step& step);
  /// After a good attempt, the step's length × the fastest rate in the motion. The result and the stage before it must
  /// be at one time.
  double stiffness(Dynamics& dynamics, const Step& step);

 private:
  struct Term {
    std::size_t stage = 0;
    double weight = 0;
  };
  /// The weights that are not zero.
  using Sum = std::vector<Term>;
  static Sum sum_of(const std::vector<double>& weights);

  /// Σ weight · stage, for one node's position and velocity.
  [[nodiscard]] std::array<Vec2, 2> weigh(const Sum& sum, std::size_t node) const {
    std::array<Vec2, 2> total{};
    for (const Term& term : sum) {
      const Vec2* rate = &rates_[term.stage * stage_.phase.size() + 2 * node];
      total[0] += term.weight * rate[0];
      total[1] += term.weight * rate[1];
    }
    return total;
  }
  [[nodiscard]] std::span<Vec2> rate_at(std::size_t stage) {
    return std::span(rates_).subspan(stage * stage_.phase.size(), stage_.phase.size());
  }
  bool evaluate(Dynamics& dynamics, const Step& step, std::size_t from, std::size_t to);

  const Tableau& tableau_;
  std::vector<Sum> stages_;
  std::vector<Sum> dense_;
  Sum error_;
  Sum coarse_error_;
  std::vector<Vec2> rates_;  ///< one phase's worth for each stage
  std::vector<Vec2> change_;
  Motion stage_;
  std::optional<std::size_t> finished_in_;  ///< the revision of the dynamics, while the last stage is a step's end
};

}  // namespace fb
