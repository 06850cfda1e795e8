#pragma once

#include <optional>
#include <vector>

#include "engine/observe/run_state.h"

namespace fb {

/// One instant of a run, from which every quantity is read. Forces and integrals are worked out when first asked for.
class Observation {
 public:
  /// `motion` is at `elapsed` into `step`, which began at `state` and whose modes `dynamics` has adopted.
  Observation(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed, Motion motion);
  /// Only those nodes are placed that are asked for, so that watching one body of a crowd costs no more than one alone.
  Observation(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed);

  [[nodiscard]] const System& system() const { return dynamics_->system(); }
  [[nodiscard]] const Motion& motion() const;
  [[nodiscard]] double time() const { return motion_.time; }
  [[nodiscard]] Vec2 position(std::size_t node) const { return component(2 * node); }
  [[nodiscard]] Vec2 velocity(std::size_t node) const { return component(2 * node + 1); }

  [[nodiscard]] const RunState& state() const { return *state_; }
  [[nodiscard]] const Step& step() const { return *step_; }
  [[nodiscard]] double elapsed() const { return elapsed_; }
  [[nodiscard]] Dynamics& dynamics() const { return *dynamics_; }
  /// Before anything is read: moves every body by about the integrator's error, or back onto what it touches.
  void shake() { is_shaken_ = true; }
  void remove_drift();
  /// Another instant of the same step.
  [[nodiscard]] Observation at(double elapsed) const;
  [[nodiscard]] Vec2 origin_of(std::size_t body) const {
    return (state_->origin ? *state_->origin : system().start).position(body);
  }

  /// Where its step ends, if that is worked out: what a moment leads to is known there. Else null.
  [[nodiscard]] const RunState* ahead() const { return ahead_; }
  void look_ahead_to(const RunState& state) { ahead_ = &state; }
  /// Those of its system, unless actions of the same instant have changed them.
  [[nodiscard]] const ParameterValues& parameters() const { return *parameters_; }
  void read_parameters_from(const ParameterValues& parameters) { parameters_ = &parameters; }

  Vec2 acceleration(std::size_t body);
  double angular_acceleration(std::size_t body);
  /// By body, then by label, one for each. Work is not filled in.
  std::span<const ForceOnBody> forces();
  std::span<const ForceOnBody> forces_on(std::size_t body);
  /// With the impulses and the heat.
  const Integrals& work();
  [[nodiscard]] double path(std::size_t body) const;
  [[nodiscard]] double link_angle(std::size_t chord) const;

  /// Nothing for a force that is not drawn between points.
  [[nodiscard]] std::optional<LinkState> force_link(std::size_t force) const;
  [[nodiscard]] double force_potential(std::size_t force) const;
  /// By its place among the quantities that the constraint lists.
  double constraint_quantity(std::size_t constraint, std::size_t quantity);

  [[nodiscard]] double potential_energy() const;
  /// The largest error of any constraint or contact, or of those with one track.
  [[nodiscard]] double drift(std::optional<std::size_t> track = std::nullopt) const;
  [[nodiscard]] std::size_t impacts() const;
  [[nodiscard]] double impact_loss() const;

  Snapshot snapshot(WorkDone work_done);

 private:
  [[nodiscard]] Vec2 component(std::size_t index) const;
  [[nodiscard]] Vec2 shaken(std::size_t index, Vec2 value) const;
  /// In the modes of this instant, which inside a flight are not those of the step's start.
  [[nodiscard]] Dynamics& dynamics_now() const;
  [[nodiscard]] const Modes& modes() const { return has_own_modes() ? dynamics_now().modes() : state_->modes; }
  [[nodiscard]] bool has_own_modes() const;
  void solve();
  std::span<const RowReading> rows_of(const AppliedConstraint& constraint);

  Dynamics* dynamics_;
  const RunState* state_;
  const Step* step_;
  const RunState* ahead_ = nullptr;
  const ParameterValues* parameters_ = &dynamics_->system().parameters;
  double elapsed_;
  mutable Motion motion_;  ///< with no phase until it is asked for
  bool is_shaken_ = false;
  mutable std::shared_ptr<Dynamics> own_dynamics_;
  bool solved_ = false;
  std::vector<Vec2> accelerations_;
  std::vector<ForceOnBody> forces_;
  std::vector<ForceOnBody> pushes_on_shapes_;  ///< of contacts and constraints, row by row
  std::vector<RowReading> rows_;               ///< of the constraints
  std::optional<Integrals> work_;
};

double potential_of_forces(const System& system, const Modes& modes, const Motion& motion);
/// Of the free bodies.
double kinetic_energy(const System& system, const Motion& motion);

}  // namespace fb
