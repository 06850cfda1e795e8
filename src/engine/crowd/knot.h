#pragma once

#include "engine/crowd/forecast.h"
#include "engine/dynamics/excerpt.h"
#include "engine/stepping/stepper.h"

namespace fb {

/// Bodies that touch, are linked or are near, stepped by the general solver as a world of their own.
class Knot {
 public:
  /// It starts at `now` into a flight, from `state`, which is in the company's numbers.
  Knot(Excerpter& excerpter, std::shared_ptr<const Company> members, RunState state, double now);

  /// Works out its next step, so short that no body strays far from a parabola beside `least_reach` or its own. If that
  /// fails, it is false and the knot stands still: the general steps will say why.
  bool plan(double least_reach);
  /// Ends that step at `now`, if that is sooner. Throws RunFailure.
  void cut_short(double now);
  /// Makes the end of that step its present.
  void go_on(double now);

  /// A body's course through the step.
  [[nodiscard]] Flier cover(std::size_t own_body) const;
  [[nodiscard]] double ends() const { return begins + planned.elapsed; }
  [[nodiscard]] const System& system() const { return *system_; }

  std::shared_ptr<const Company> company;
  std::vector<Arena::Index> bodies;  ///< the free ones, in the whole
  PlannedStep planned;
  double begins;

 private:
  std::unique_ptr<const System> system_;
  Stepper stepper_;
};

/// Takes over what a run counts in order to know when to give up.
void carry_counts(const RunState& from, RunState& to);

}  // namespace fb
