#pragma once

#include <memory>
#include <vector>

#include "engine/integrators/coarse_steps.h"

namespace fb {

struct Linearised;
struct Sparsity;

/// What a run knows of how stiff it is.
struct Stiffness {
  enum class Stepping { Explicit, Trial, Implicit };
  Stepping stepping = Stepping::Explicit;
  unsigned steps = 0;   ///< explicit ones, of which a few are looked at
  double evidence = 0;  ///< the steps that have spoken for changing over
  int setbacks = 0;     ///< changes that did not pay; each quadruples the evidence asked for
  double fastest_rate = 0;
  int age = 0;  ///< of what is linearised, in steps
  // These last until the next event at most.
  std::shared_ptr<const Sparsity> sparsity;
  std::shared_ptr<const Linearised> linearised;
  std::shared_ptr<const Step> last_step;

  const std::shared_ptr<const Sparsity>& sparsity_in(Dynamics& dynamics);
};

/// What an integrator carries from one step to the next.
struct StepMemory {
  double first_length = 0;  ///< a short time in this world, chosen at the start
  double next_length = 0;
  std::vector<std::vector<Vec2>> past_rates;  ///< newest first; cleared at each event
  std::vector<Vec2> coming_rate;              ///< in PEC mode, the predicted rate that the next step starts with
  std::vector<Vec2> carry;                    ///< what rounding has left out of the phase so far
  int crawling_steps = 0;                     ///< in a row, so short that the run gets nowhere
  std::vector<Coarseness> coarseness;         ///< by group
  unsigned failed_flights = 0;                ///< in a row; each doubles the wait for the next try
  unsigned steps_until_flight = 0;
  std::vector<double> paces;  ///< by body, after a flight: the next length of its knot
  bool follows_an_event = false;
  bool has_had_a_step = false;       ///< since the last event
  double event_interval = infinity;  ///< a running mean
  double brief_length = 0;           ///< about the longest step that a method of lower order could take
  double least_next_length = 0;      ///< that an event in this step may leave
  bool has_coasted = false;          ///< to where a formula ends, in the last step
  Stiffness stiffness;

  /// The shortest and the longest adaptive step from `time`.
  [[nodiscard]] std::pair<double, double> length_limits(const System& system, double time, double longest_share) const;
  /// How long a run at `time` may coast where a formula ends.
  [[nodiscard]] double coasting_time(const System& system, double time) const;
  /// After an event `elapsed` into a step of this `length`.
  void restart(double elapsed, double length);
};

class Integrator {
 public:
  virtual ~Integrator() = default;
  /// Fills in the rest of a step whose start is set. Throws RunFailure.
  virtual void take(Dynamics& dynamics, const Scales& scales, StepMemory& memory, Step& step) = 0;
  /// In a world without events, take may leave a step as its chord. This completes the last one taken.
  virtual void fill_in(Dynamics& /*dynamics*/, Step& /*step*/) {}
};

/// Whether it would matter to no body if its acceleration, in this `rate` of the phase, were wrong for so long.
bool can_coast(const Scales& scales, std::span<const Vec2> rate, double time);

std::unique_ptr<Integrator> make_integrator(const System& system);

}  // namespace fb
