#include "engine/events/halts.h"

#include <algorithm>
#include <utility>

#include "engine/observe/stretches.h"
#include "numerics/roots.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

using tolerance::negligible_overshoot;

double closeness(const Halt& halt, const HaltWatch& watch) {
  return halt.tolerance.value_or(tolerance::halt_closeness * watch.largest_gap);
}

void record_occurrence(const Halt& halt, HaltWatch& watch, HaltHit hit, std::vector<HaltHit>& hits) {
  watch.side = 0;
  ++watch.occurrences;
  if (halt.repeats ? watch.occurrences % halt.count == 0 : watch.occurrences == halt.count) hits.push_back(hit);
}

// How far the condition is from holding, on whichever side it can be false.
double falseness(const Halt& halt, double gap) { return halt.comparison == Comparison::Equal ? std::abs(gap) : gap; }

double arming_level(const Halt& halt, const HaltWatch& watch) {
  return halt.comparison == Comparison::Below ? watch.noise : std::max(watch.noise, 2 * closeness(halt, watch));
}

// Whether a condition has come to hold in a jump.
bool is_due_across(const Halt& halt, const HaltWatch& watch, double gap_before, double gap_after) {
  const double nearest = std::min(watch.side * gap_before, watch.side * gap_after);
  return halt.comparison == Comparison::Below ? nearest < -watch.noise : nearest <= closeness(halt, watch);
}

void count_event(const Halt& halt, const Event& event, HaltWatch& watch, HaltHit hit, std::vector<HaltHit>& hits) {
  if (event.kind == halt.event && (!halt.subject || event.subject == halt.subject || event.other == halt.subject))
    record_occurrence(halt, watch, hit, hits);
}

class StepWatch {
 public:
  StepWatch(Dynamics& dynamics, const RunState& state, const Step& step, const Halt& halt, HaltWatch& watch)
      : dynamics_(dynamics), state_(state), step_(step), halt_(halt), quantity_(*halt.gap), watch_(watch) {}

  /// Leaves the watch as it is at the first hit.
  std::optional<double> first_hit(double elapsed) {
    std::vector<HaltHit> hits;
    stops_at_a_hit_ = true;
    run(0, elapsed, hits);
    return hits.empty() ? std::nullopt : std::optional(hits.front().elapsed);
  }

  void run(std::size_t index, double elapsed, std::vector<HaltHit>& hits) {
    if (state_.steps == 0) begin();
    if (state_.steps == 0 && halt_.counts_the_start && gap(0) == 0) record_occurrence(halt_, watch_, {0, index}, hits);
    double from = 0;
    for (const Seam seam : seams_of(dynamics_.system(), quantity_, step_, elapsed)) {
      if (seam.elapsed < from) continue;
      watch_smooth(index, from, seam.elapsed, hits);
      from = std::nextafter(seam.elapsed, infinity);
      if (seam.cause != Arc::Cause::None && watch_.side != 0 &&
          is_due_across(halt_, watch_, gap(seam.elapsed), gap(from)))
        record_occurrence(halt_, watch_, {seam.elapsed, index}, hits);
    }
    watch_smooth(index, from, std::max(from, elapsed), hits);
  }

 private:
  [[nodiscard]] bool has_stopped(const std::vector<HaltHit>& hits) const { return stops_at_a_hit_ && !hits.empty(); }

  void watch_smooth(std::size_t index, double start, double end, std::vector<HaltHit>& hits) {
    Stretches stretches(dynamics_, state_, step_, quantity_, cap::stretches_at_poles);
    end_ = start;
    do {
      watch_stretch(index, std::exchange(end_, stretches.end_of_next(end_, end)), hits);
    } while (end_ < end && !has_stopped(hits));
    if (has_stopped(hits)) end = hits.front().elapsed;
    note_gap((start + end) / 2);
    note_gap(end);
  }

  void watch_stretch(std::size_t index, double from, std::vector<HaltHit>& hits) {
    for (int occurrence = 0; occurrence < cap::occurrences_in_a_stretch && !has_stopped(hits); ++occurrence) {
      const std::optional<double> armed = watch_.side != 0 ? from : arm(from);
      const std::optional<double> due = armed ? find_due(*armed) : std::nullopt;
      if (!due) break;
      if (leaps_over_zero(*due)) {
        watch_.side = -watch_.side;
      } else {
        record_occurrence(halt_, watch_, {*due, index}, hits);
      }
      from = *due;
    }
  }

  // As at a wrap or a pole. A body that turns back on the spot takes every heading between, as it does at an impact.
  [[nodiscard]] bool leaps_over_zero(double due) const {
    if (halt_.comparison != Comparison::Equal || due == 0) return false;
    const double size = std::abs(gap(due));
    const double moment =
        tolerance::past_a_crossing * std::numeric_limits<double>::epsilon() * (std::abs(step_.start.time) + due);
    if (!(size > std::max(closeness(halt_, watch_), watch_.noise)) || std::abs(gap(due + moment)) > 2 * size)
      return false;
    const double turning = tolerance::past_a_reversal * step_.length;
    const Motion before = motion_at(std::max(due - turning, 0.0));
    const Motion after = motion_at(due + turning);
    const bool turns_back = std::ranges::any_of(quantity_.parts(), [&](PartRef part) {
      return part.section == Section::Bodies && dot(before.velocity(part.index), after.velocity(part.index)) < 0;
    });
    return !turns_back || std::abs(gap(due + turning)) < size / 2;
  }

  [[nodiscard]] Motion motion_at(double elapsed) const {
    Motion motion;
    step_.place_all(dynamics_.system(), state_.modes, elapsed, motion);
    return motion;
  }
  [[nodiscard]] double gap(double elapsed) const {
    Observation seen(dynamics_, state_, step_, elapsed);
    return quantity_.value(seen);
  }

  void note_gap(double elapsed) {
    const double size = std::abs(gap(elapsed));
    watch_.has_had_value = watch_.has_had_value.value_or(false) || !std::isnan(size);
    if (std::isfinite(size)) watch_.largest_gap = std::max(watch_.largest_gap, size);
  }

  // What the gap does when the motion is shaken by about the integrator's error.
  void measure_noise(double elapsed) {
    Observation shaken(dynamics_, state_, step_, elapsed);
    shaken.shake();
    const double change = std::abs(quantity_.value(shaken) - gap(elapsed));
    // More than this is a jump in the formula, as in the heading of a body at rest.
    note_gap(elapsed);
    if (change < tolerance::halt_jump * watch_.largest_gap || change < tolerance::halt_least_jump)
      watch_.noise = std::max(watch_.noise, change);
  }

  void begin() {
    measure_noise(0);
    const double at_start = gap(0);
    if (halt_.comparison == Comparison::Below && at_start >= -watch_.noise) watch_.side = 1;
  }

  std::optional<double> arm(double from) {
    note_gap(from);
    measure_noise(end_);
    const Signal holding = [&](double elapsed) { return -falseness(halt_, gap(elapsed)); };
    const std::optional<double> armed = first_below(holding, from, end_, -arming_level(halt_, watch_));
    if (armed) watch_.side = gap(*armed) < 0 ? -1 : 1;
    return armed;
  }

  [[nodiscard]] std::optional<double> find_due(double from) const {
    const Signal distance = [&](double elapsed) { return watch_.side * gap(elapsed); };
    if (halt_.comparison == Comparison::Below) {
      return distance(from) < -watch_.noise ? from : first_violation(distance, from, end_, watch_.noise);
    }
    const double close = closeness(halt_, watch_);
    const std::optional<double> approach =
        first_below(distance, from, end_, close + std::numeric_limits<double>::min());
    if (!approach || distance(*approach) <= 0) return approach;

    // From where it comes close, it crosses, turns back, or is still on its way when the step ends.
    double past = *approach;
    for (double stride = tolerance::finest_graze * step_.length; past < end_ && std::abs(distance(past)) <= 1.5 * close;
         stride *= 2) {
      past = std::min(*approach + stride, end_);
    }
    const double reached = std::numeric_limits<double>::min();
    if (distance(past) < -negligible_overshoot * watch_.largest_gap)
      return first_below(distance, *approach, past, reached);
    const double spread = std::clamp((past - *approach) / 4, tolerance::finest_graze * step_.length,
                                     tolerance::widest_graze * step_.length);
    const Signal descent = [&](double elapsed) { return distance(elapsed - spread) - distance(elapsed + spread); };
    const std::optional<double> turn = first_below(descent, *approach, past, 0);
    if (turn && distance(*turn) >= -negligible_overshoot * watch_.largest_gap) return turn;
    return first_below(distance, *approach, past, reached);
  }

  Dynamics& dynamics_;
  const RunState& state_;
  const Step& step_;
  double end_ = 0;  ///< of the stretch being watched
  const Halt& halt_;
  const Quantity& quantity_;
  HaltWatch& watch_;
  bool stops_at_a_hit_ = false;
};

}  // namespace

double watchable_time(Dynamics& dynamics, const RunState& state, const Step& step) {
  double watchable = step.length;
  const auto shorten_for = [&](const Halt& halt) {
    if (!halt.gap || !halt.gap->has_detail() || !dynamics.system().solver.tolerance) return;
    Stretches stretches(dynamics, state, step, *halt.gap, 0);
    double reached = 0;
    for (std::size_t count = 0; count < cap::stretches_in_a_step && reached < watchable; ++count)
      reached = stretches.end_of_next(reached, watchable);
    watchable = reached;
  };
  for (const Halt& halt : dynamics.system().halts) shorten_for(halt);
  for (const Action& action : dynamics.system().actions) shorten_for(action.trigger);
  return watchable;
}

// Those that do not come first are watched again, only as far as the step now goes.
DueActions watch_actions(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed) {
  const std::vector<Action>& actions = dynamics.system().actions;
  DueActions found{elapsed, state.action_watches};
  const auto first_hit = [&](std::size_t index, double until) {
    found.watches[index] = state.action_watches[index];
    const Halt& trigger = actions[index].trigger;
    return trigger.gap ? StepWatch(dynamics, state, step, trigger, found.watches[index]).first_hit(until)
                       : std::nullopt;
  };
  std::vector<std::optional<double>> hits;
  for (std::size_t index = 0; index < actions.size(); ++index)
    found.elapsed = std::min(found.elapsed, hits.emplace_back(first_hit(index, elapsed)).value_or(elapsed));
  for (std::size_t index = 0; index < actions.size(); ++index) {
    if (found.elapsed < elapsed && hits[index] != found.elapsed) hits[index] = first_hit(index, found.elapsed);
    if (hits[index]) found.actions.push_back(index);
    ActionWatch& watch = found.watches[index];
    if (watch.sent_back == 0) continue;
    const Halt& trigger = actions[index].trigger;
    const bool was_seen = watch.side == watch.sent_back || watch.occurrences > state.action_watches[index].occurrences;
    Observation seen(dynamics, state, step, found.elapsed);
    const bool has_slipped = !was_seen && watch.sent_back * trigger.gap->value(seen) < -arming_level(trigger, watch);
    if (has_slipped) found.slipped_past.push_back(index);
    if (was_seen || has_slipped) watch.sent_back = 0;
  }
  return found;
}

bool fires_on(const Halt& trigger, HaltWatch& watch, std::span<const Event> events) {
  std::vector<HaltHit> hits;
  for (const Event& event : events) count_event(trigger, event, watch, {}, hits);
  return !hits.empty();
}

bool fires_in(const Halt& trigger, HaltWatch& watch, Observation& seen) {
  if (!trigger.gap) return false;
  const double gap = trigger.gap->value(seen);
  std::vector<HaltHit> hits;
  if (watch.side == 0) {
    if (falseness(trigger, gap) > arming_level(trigger, watch)) watch.side = gap < 0 ? -1 : 1;
  } else if (is_due_across(trigger, watch, gap, gap)) {
    record_occurrence(trigger, watch, {}, hits);
  }
  return !hits.empty();
}

void watch_step(Dynamics& dynamics, const RunState& state, const Step& step, double elapsed,
                std::span<HaltWatch> watches, std::vector<HaltHit>& hits) {
  for (std::size_t index = 0; index < watches.size(); ++index) {
    const Halt& halt = dynamics.system().halts[index];
    if (halt.gap) {
      StepWatch(dynamics, state, step, halt, watches[index]).run(index, elapsed, hits);
      continue;
    }
    for (const Bounce& bounce : step.bounces_before(elapsed))
      count_event(halt, bounce.event, watches[index], {bounce.elapsed, index}, hits);
  }
}

void watch_event(Observation& before, Observation& after, std::span<const Event> events, double elapsed,
                 std::span<HaltWatch> watches, std::vector<HaltHit>& hits) {
  for (std::size_t index = 0; index < watches.size(); ++index) {
    const Halt& halt = before.system().halts[index];
    HaltWatch& watch = watches[index];
    for (const Event& event : events) count_event(halt, event, watch, {elapsed, index}, hits);
    if (halt.gap && watch.side != 0 && is_due_across(halt, watch, halt.gap->value(before), halt.gap->value(after)))
      record_occurrence(halt, watch, {elapsed, index}, hits);
  }
}

}  // namespace fb
