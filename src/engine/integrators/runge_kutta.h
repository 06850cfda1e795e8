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
  explicit RungeKutta(const Tableau& tableau) : tableau_(tableau) {}

  [[nodiscard]] const Tableau& tableau() const { return tableau_; }
  [[nodiscard]] std::span<const Vec2> start_rate() const { return std::span(rates_).first(stage_.phase.size()); }
  [[nodiscard]] const std::vector<Vec2>& change() const { return change_; }
  /// Where the last stage was evaluated.
  [[nodiscard]] const Motion& stage() const { return stage_; }

  /// Evaluates the first stage, unless the last step ended with it. Throws RunFailure if it is not finite.
  void begin(Dynamics& dynamics, const Motion& start);
  /// After that, has the stages of this step sampled too, and its trends found.
  void sample_into(MarginSamples& margins, Dynamics& dynamics, const Scales& scales);
  /// Finds the change over `step.length`. False if a stage is not finite.
  bool attempt(Dynamics& dynamics, const Step& step);
  /// After a good attempt, works out the two estimates of its error.
  void estimate_errors();
  /// Those in one node's position and velocity, over the step's length.
  [[nodiscard]] std::array<Vec2, 2> error(std::size_t node) const { return {errors_[2 * node], errors_[2 * node + 1]}; }
  [[nodiscard]] std::array<Vec2, 2> coarse_error(std::size_t node) const {
    return {coarse_errors_[2 * node], coarse_errors_[2 * node + 1]};
  }
  /// Kahan's summation: adds to the change what rounding has left out of earlier ones, and notes what it will of this.
  void carry_rounding(const Motion& start, std::vector<Vec2>& carry);
  /// Fits the step's polynomial after a good attempt. False if a stage is not finite.
  bool finish(Dynamics& dynamics, Step& step);
  /// After a good attempt, the step's length × the fastest rate in the motion. The result and the stage before it must
  /// be at one time.
  double stiffness(Dynamics& dynamics, const Step& step);

 private:
  void weigh(const StageSum& sum, const Vec2* base, double factor, std::span<Vec2> result) const {
    sum(rates_.data(), base, factor, result);
  }

  [[nodiscard]] std::span<Vec2> rate_at(std::size_t stage) {
    return std::span(rates_).subspan(stage * stage_.phase.size(), stage_.phase.size());
  }
  bool evaluate(Dynamics& dynamics, const Step& step, std::size_t from, std::size_t to);

  const Tableau& tableau_;
  std::vector<Vec2> rates_;  ///< one phase's worth for each stage
  std::vector<Vec2> change_;
  std::vector<Vec2> errors_;
  std::vector<Vec2> coarse_errors_;
  Motion stage_;
  MarginSamples* margins_ = nullptr;
  std::optional<std::size_t> finished_in_;  ///< the revision of the dynamics, while the last stage is a step's end
};

}  // namespace fb
