#pragma once

#include <span>
#include <vector>

#include "engine/observe/observation.h"

// Halts only watch. They change no step, but for ending one in which a formula of theirs waves hundreds of times.
namespace fb {

struct HaltHit {
  double elapsed = 0;
  std::size_t halt = 0;
};

/// How much of a step the halts and actions can be watched through.
double watchable_time(Dynamics& dynamics, const RunState& state, const Step& step);

/// The first instant in part of a step at which the conditions of actions come true, or else its end.
struct DueActions {
  double elapsed = 0;
  std::vector<ActionWatch> watches;  ///< brought up to there
  std::vector<std::size_t> actions;
  std::vector<std::size_t> slipped_past;  ///< by a bounce of their own that was too low to be seen
};
DueActions watch_actions(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed);
/// Within one instant: whether a trigger fires on these events, or on what has come to be seen.
bool fires_on(const Halt& trigger, HaltWatch& watch, std::span<const Event> events);
bool fires_in(const Halt& trigger, HaltWatch& watch, Observation& seen);

/// Appends the halts that fire in the first `elapsed` of a step, and brings their watches up to there.
void watch_step(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed,
                std::span<HaltWatch> watches, std::vector<HaltHit>& hits);

/// The same for the event that ends a step, given what is seen on each side of it.
void watch_event(Observation& before, Observation& after, std::span<const Event> events, double elapsed,
                 std::span<HaltWatch> watches, std::vector<HaltHit>& hits);

}  // namespace fb
