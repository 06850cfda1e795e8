#include "compile/equilibrium.h"
#include <algorithm>
#include "compile/balance.h"
#include "engine/core/run_failure.h"
#include "engine/events/start.h"
#include "engine/stepping/stepper.h"
#include "numerics/roots.h"

namespace fb {
namespace {

void stop_everything(RunState& state) {
  for (std::size_t node = 0; node < state.motion.size(); ++node) state.motion.velocity(node) = {};
}

bool is_arrival(const Event& event) {
  return event.kind == EventKind::Land || event.kind == EventKind::Collide || event.kind == EventKind::Taut;
}

/// Lets a world go from rest, and stops it at each impact and each peak of its kinetic energy. So it only ever goes
/// downhill, as if in treacle, but gets there in a few swings.
class Settling {
 public:
  explicit Settling(const System& still) : system_(still), stepper_(still, QuickPaths::Off) {}

  /// Adds the warnings of the world as drawn. Throws RunFailure.
  Motion run(std::vector<std::string>& warnings) {
    RunState& state = planned_.before = unsolved_start(system_, {});
    solve_start(system_, state, warnings);
    const Scales first = state.scales;
    bool is_at_rest = true;
    for (std::size_t step = 0; step < cap::settling_steps && runaways(first, tolerance::never_settles).empty();
         ++step) {
      if (is_at_rest && imbalance_of(system_, state) < newton_from_ && has_balanced(state)) return state.motion;
      is_at_rest = descend();
      std::swap(state, planned_.after);
    }
    const std::vector<PartRef> culprits = runaways(first, 1);
    throw RunFailure({FailureKind::NoEquilibrium,
                      (culprits.empty() ? "The world" : list_names(system_, culprits)) + " would never come to rest.",
                      culprits});
  }

  [[nodiscard]] bool was_pushed() const { return was_pushed_; }

 private:
  bool has_balanced(RunState& state) {
    const double before = imbalance_of(system_, state);
    const Balance balance = find_balance(system_, state);
    was_pushed_ = was_pushed_ || balance == Balance::Unstable;
    if (balance == Balance::TooFar) newton_from_ = std::max(before / 10, tolerance::balanced);
    choose_switches(system_, state.motion, state.modes.switches);
    EventReport report;
    cross_event(system_, {}, {}, state, report);
    state.memory.restart(0, state.memory.first_length);
    return balance == Balance::Found && imbalance_of(system_, state) < tolerance::nearly_balanced / 100;
  }

  /// One step. Whether it ends at rest.
  bool descend() {
    stepper_.plan(planned_);
    stepper_.fill_in(planned_);
    // What only coasts has got there too.
    const Signal power = [&](double elapsed) {
      Observation seen = stepper_.observe(planned_, elapsed, planned_.before.motion.time + elapsed);
      double sum = 0;
      for (std::size_t node = 0; node < seen.motion().size(); ++node) {
        const Vec2 velocity = seen.motion().velocity(node);
        const double coasting = tolerance::balanced / 100 * planned_.before.scales[node].acceleration * norm(velocity);
        sum += system_.nodes[node].mass * (dot(seen.acceleration(node), velocity) - coasting);
      }
      return sum;
    };
    const std::optional<double> peak = first_below(power, 0, planned_.elapsed, 0);
    const bool stops = peak || std::ranges::any_of(planned_.at_end.events, is_arrival) ||
                       kinetic_energy(system_, planned_.after.motion) == 0;
    if (stops) stepper_.interrupt(planned_, peak.value_or(planned_.elapsed), stop_everything);
    return stops;
  }

  /// The bodies that have gone further than so many of their first lengths.
  [[nodiscard]] std::vector<PartRef> runaways(const Scales& first, double lengths) const {
    std::vector<PartRef> bodies;
    for (std::size_t node = 0; node < first.size(); ++node) {
      const PartRef owner = system_.nodes[node].owner;
      const bool has_gone =
          norm(planned_.before.motion.position(node) - system_.start.position(node)) > lengths * first[node].length;
      if (system_.is_free(node) && has_gone && planned_.before.motion.velocity(node) != Vec2{} &&
          std::ranges::count(bodies, owner) == 0)
        bodies.push_back(owner);
    }
    return bodies;
  }

  const System& system_;
  Stepper stepper_;
  PlannedStep planned_;
  double newton_from_ = tolerance::nearly_balanced;
  bool was_pushed_ = false;
};

}  // namespace

void start_in_equilibrium(const System& still, System& system) {
  Settling settling(still);
  try {
    const Motion settled = settling.run(system.warnings);
    bool was_moving = false;
    for (std::size_t node = 0; node < settled.size(); ++node) {
      system.start.position(node) = settled.position(node);
      if (system.is_free(node) && std::exchange(system.start.velocity(node), {}) != Vec2{}) was_moving = true;
    }
    if (was_moving)
      system.warnings.emplace_back(
          "The run starts at rest, in equilibrium, so the starting velocities are not used. To set it going, add a "
          "kick at t = 0.");
    if (settling.was_pushed())
      system.warnings.emplace_back(
          "The world as drawn would balance where the least push upsets it. It starts where one such push leads; draw "
          "it a little to one side to choose.");
  } catch (const RunFailure& error) {
    system.start_failure = {FailureKind::NoEquilibrium,
                            "There is no stable equilibrium to start from. " + error.failure().message,
                            error.failure().culprits};
  }
}

}  // namespace fb
